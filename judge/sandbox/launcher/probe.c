/* Finds out which confinements work here, by the very set-up that a job gets. */
#include "launcher.h"

#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_FILES = 8, ROOM = 8 << 20 };

/* Runs in place of a program, with the files that it must be able to read as its environment. */
int try_confinement(const struct job *job) {
    if (job->confine & CONFINE_FILES && open("/", O_RDONLY) >= 0) return 1;
    if (job->confine & CONFINE_SYSCALLS && socket(AF_UNIX, SOCK_STREAM, 0) >= 0) return 1;
    for (char **file = job->env; *file; file++)
        if (open(*file, O_RDONLY) < 0) return 1;
    return open(job->folder, O_RDONLY) < 0;
}

static bool works(struct job job, int confinement) {
    struct ruleset ruleset = {.fd = -1};
    job.confine = confinement;
    struct child child = start_child(&job, &ruleset);
    int status = 1;
    if (!child.failed_step) waitpid(child.pid, &status, 0);
    if (child.fork_requests >= 0) close(child.fork_requests);
    if (ruleset.fd >= 0) close(ruleset.fd);
    free(ruleset.access);
    return status == 0;
}

/* Returns the confinements as bits, or -1 if no job can be started at all. On some file systems,
 * such as WSL's /mnt/c, Landlock takes a rule for a folder and then refuses what is in it. */
int probe_confinement(const char *scratch, char **files) {
    char *folders[MAX_FILES + 1] = {0}, *nothing[] = {NULL};
    for (int i = 0; i < MAX_FILES && files[i]; i++) folders[i] = dirname(strdup(files[i]));
    struct job job = {.folder = scratch, .env = files, .readable = folders, .listable = nothing,
                      .access = "",      .access_size = 1, .stack_bytes = ROOM, .stdio = {2, 2, 2}};
    int confinement = CONFINE_FILES | CONFINE_SYSCALLS;
    while (confinement >= 0 && !works(job, confinement)) confinement--;
    return confinement;
}

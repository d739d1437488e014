/* Reads jobs from the judge and answers each. Usage: launcher SCRATCH_FOLDER FILE... */
#include "launcher.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

/* Returns the next request, or NULL once the judge is gone or a signal says to quit. */
static char *receive(int stdio[3]) {
    uint32_t size = 0;
    while (size == 0) { /* an empty request is a "stop" that came after its job had ended */
        union {
            struct cmsghdr header;
            char space[CMSG_SPACE(3 * sizeof(int))];
        } control;
        struct iovec part = {&size, sizeof size};
        struct msghdr message = {.msg_iov = &part,
                                 .msg_iovlen = 1,
                                 .msg_control = &control,
                                 .msg_controllen = sizeof control};
        if (recvmsg(JUDGE_SOCKET, &message, MSG_WAITALL | MSG_CMSG_CLOEXEC) != sizeof size)
            return NULL;
        if (size == 0) continue;
        if (message.msg_controllen < CMSG_LEN(3 * sizeof(int))) return NULL;
        memcpy(stdio, CMSG_DATA(&control.header), 3 * sizeof(int));
    }
    char *request = malloc(size);
    if (request && recv(JUDGE_SOCKET, request, size, MSG_WAITALL) == (ssize_t)size) return request;
    free(request);
    return NULL;
}

static char *next_field(char **cursor) {
    char *field = *cursor;
    *cursor += strlen(field) + 1;
    return field;
}

static long long next_number(char **cursor) { return atoll(next_field(cursor)); }

static char **next_list(char **cursor) {
    long long count = next_number(cursor);
    char **list = calloc(count + 1, sizeof *list);
    if (!list) exit(1);
    for (long long i = 0; i < count; i++) list[i] = next_field(cursor);
    return list;
}

static void parse(char *cursor, struct job *job) {
    long long *numbers[] = {&job->cpu_us,       &job->wall_us,     &job->memory_bytes,
                            &job->output_bytes, &job->stack_bytes, &job->scratch_bytes,
                            &job->max_tasks,    &job->confine,     &job->may_fork};
    for (size_t i = 0; i < LENGTH(numbers); i++) *numbers[i] = next_number(&cursor);
    job->argv = next_list(&cursor);
    job->env = next_list(&cursor);
    job->access = cursor;
    job->folder = next_field(&cursor);
    job->readable = next_list(&cursor);
    job->listable = next_list(&cursor);
    job->access_size = cursor - job->access;
}

/* Whoever reads a pipe must see its end when the job closes it. A file is kept, to be measured. */
static void release_pipe(int *fd) {
    struct stat file;
    if (fstat(*fd, &file) < 0 || !S_ISFIFO(file.st_mode)) return;
    close(*fd);
    *fd = -1;
}

static void serve(struct job *job, const char *scratch, struct ruleset *rules, int signals) {
    char reply[1024];
    long long began = now_us();
    struct child child = start_child(job, rules);
    release_pipe(&job->stdio[1]);
    if (child.failed_step) {
        snprintf(reply, sizeof reply, "error %.800s: %s\n", child.failed_step,
                 strerror(child.error));
    } else {
        struct usage used = watch(job, &child, signals, began);
        snprintf(reply, sizeof reply, "ok %s %d %lld %lld %lld %lld %d %d\n", used.stop,
                 used.status, used.cpu_us, used.wall_us, used.peak_kib, used.stack_kib,
                 used.fork_refused, used.paused);
    }
    if (child.fork_requests >= 0) close(child.fork_requests);
    for (int i = 0; i < 3; i++) close(job->stdio[i]);
    if (empty_folder(scratch) < 0)
        snprintf(reply, sizeof reply, "error emptying the scratch folder: %s\n", strerror(errno));
    send(JUDGE_SOCKET, reply, strlen(reply), MSG_NOSIGNAL);
}

static void close_inherited_files(void) {
    DIR *open_files = opendir("/proc/self/fd");
    if (!open_files) exit(1);
    for (struct dirent *entry; (entry = readdir(open_files));) {
        int fd = atoi(entry->d_name);
        if (fd > 2 && fd != dirfd(open_files)) close(fd);
    }
    closedir(open_files);
}

/* Being told to quit looks the same as losing the judge, so both clean up the same way. */
static void hang_up(int number) {
    (void)number;
    shutdown(JUDGE_SOCKET, SHUT_RDWR);
}

static int take_signals(void) {
    /* Ignored signals are inherited, and Python ignores SIGPIPE and SIGXFSZ. */
    for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
    signal(SIGTERM, hang_up);
    signal(SIGINT, hang_up);
    signal(SIGHUP, hang_up);
    sigset_t child_ended;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    sigprocmask(SIG_SETMASK, &child_ended, NULL);
    return signalfd(-1, &child_ended, SFD_CLOEXEC | SFD_NONBLOCK);
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    const char *scratch = argv[1];
    setsid(); /* so that it outlives a killed judge just long enough to clean up */
    close_inherited_files();
    int signals = take_signals();
    if (signals < 0) return 1;
    prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
    /* Huge pages would charge 2 MB for touching one byte, on some hosts and not on others. */
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);

    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    char greeting[64];
    int size = snprintf(greeting, sizeof greeting, "%d %lld\n", probe_confinement(scratch, argv + 2),
                        stack.rlim_max == RLIM_INFINITY ? -1LL : (long long)stack.rlim_max);
    send(JUDGE_SOCKET, greeting, size, MSG_NOSIGNAL);

    struct ruleset rules = {.fd = -1};
    struct job job;
    for (char *request; (request = receive(job.stdio)); free(request)) {
        parse(request, &job);
        serve(&job, scratch, &rules, signals);
        free(job.argv);
        free(job.env);
        free(job.readable);
        free(job.listable);
    }
    return rmdir(scratch) < 0;
}

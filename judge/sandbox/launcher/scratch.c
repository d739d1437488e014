/* Measures and empties the folder that a job may write in. */
#include "launcher.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Each name costs at least a block, which bounds the number of empty files too. */
enum { NAME_COST = 4096, MAX_DEPTH = 64 };

static struct dirent *next_entry(DIR *folder) {
    struct dirent *entry;
    do entry = readdir(folder);
    while (entry && (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..")));
    return entry;
}

/* Takes a folder's size from `room`. A folder that hides its contents takes all of it. */
static void charge_folder(int parent, const char *name, int depth, long long *room) {
    int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    if (depth > MAX_DEPTH || (!folder && errno == EACCES)) *room = -1;
    if (!folder) return;
    struct stat file;
    for (struct dirent *entry; *room >= 0 && (entry = next_entry(folder));) {
        if (fstatat(fd, entry->d_name, &file, AT_SYMLINK_NOFOLLOW) < 0) continue;
        *room -= NAME_COST + file.st_blocks * 512;
        if (S_ISDIR(file.st_mode)) charge_folder(fd, entry->d_name, depth + 1, room);
    }
    closedir(folder);
}

static void charge_deleted_files(pid_t pid, const char *scratch, long long *room) {
    char path[32];
    struct stat home, file;
    snprintf(path, sizeof path, "/proc/%d/fd", pid);
    DIR *open_files = stat(scratch, &home) < 0 ? NULL : opendir(path);
    if (!open_files) return;
    for (struct dirent *entry; (entry = next_entry(open_files));)
        if (fstatat(dirfd(open_files), entry->d_name, &file, 0) == 0 && file.st_nlink == 0 &&
            file.st_dev == home.st_dev)
            *room -= file.st_blocks * 512;
    closedir(open_files);
}

bool scratch_overflows(const struct job *job, pid_t pid) {
    long long room = job->scratch_bytes;
    charge_folder(AT_FDCWD, job->folder, 0, &room);
    if (!pid) return room < 0;
    charge_deleted_files(pid, job->folder, &room);
    /* A deleted file that is only mapped has neither name nor descriptor, but it was written. */
    long long written = proc_field(pid, "io", "\nwrite_bytes:");
    return room < 0 || written > 4 * job->scratch_bytes;
}

/* Removes what it can from the current folder. Returns 1 if it had to enter a subfolder. */
static int clear_or_descend(void) {
    DIR *folder = opendir(".");
    if (!folder) return -1;
    int result = 0;
    for (struct dirent *entry; result == 0 && (entry = next_entry(folder));) {
        const char *name = entry->d_name;
        if (unlink(name) == 0 || rmdir(name) == 0) continue;
        bool full = errno == ENOTEMPTY || errno == EEXIST;
        result = full && chmod(name, 0700) == 0 && chdir(name) == 0 ? 1 : -1;
    }
    closedir(folder);
    return result;
}

/* Holds one folder open at a time, so no nesting is too deep. Nothing else is writing by now. */
int empty_folder(const char *path) {
    if (chdir(path) < 0) return -1;
    for (int depth = 0;;) {
        int descended = clear_or_descend();
        if (descended < 0) return -1;
        if (!descended && depth == 0) return 0;
        if (!descended && chdir("..") < 0) return -1;
        depth += descended ? 1 : -1;
    }
}

/* Landlock: a job reads what it is given and writes only in its own folder.
 * The constants are spelled out so that this builds against kernel headers of any age. */
#include "launcher.h"

#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446 };
enum { ASK_VERSION = 1, PATH_BENEATH = 1 };
enum {
    EXECUTE = 1 << 0,
    WRITE_FILE = 1 << 1,
    READ_FILE = 1 << 2,
    READ_DIR = 1 << 3,
    MAKE_CHAR = 1 << 6,
    MAKE_SOCK = 1 << 9,
    MAKE_BLOCK = 1 << 11,
    REFER = 1 << 13,    /* version 2 */
    TRUNCATE = 1 << 14, /* version 3 */
    VERSION_1_RIGHTS = REFER - 1,
    FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE,
};

static int allow(int ruleset, const char *path, uint64_t rights) {
    int fd = open(path, O_PATH | O_CLOEXEC);
    if (fd < 0) return 0; /* toolchains list the places where their files may be */
    struct stat file;
    if (fstat(fd, &file) == 0 && !S_ISDIR(file.st_mode)) rights &= FILE_RIGHTS;
    struct __attribute__((packed)) {
        uint64_t rights;
        int32_t fd;
    } rule = {rights, fd};
    int result = syscall(ADD_RULE, ruleset, PATH_BENEATH, &rule, 0);
    close(fd);
    return result;
}

static int make_ruleset(const struct job *job) {
    long version = syscall(CREATE_RULESET, NULL, 0, ASK_VERSION);
    if (version < 1) return -1;
    uint64_t all = VERSION_1_RIGHTS | (version >= 2 ? REFER : 0) | (version >= 3 ? TRUNCATE : 0);
    int ruleset = syscall(CREATE_RULESET, &all, sizeof all, 0);
    if (ruleset < 0) return -1;
    int failed = allow(ruleset, job->folder, all & ~(MAKE_CHAR | MAKE_SOCK | MAKE_BLOCK)) |
                 allow(ruleset, "/dev/null", all & ~EXECUTE);
    for (char **path = job->readable; *path; path++)
        failed |= allow(ruleset, *path, EXECUTE | READ_FILE | READ_DIR);
    for (char **path = job->listable; *path; path++) failed |= allow(ruleset, *path, READ_DIR);
    if (!failed) return ruleset;
    close(ruleset);
    return -1;
}

void forget_stale_rules(struct ruleset *ruleset, const struct job *job) {
    bool same = ruleset->access && ruleset->access_size == job->access_size &&
                memcmp(ruleset->access, job->access, job->access_size) == 0;
    bool names_the_process = memmem(job->access, job->access_size, "/proc/self", 10);
    if (same && !names_the_process) return;
    if (ruleset->fd >= 0) close(ruleset->fd);
    free(ruleset->access);
    *ruleset = (struct ruleset){-1, malloc(job->access_size), job->access_size};
    if (ruleset->access) memcpy(ruleset->access, job->access, job->access_size);
}

int confine_files(struct ruleset *ruleset, const struct job *job) {
    if (ruleset->fd < 0) ruleset->fd = make_ruleset(job);
    return ruleset->fd < 0 ? -1 : syscall(RESTRICT_SELF, ruleset->fd, 0);
}

/* Usage: without FEATURE COMMAND...   Runs a command as if the host lacked a feature. */
#define _GNU_SOURCE
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stddef.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define IS(name) (strcmp(argv[1], name) == 0)

int main(int argc, char **argv) {
    if (argc < 3) return 2;
    int old_docker = IS("old-docker"), userns = IS("userns");
    unsigned call = IS("landlock")         ? 444
                    : IS("landlock-rules") ? 445 /* they are taken, and have no effect */
                    : IS("seccomp")        ? SYS_seccomp
                    : userns               ? 435 /* clone3 */
                    : old_docker           ? 436 /* close_range */
                                           : -1u;
    unsigned refused_flags = userns ? CLONE_NEWUSER : old_docker ? CLONE_FILES : 0;
    struct sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 4, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_unshare, 1, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, old_docker ? -1u : SYS_clone, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args)),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, refused_flags, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | (IS("landlock-rules") ? 0 : ENOSYS)),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof code / sizeof *code, code};
    int flags = IS("listener") ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0;
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) < 0) return 2;
    int listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter);
    if (listener < 0 || (flags && dup(listener) < 0)) return 2;
    execv(argv[2], argv + 2);
    return 2;
}

/* Starts a job's process with its limits and confinement in place. */
#include "launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef SYS_close_range
#define SYS_close_range 436
#endif
#ifndef CLOSE_RANGE_UNSHARE
#define CLOSE_RANGE_UNSHARE 2
#endif

enum { MAX_OPEN_FILES = 256, SETUP_STACK_BYTES = 64 << 10 };

struct setup {
    const struct job *job;
    struct ruleset *ruleset;
    struct child child;
};

/* Never asks for more than the host's hard limit. */
static int set_limit(int resource, rlim_t value, bool binding) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) < 0) return -1;
    limit.rlim_cur = value < limit.rlim_max ? value : limit.rlim_max;
    if (binding) limit.rlim_max = limit.rlim_cur;
    return setrlimit(resource, &limit);
}

static int set_limits(const struct job *job) {
    long long file = job->output_bytes > job->scratch_bytes ? job->output_bytes : job->scratch_bytes;
    /* Solutions often raise their own stack limit; resident memory bounds the stack anyway.
     * The CPU limit only backs up the watcher. */
    return set_limit(RLIMIT_STACK, job->stack_bytes, false) | set_limit(RLIMIT_CORE, 0, true) |
           set_limit(RLIMIT_FSIZE, file + 1, true) |
           set_limit(RLIMIT_CPU, job->cpu_us / 1000000 + 2, true) |
           (job->confine ? set_limit(RLIMIT_NOFILE, MAX_OPEN_FILES, true) : 0);
}

/* Root keeps only the right to enter folders, for a toolchain under another user's home.
 * With no_new_privs set, exec cannot bring the other capabilities back. */
static int drop_privileges(void) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct held[2];
    if (syscall(SYS_capget, &header, held) < 0) return -1;
    unsigned kept = held[0].permitted & (1u << CAP_DAC_READ_SEARCH);
    struct __user_cap_data_struct wanted[2] = {{kept, kept, 0}, {0, 0, 0}};
    if (syscall(SYS_capset, &header, wanted) < 0) return -1;
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
}

/* Returns the step that failed, or NULL. */
static const char *confine(const struct job *job, struct ruleset *ruleset, int *fork_requests) {
    if (job->confine && drop_privileges() < 0) return "dropping privileges";
    if (job->confine & CONFINE_FILES && confine_files(ruleset, job) < 0) return "Landlock";
    if (job->confine & CONFINE_SYSCALLS && confine_syscalls(job->may_fork, fork_requests) < 0)
        return "seccomp";
    return NULL;
}

static const char *become_job(struct setup *setup) {
    const struct job *job = setup->job;
    if (setpgid(0, 0) < 0) return "making a process group";
    if (chdir(job->folder) < 0) return job->folder;
    if (prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0) < 0) return "tying the job to the launcher";
    const char *failed_step = confine(job, setup->ruleset, &setup->child.fork_requests);
    if (failed_step) return failed_step;
    /* Until here the file table was the launcher's, which so keeps the ruleset and listener. */
    if (syscall(SYS_close_range, ~0u, ~0u, CLOSE_RANGE_UNSHARE) < 0 && unshare(CLONE_FILES) < 0)
        return "unsharing open files";
    for (int fd = 0; fd < 3; fd++)
        if (dup2(job->stdio[fd], fd) < 0) return "connecting input and output";
    if (set_limits(job) < 0) return "setting limits";
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (!job->argv) _exit(try_confinement(job));
    execve(job->argv[0], job->argv, job->env);
    return job->argv[0];
}

static int run_setup(void *argument) {
    struct setup *setup = argument;
    setup->child.failed_step = become_job(setup);
    setup->child.error = errno;
    _exit(127);
}

/* The child borrows the launcher's memory until exec, so a set-up error comes back in a
 * variable and is never confused with the program's own exit code. */
struct child start_child(const struct job *job, struct ruleset *ruleset) {
    _Alignas(16) char stack[SETUP_STACK_BYTES];
    struct setup setup = {job, ruleset, {.fork_requests = -1}};
    if (job->confine & CONFINE_FILES) forget_stale_rules(ruleset, job);
    int flags = CLONE_VM | CLONE_VFORK | CLONE_FILES | SIGCHLD;
    setup.child.pid = clone(run_setup, stack + sizeof stack, flags, &setup);
    if (setup.child.pid < 0) {
        setup.child.failed_step = "starting a process";
        setup.child.error = errno;
    } else if (setup.child.failed_step) {
        waitpid(setup.child.pid, NULL, 0);
    }
    return setup.child;
}

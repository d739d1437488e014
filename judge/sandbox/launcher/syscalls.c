/* seccomp: a job makes only listed system calls, so calls of future kernels are refused too. */
#include "launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stdint.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifndef SECCOMP_RET_USER_NOTIF /* from Linux 5.0, which the headers may be older than */
#define SECCOMP_RET_USER_NOTIF 0x7fc00000U
#define SECCOMP_FILTER_FLAG_NEW_LISTENER (1UL << 3)
struct seccomp_notif {
    uint64_t id;
    uint32_t pid, flags;
    struct seccomp_data data;
};
struct seccomp_notif_resp {
    uint64_t id;
    int64_t val;
    int32_t error;
    uint32_t flags;
};
#define SECCOMP_IOCTL_NOTIF_RECV _IOWR('!', 0, struct seccomp_notif)
#define SECCOMP_IOCTL_NOTIF_SEND _IOWR('!', 1, struct seccomp_notif_resp)
#endif

#if defined(__x86_64__)
#define ARCHITECTURE AUDIT_ARCH_X86_64
#elif defined(__aarch64__) && !defined(__AARCH64EB__)
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#endif

#ifdef ARCHITECTURE
#include "allowed.h"

#define ALLOW SECCOMP_RET_ALLOW
#define FAIL(error) (SECCOMP_RET_ERRNO | (error))
#define ANY_OF(...) (const uint32_t[]){__VA_ARGS__}, LENGTH(((const uint32_t[]){__VA_ARGS__}))
#define WHOLE 0xffffffffu

enum { SYSCALL_COUNT = 512, MAX_INSTRUCTIONS = 256 /* as far as a jump reaches */ };

/* Gives `then` if (argument & mask) is one of the values, else `otherwise`. */
struct rule {
    int syscall, argument;
    uint32_t mask;
    const uint32_t *values;
    size_t count;
    uint32_t then, otherwise;
};

struct policy {
    uint32_t action[SYSCALL_COUNT];
    const struct rule *rule[SYSCALL_COUNT];
};

/* Written from its end, so that the target of every jump is known. */
struct filter {
    struct sock_filter code[MAX_INSTRUCTIONS];
    int start;
};

/* Each of these returns where its code starts, which is negative if it did not fit. */
static int emit(struct filter *filter, uint16_t code, uint32_t value, int if_so, int if_not) {
    int at = --filter->start;
    bool jumps = BPF_CLASS(code) == BPF_JMP;
    if (at >= 0)
        filter->code[at] = (struct sock_filter){code, jumps ? if_so - at - 1 : 0,
                                                jumps ? if_not - at - 1 : 0, value};
    return at;
}

static int emit_load(struct filter *filter, uint32_t offset) {
    return emit(filter, BPF_LD | BPF_W | BPF_ABS, offset, 0, 0);
}

static int emit_return(struct filter *filter, uint32_t action) {
    for (int at = MAX_INSTRUCTIONS - 1; at >= filter->start && at >= 0; at--)
        if (filter->code[at].code == (BPF_RET | BPF_K) && filter->code[at].k == action) return at;
    return emit(filter, BPF_RET | BPF_K, action, 0, 0);
}

static int emit_rule(struct filter *filter, const struct rule *rule) {
    int then = emit_return(filter, rule->then), next = emit_return(filter, rule->otherwise);
    for (size_t i = 0; i < rule->count; i++)
        next = emit(filter, BPF_JMP | BPF_JEQ | BPF_K, rule->values[i], then, next);
    if (rule->mask != WHOLE) emit(filter, BPF_ALU | BPF_AND | BPF_K, rule->mask, 0, 0);
    /* The low half of the argument: the kernel reads no more of those that are tested. */
    return emit_load(filter, offsetof(struct seccomp_data, args) + 8 * rule->argument);
}

/* A binary search over stretches of calls that are treated alike. The kernel compiles the filter
 * for every job, so its length is a large part of what a tiny case costs. */
static int emit_search(struct filter *filter, const struct policy *policy, const int *starts,
                       int count) {
    if (count == 1)
        return policy->rule[*starts] ? emit_rule(filter, policy->rule[*starts])
                                     : emit_return(filter, policy->action[*starts]);
    int half = count / 2;
    int above = emit_search(filter, policy, starts + half, count - half);
    int below = emit_search(filter, policy, starts, half);
    return emit(filter, BPF_JMP | BPF_JGE | BPF_K, starts[half], above, below);
}

static int install(const struct policy *policy, unsigned flags) {
    int starts[SYSCALL_COUNT], count = 0;
    for (int call = 0; call < SYSCALL_COUNT; call++)
        if (call == 0 || policy->action[call] != policy->action[call - 1] ||
            policy->rule[call] != policy->rule[call - 1])
            starts[count++] = call;

    struct filter filter;
    filter.start = MAX_INSTRUCTIONS;
    emit_search(&filter, policy, starts, count);
    int native = emit_load(&filter, offsetof(struct seccomp_data, nr));
    int foreign = emit_return(&filter, FAIL(ENOSYS));
    emit(&filter, BPF_JMP | BPF_JEQ | BPF_K, ARCHITECTURE, native, foreign);
    if (emit_load(&filter, offsetof(struct seccomp_data, arch)) < 0) return errno = E2BIG, -1;
    struct sock_fprog program = {MAX_INSTRUCTIONS - filter.start, filter.code + filter.start};
    /* Without SPEC_ALLOW, kernels before 5.16 slow a filtered program and so skew its time. */
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                   &program);
}

static int install_policy(uint32_t on_fork, unsigned flags) {
    const uint32_t self = getpid(), refuse = FAIL(EPERM);
    const uint32_t escapes = CLONE_NEWUSER | CLONE_PARENT | CLONE_UNTRACED;
    const bool may_fork = on_fork == ALLOW;
    const struct rule rules[] = {
        {SYS_clone, 0, may_fork ? escapes : CLONE_THREAD, ANY_OF(may_fork ? 0 : CLONE_THREAD),
         ALLOW, may_fork ? refuse : on_fork},
        {SYS_unshare, 0, WHOLE, ANY_OF(CLONE_FILES), ALLOW, refuse},
        {SYS_kill, 0, WHOLE, ANY_OF(self, 0, -self), ALLOW, refuse},
        {SYS_tgkill, 0, WHOLE, ANY_OF(self), ALLOW, refuse},
        {SYS_tkill, 0, WHOLE, ANY_OF(self), ALLOW, refuse},
        {SYS_prlimit64, 0, WHOLE, ANY_OF(self, 0), ALLOW, refuse},
        {SYS_prctl, 0, WHOLE, ANY_OF(PR_SET_NAME, PR_GET_NAME), ALLOW, FAIL(EINVAL)},
        /* Not F_SETOWN, which aims signals at any process, nor locks and leases. */
        {SYS_fcntl, 1, WHOLE, ANY_OF(F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL),
         ALLOW, FAIL(EINVAL)},
        {SYS_ioctl, 1, WHOLE, ANY_OF(FIONREAD, FIONBIO, FIOCLEX, FIONCLEX), ALLOW, FAIL(ENOTTY)},
        /* Shared anonymous pages stay allocated when unmapped, so they could hide memory. */
        {SYS_mmap, 3, MAP_SHARED | MAP_ANONYMOUS, ANY_OF(MAP_SHARED | MAP_ANONYMOUS), refuse,
         ALLOW},
        /* Landlock before version 3 lets a read-only open truncate. */
        {SYS_openat, 2, O_TRUNC | O_ACCMODE, ANY_OF(O_TRUNC, O_TRUNC | O_ACCMODE), refuse, ALLOW},
#ifdef SYS_open
        {SYS_open, 1, O_TRUNC | O_ACCMODE, ANY_OF(O_TRUNC, O_TRUNC | O_ACCMODE), refuse, ALLOW},
#endif
        /* A connected pair reaches nothing but itself; Java's file classes make one. */
        {SYS_socketpair, 1, 0xf, ANY_OF(SOCK_STREAM, SOCK_SEQPACKET), ALLOW, refuse},
    };

    struct policy policy = {0};
    for (int call = 0; call < SYSCALL_COUNT; call++) policy.action[call] = FAIL(ENOSYS);
    for (size_t i = 0; i < LENGTH(ALLOWED); i++) policy.action[ALLOWED[i]] = ALLOW;
    /* Compilers give up when these fail, so for them the calls succeed and do nothing. */
    for (size_t i = 0; i < LENGTH(CHANGES_METADATA); i++)
        policy.action[CHANGES_METADATA[i]] = may_fork ? FAIL(0) : refuse;
    for (size_t i = 0; i < LENGTH(rules); i++) policy.rule[rules[i].syscall] = &rules[i];
    policy.action[SYS_socket] = refuse;
    policy.action[SYS_sched_setscheduler] = FAIL(0); /* Mono aborts unless it seems to work */
    policy.action[SYS_fallocate] = FAIL(EOPNOTSUPP); /* it could fill a disk between two looks */
#ifdef SYS_fork
    policy.action[SYS_fork] = policy.action[SYS_vfork] = on_fork;
#endif
    return install(&policy, flags);
}

int confine_syscalls(bool may_fork, int *fork_requests) {
    if (may_fork) return install_policy(ALLOW, 0);
    *fork_requests = install_policy(SECCOMP_RET_USER_NOTIF, SECCOMP_FILTER_FLAG_NEW_LISTENER);
    /* A process can have one listener, and some containers have taken it. */
    return *fork_requests >= 0 ? 0 : install_policy(SECCOMP_RET_KILL_PROCESS, 0);
}

#else
int confine_syscalls(bool may_fork, int *fork_requests) {
    (void)may_fork, (void)fork_requests;
    return errno = ENOSYS, -1;
}
#endif

/* The launcher answers in the kernel's place, so that the judge can say why the fork failed. */
bool refuse_fork(int fork_requests) {
    struct seccomp_notif request = {0};
    if (ioctl(fork_requests, SECCOMP_IOCTL_NOTIF_RECV, &request) < 0) return false;
    struct seccomp_notif_resp response = {.id = request.id, .error = -EPERM};
    ioctl(fork_requests, SECCOMP_IOCTL_NOTIF_SEND, &response);
    return true;
}

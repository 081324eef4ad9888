// The seccomp policy. This program runs while setjudge is being built, and prints the filters of
// compiled_filters.h as C. A call that is not listed fails with ENOSYS, as on an old kernel, so
// libraries fall back to another.
#include "base/memory.h"
#include "run/supervisor/compiled_filters.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>

// Harmless, or kept within the sandbox by namespaces or Landlock.
static const char always[] =
    "read write readv writev pread64 pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2 "
    "fstat fstatfs getdents getdents64 getcwd chdir fchdir readlink readlinkat ftruncate umask "
    "unlink unlinkat rename renameat poll ppoll select pselect6 "
    "epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2 "
    "brk munmap mremap mprotect madvise mincore msync membarrier "
    "futex set_robust_list set_tid_address rseq arch_prctl sched_yield sched_getaffinity getcpu "
    "sched_getparam sched_getscheduler sched_get_priority_max sched_get_priority_min "
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait "
    "sigaltstack restart_syscall pause alarm getitimer setitimer "
    "timer_settime timer_gettime timer_getoverrun timer_delete "
    "clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage "
    "getpid getppid gettid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups "
    "getrlimit uname sysinfo getrandom wait4 waitid exit exit_group";

// Calls by which a program can signal itself. The supervisor is told of them, so that it knows a
// signal from outside. For kill and tgkill, see also filter_signals.
static const char signalling[] = "kill tgkill timer_create";

static const char for_compilers[] = "mmap fork vfork execve mkdir mkdirat rmdir statfs";
static const char refused_in_runs[] = "fork vfork execve execveat mkdir mkdirat";
static const char refused[] = "socket sched_setaffinity setsid setpgid ptrace";
// These succeed and do nothing: a lock could hold up another process, and Landlock cannot confine
// a change of mode, which linkers make to their output.
static const char ignored[] = "flock fsync fdatasync fadvise64";
static const char ignored_in_builds[] = "chmod fchmod fchmodat";

// Calls that name a file. `flags` is the position of the argument that holds their flags.
static const char naming[] = "creat stat lstat access faccessat faccessat2";
static const struct {
    const char *name;
    unsigned flags;
} opening[] = {{"open", 1}, {"openat", 2}}, inspecting[] = {{"newfstatat", 3}, {"statx", 2}};

typedef struct {
    scmp_filter_ctx context;
    uint32_t fallback; // the action for a call that no rule matches
    bool broken;
} Policy;

// The condition that an argument, ANDed with `mask`, equals `value`.
static struct scmp_arg_cmp masked(unsigned argument, uint64_t mask, uint64_t value) {
    return (struct scmp_arg_cmp){argument, SCMP_CMP_MASKED_EQ, mask, value};
}

static struct scmp_arg_cmp equals(unsigned argument, uint32_t value) {
    return masked(argument, UINT32_MAX, value);
}

static void add_rule(Policy *policy, uint32_t action, const char *name, unsigned count,
                     const struct scmp_arg_cmp *conditions) {
    int number = seccomp_syscall_resolve_name(name);
    bool failed = number == __NR_SCMP_ERROR;
    // Any other negative number is a call that this architecture does not have. libseccomp also
    // refuses a rule that repeats the fallback.
    if (number >= 0 && action != policy->fallback) {
        failed = seccomp_rule_add_array(policy->context, action, number, count, conditions) != 0;
    }
    if (failed) {
        fprintf(stderr, "libseccomp refused the rule for %s\n", name);
        policy->broken = true;
    }
}

static void add_if(Policy *policy, uint32_t action, const char *name, struct scmp_arg_cmp test) {
    add_rule(policy, action, name, 1, &test);
}

// `names` is a list of calls with spaces between them.
static void add_all(Policy *policy, uint32_t action, const char *names) {
    while (*names) {
        char name[32];
        size_t length = strcspn(names, " ");
        snprintf(name, sizeof name, "%.*s", (int)length, names);
        add_rule(policy, action, name, 0, NULL);
        names += length + strspn(names + length, " ");
    }
}

static void add_file_names(Policy *policy, uint32_t action) {
    add_all(policy, action, naming);
    // O_RDONLY | O_TRUNC gets no rule, and so is refused: before Landlock 3 it could empty any
    // file.
    for (size_t i = 0; i < COUNT_OF(opening); i++) {
        unsigned flags = opening[i].flags;
        add_if(policy, action, opening[i].name, masked(flags, O_TRUNC, 0));
        add_if(policy, action, opening[i].name, masked(flags, O_ACCMODE, O_WRONLY));
        add_if(policy, action, opening[i].name, masked(flags, O_ACCMODE, O_RDWR));
    }
    // With AT_EMPTY_PATH it is fstat, which every program calls.
    for (size_t i = 0; i < COUNT_OF(inspecting); i++) {
        unsigned flags = inspecting[i].flags;
        add_if(policy, action, inspecting[i].name, masked(flags, AT_EMPTY_PATH, 0));
        add_if(policy, SCMP_ACT_ALLOW, inspecting[i].name,
               masked(flags, AT_EMPTY_PATH, AT_EMPTY_PATH));
    }
}

static void add_common(Policy *policy) {
    // Not F_SETOWN or leases, which send signals, nor F_SETPIPE_SZ, which holds memory.
    static const uint32_t commands[] = {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD,
                                        F_SETFD, F_GETFL,         F_SETFL};
    static const uint32_t requests[] = {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX};
    add_all(policy, SCMP_ACT_ALLOW, always);
    add_all(policy, SCMP_ACT_ERRNO(EPERM), refused);
    add_all(policy, SCMP_ACT_ERRNO(0), ignored);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        add_if(policy, SCMP_ACT_ALLOW, "fcntl", equals(1, commands[i]));
    }
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        add_if(policy, SCMP_ACT_ALLOW, "ioctl", equals(1, requests[i]));
    }
    add_if(policy, SCMP_ACT_ALLOW, "prctl", equals(0, PR_SET_NAME));
    add_if(policy, SCMP_ACT_ALLOW, "prctl", equals(0, PR_GET_NAME));
    // Java's file channels make a pair. A stream pair can reach nothing but itself.
    const struct scmp_arg_cmp pair[] = {equals(0, AF_UNIX), masked(1, 0xf, SOCK_STREAM)};
    add_rule(policy, SCMP_ACT_ALLOW, "socketpair", COUNT_OF(pair), pair);
}

// A program may change its own limits. That of CPU time gets `cpu_action`, as it ends in SIGKILL.
static void add_limits(Policy *policy, uint32_t cpu_action) {
    for (uint32_t resource = 0; resource < RLIM_NLIMITS; resource++) {
        uint32_t action = resource == RLIMIT_CPU ? cpu_action : SCMP_ACT_ALLOW;
        const struct scmp_arg_cmp own[] = {equals(0, 0), equals(1, resource)};
        add_rule(policy, action, "prlimit64", COUNT_OF(own), own);
        add_if(policy, action, "setrlimit", equals(0, resource));
    }
}

static void add_run(Policy *policy) {
    add_all(policy, SCMP_ACT_NOTIFY, signalling);
    add_limits(policy, SCMP_ACT_NOTIFY);
    add_common(policy);
    add_file_names(policy, SCMP_ACT_NOTIFY);
    add_all(policy, SCMP_ACT_ERRNO(EPERM), refused_in_runs);
    add_if(policy, SCMP_ACT_ALLOW, "clone", masked(0, CLONE_THREAD, CLONE_THREAD));
    add_if(policy, SCMP_ACT_ERRNO(EPERM), "clone", masked(0, CLONE_THREAD | CLONE_VM, CLONE_VM));
    // What is left is a fork, which the supervisor grants only to a batch's driver.
    add_if(policy, FILTER_ASK_OR_REFUSE, "clone", masked(0, CLONE_THREAD | CLONE_VM, 0));
    // No writable or anonymous shared memory, and no reserved huge pages. Shared pages outlive
    // their mapping, so a program could fill them and unmap them to hide them from its resident
    // size. Reserved huge pages never count in it.
    add_if(policy, SCMP_ACT_ALLOW, "mmap", masked(3, MAP_SHARED | MAP_HUGETLB, 0));
    const struct scmp_arg_cmp reading[] = {masked(2, PROT_WRITE, 0),
                                           masked(3, MAP_SHARED | MAP_ANONYMOUS, MAP_SHARED)};
    add_rule(policy, SCMP_ACT_ALLOW, "mmap", COUNT_OF(reading), reading);
}

static void add_build(Policy *policy) {
    add_all(policy, SCMP_ACT_ALLOW, signalling);
    add_limits(policy, SCMP_ACT_ALLOW);
    add_common(policy);
    add_file_names(policy, SCMP_ACT_ALLOW);
    add_all(policy, SCMP_ACT_ALLOW, for_compilers);
    add_all(policy, SCMP_ACT_ERRNO(0), ignored_in_builds);
    // Every other namespace takes a capability, which only a new user namespace could give.
    add_if(policy, SCMP_ACT_ALLOW, "clone", masked(0, CLONE_NEWUSER | CLONE_PARENT, 0));
}

static void add_watch(Policy *policy) {
    add_all(policy, SCMP_ACT_NOTIFY, signalling);
    add_file_names(policy, SCMP_ACT_NOTIFY);
}

static bool print_code(FILE *out, scmp_filter_ctx context) {
    FILE *binary = tmpfile();
    if (!binary) {
        return false;
    }
    struct sock_filter code[FILTER_LENGTH_LIMIT];
    bool exported = seccomp_export_bpf(context, fileno(binary)) == 0;
    rewind(binary);
    size_t length = fread(code, sizeof *code, COUNT_OF(code), binary);
    fclose(binary);
    fputs("{(const struct sock_filter[]){\n", out);
    for (size_t i = 0; i < length; i++) {
        fprintf(out, "{%#x, %d, %d, %#x},\n", code[i].code, code[i].jt, code[i].jf, code[i].k);
    }
    fprintf(out, "}, %zu},\n", length);
    return exported && length > 0 && length < COUNT_OF(code);
}

static bool print_filter(FILE *out, FilterKind kind) {

    Policy policy = {.fallback = kind == FILTER_WATCH ? SCMP_ACT_ALLOW : SCMP_ACT_ERRNO(ENOSYS)};
    policy.context = seccomp_init(policy.fallback);
    if (!policy.context) {
        return false;
    }
    seccomp_attr_set(policy.context, SCMP_FLTATR_ACT_BADARCH, policy.fallback);
    switch (kind) {
    case FILTER_RUN:
        add_run(&policy);
        break;
    case FILTER_BUILD:
        add_build(&policy);
        break;
    case FILTER_WATCH:
        add_watch(&policy);
        break;
    }
    bool printed = !policy.broken && print_code(out, policy.context);
    seccomp_release(policy.context);
    return printed;
}

int main(void) {
    // The kernel that builds setjudge need not be the one that runs it.
    bool printed = seccomp_api_set(5) == 0;
    puts("#include \"run/supervisor/compiled_filters.h\"\nconst Filter filters[FILTER_COUNT] = {");
    for (int kind = 0; kind < FILTER_COUNT; kind++) {
        printed = printed && print_filter(stdout, (FilterKind)kind);
    }
    puts("};");
    return printed && fflush(stdout) == 0 ? 0 : 1;
}

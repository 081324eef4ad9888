#include "run/scratch.h"
#include "run/supervisor/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/securebits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>

bool fail(Failure *failure, const char *step) {
    failure->number = errno;
    snprintf(failure->step, sizeof failure->step, "%s", step);
    return false;
}

static void close_inherited(void) {
    if (syscall(SYS_close_range, SUPERVISOR_SOCKET + 1, ~0U, 0) != 0) {
        for (long fd = sysconf(_SC_OPEN_MAX); fd > SUPERVISOR_SOCKET; fd--) {
            close((int)fd);
        }
    }
    fcntl(SUPERVISOR_SOCKET, F_SETFD, FD_CLOEXEC);
}

// posix_spawn leaves the C library's own signals ignored, and sigaction refuses to touch them.
static void reset_signals(void) {
    const uint64_t default_action[4] = {0};
    for (int number = 1; number < NSIG; number++) {
        syscall(SYS_rt_sigaction, number, default_action, NULL, sizeof(uint64_t));
    }
}

// A supervisor with a folder to remove outlasts a signal meant for the whole job, and ends when the
// judge does. In namespaces, a blocked signal is one that a program could queue for it.
static bool open_signals(Supervisor *supervisor, Failure *failure) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGCHLD);
    if (supervisor->isolation != ISOLATION_NAMESPACES) {
        sigaddset(&set, SIGHUP);
        sigaddset(&set, SIGINT);
        sigaddset(&set, SIGTERM);
        sigaddset(&set, SIGXFSZ);
    }
    sigprocmask(SIG_SETMASK, &set, NULL);
    supervisor->signals = signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK);
    return supervisor->signals >= 0 || fail(failure, "watch for signals");
}

// The lock tells a later judge that the folder is in use.
static bool make_home(Supervisor *supervisor, const char *parent, Failure *failure) {
    snprintf(supervisor->home, sizeof supervisor->home, "%.*s/run-XXXXXX", PATH_MAX - 16, parent);
    if (!mkdtemp(supervisor->home)) {
        return fail(failure, "create a scratch folder in the cache");
    }
    int home = supervisor->home_lock = scratch_enter(NO_PASS, AT_FDCWD, supervisor->home);
    flock(home, LOCK_EX | LOCK_NB);
    if (mkdirat(home, "work", 0700) != 0 || mkdirat(home, "program", 0700) != 0) {
        return fail(failure, "create a scratch folder in the cache");
    }
    supervisor->work = scratch_enter(NO_PASS, home, "work");
    supervisor->program = scratch_enter(NO_PASS, home, "program");
    return (supervisor->work >= 0 && supervisor->program >= 0) ||
           fail(failure, "open the scratch folder");
}

static bool isolate(Supervisor *supervisor, const Setup *setup, Failure *failure) {
    const char *paths[VIEW_LIMIT];
    size_t count = (size_t)setup->view_count;
    const char *next = setup->strings;
    for (size_t i = 0; i < count; i++) {
        paths[i] = next += strlen(next) + 1;
    }
    if (setup->isolation == ISOLATION_NAMESPACES) {
        return namespaces_enter(failure) &&
               namespaces_build_root(supervisor, paths, count, failure);
    }
    if (setup->isolation == ISOLATION_LANDLOCK &&
        !landlock_open(supervisor, paths, count, setup->landlock_abi, failure)) {
        return false;
    }
    failure->on_disk = !make_home(supervisor, setup->strings, failure);
    return !failure->on_disk;
}

static bool move_to(int fd, int target) {
    return fd >= 0 && dup2(fd, target) == target && close(fd) == 0;
}

// A nameless file in memory. In namespaces it can have the large pages of the supervisor's own
// mount.
static int open_memory(const Supervisor *supervisor, const char *name) {
    if (supervisor->isolation == ISOLATION_NAMESPACES) {
        return openat(supervisor->program, ".", O_TMPFILE | O_RDWR | O_EXCL | O_CLOEXEC, 0600);
    }
    return memfd_create(name, MFD_CLOEXEC);
}

static bool open_streams(Supervisor *supervisor, Failure *failure) {
    supervisor->proc = open("/proc", O_PATH | O_CLOEXEC);
    supervisor->nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    supervisor->input = open_memory(supervisor, "input");
    char path[32];
    snprintf(path, sizeof path, "self/fd/%d", supervisor->input);
    int errors[2];
    if (supervisor->nothing < 0 || fchmod(supervisor->input, 0400) != 0 ||
        !move_to(openat(supervisor->proc, path, O_RDONLY), STDIN_FILENO) ||
        !move_to(open_memory(supervisor, "output"), STDOUT_FILENO) ||
        pipe2(errors, O_CLOEXEC | O_NONBLOCK) != 0 || !move_to(errors[1], STDERR_FILENO)) {
        return fail(failure, "set up the standard streams, which needs /proc and /dev/null");
    }
    supervisor->errors = errors[0];
    return fchdir(supervisor->work) == 0 || fail(failure, "enter the work folder");
}

static void lower_limit(int resource, rlim_t value) {
    struct rlimit limit;
    getrlimit((__rlimit_resource_t)resource, &limit);
    limit.rlim_cur = limit.rlim_max = MIN(value, limit.rlim_max);
    setrlimit((__rlimit_resource_t)resource, &limit);
}

// The shell's limits are not the problem's. Only root can lift a hard one.
static void lift_limits(void) {
    static const __rlimit_resource_t resources[] = {RLIMIT_STACK, RLIMIT_AS, RLIMIT_DATA,
                                                    RLIMIT_CPU};
    for (size_t i = 0; i < COUNT_OF(resources); i++) {
        struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
        if (setrlimit(resources[i], &limit) != 0 && getrlimit(resources[i], &limit) == 0) {
            limit.rlim_cur = limit.rlim_max;
            setrlimit(resources[i], &limit);
        }
    }
}

static void set_inherited_limits(Supervisor *supervisor) {
    // Only a limit of exactly 1 also stops a dump that is piped to a crash reporter.
    lower_limit(RLIMIT_CORE, 1);
    lower_limit(RLIMIT_SIGPENDING, 4096);
    struct sysinfo machine = {0};
    sysinfo(&machine);
    supervisor->machine_bytes = (int64_t)(machine.totalram * machine.mem_unit);
    getrlimit(RLIMIT_STACK, &supervisor->stack_limit);
    getrlimit(RLIMIT_FSIZE, &supervisor->file_limit);
    // With fixed addresses, a program that reads stray memory gets the same verdict each time.
    personality(ADDR_NO_RANDOMIZE);
}

// In namespaces, programs lose every capability at exec, since their user is not root there.
static bool drop_privileges(const Supervisor *supervisor, Failure *failure) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    if (supervisor->isolation == ISOLATION_LANDLOCK) {
        // Only root can, and needs to: each exec would try to give it its capabilities back.
        prctl(PR_SET_SECUREBITS, SECBIT_NOROOT | SECBIT_NOROOT_LOCKED, 0, 0, 0);
    }
    bool dropped =
        (supervisor->isolation != ISOLATION_LANDLOCK || syscall(SYS_capset, &header, none) == 0) &&
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && prctl(PR_SET_DUMPABLE, 0, 0, 0, 0) == 0;
    return dropped || supervisor->isolation == ISOLATION_NONE || fail(failure, "drop privileges");
}

bool supervisor_open(Supervisor *supervisor, const Setup *setup, Failure *failure) {
    supervisor->isolation = setup->isolation;
    supervisor->builds = setup->builds;
    close_inherited();
    reset_signals();
    lift_limits();
    umask(022);
    if (!isolate(supervisor, setup, failure) || !open_signals(supervisor, failure) ||
        !open_streams(supervisor, failure) || !drop_privileges(supervisor, failure)) {
        return false;
    }
    supervisor->pid = getpid();
    prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
    // With slack, a sample would share the program's own wake-ups, and never find it asleep.
    prctl(PR_SET_TIMERSLACK, 1, 0, 0, 0);
    set_inherited_limits(supervisor);
    if (getrandom(&supervisor->pass, sizeof supervisor->pass, 0) != sizeof supervisor->pass) {
        return fail(failure, "get random bytes");
    }
    return filter_install(supervisor, failure);
}

void supervisor_limit_descriptors(const Supervisor *supervisor) {
    // This bounds the memory that can lie in pipes and sockets.
    lower_limit(RLIMIT_NOFILE, supervisor->builds ? 1024 : 128);
}

void supervisor_close(Supervisor *supervisor) {
    if (supervisor->home_lock >= 0) {
        scratch_empty(supervisor->pass, supervisor->home_lock);
        TRUSTED(supervisor->pass, SYS_unlinkat, AT_FDCWD, supervisor->home, AT_REMOVEDIR);
    }
}

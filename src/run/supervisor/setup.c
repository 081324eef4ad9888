#include "run/supervisor/setup.h"

#include "run/protocol/scratch.h"
#include "run/supervisor/filter.h"
#include "run/supervisor/landlock.h"
#include "run/supervisor/namespaces.h"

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

// Closes every descriptor that leaked from the judge or its shell.
static void close_inherited(void) {
    if (syscall(SYS_close_range, SUPERVISOR_SOCKET + 1, ~0U, 0) != 0) {
        for (long fd = sysconf(_SC_OPEN_MAX); fd > SUPERVISOR_SOCKET; fd--) {
            close((int)fd);
        }
    }
    fcntl(SUPERVISOR_SOCKET, F_SETFD, FD_CLOEXEC);
}

// Gives every signal its default action, for programs to inherit. This takes the raw system call:
// posix_spawn leaves the C library's internal signals ignored, and sigaction refuses to change
// them.
static void reset_signals(void) {
    const uint64_t default_action[4] = {0};
    for (int number = 1; number < NSIG; number++) {
        syscall(SYS_rt_sigaction, number, default_action, NULL, sizeof(uint64_t));
    }
}

// Has SIGCHLD delivered through a descriptor. Outside namespaces, the signals that end a whole job
// are blocked too, so that the supervisor lives until the judge is gone and then removes its
// folder. In namespaces there is no folder to remove, and a program could queue a blocked signal
// for its supervisor.
static bool open_signals(Supervisor *supervisor, SupervisorFailure *failure) {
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
    if (supervisor->signals < 0) {
        return failure_set(failure, "watch for signals");
    }
    return true;
}

// Makes the scratch folder on disk. Its lock tells a later judge that the folder is in use.
static bool make_home(Supervisor *supervisor, const char *parent, SupervisorFailure *failure) {
    snprintf(supervisor->home, sizeof supervisor->home, "%.*s/run-XXXXXX", PATH_MAX - 16, parent);
    if (!mkdtemp(supervisor->home)) {
        return failure_set(failure, "create a scratch folder in the cache");
    }
    int home = scratch_enter(NO_TOKEN, AT_FDCWD, supervisor->home);
    supervisor->home_lock = home;
    flock(home, LOCK_EX | LOCK_NB);
    if (mkdirat(home, "work", 0700) != 0 || mkdirat(home, "program", 0700) != 0) {
        return failure_set(failure, "create a scratch folder in the cache");
    }
    supervisor->work = scratch_enter(NO_TOKEN, home, "work");
    supervisor->program = scratch_enter(NO_TOKEN, home, "program");
    if (supervisor->work < 0 || supervisor->program < 0) {
        return failure_set(failure, "open the scratch folder");
    }
    return true;
}

// Sets up the isolation mode, with the work and program folders.
static bool isolate(Supervisor *supervisor, const SetupRequest *setup, SupervisorFailure *failure) {
    const char *paths[READABLE_LIMIT];
    size_t count = (size_t)setup->readable_count;
    const char *next = setup->strings;
    for (size_t i = 0; i < count; i++) {
        next += strlen(next) + 1;
        paths[i] = next;
    }
    switch (setup->isolation) {
    case ISOLATION_NAMESPACES:
        return namespaces_enter(failure) &&
               namespaces_build_root(supervisor, paths, count, failure);
    case ISOLATION_LANDLOCK:
        if (!landlock_open(supervisor, paths, count, setup->landlock_abi, failure)) {
            return false;
        }
        break;
    case ISOLATION_NONE:
    case ISOLATION_AUTO: // never sent: the judge has chosen a mode by now
        break;
    }
    failure->on_disk = !make_home(supervisor, setup->strings, failure);
    return !failure->on_disk;
}

static bool move_to(int fd, int target) {
    return fd >= 0 && dup2(fd, target) == target && close(fd) == 0;
}

// Opens a nameless file in memory. In namespaces it is made on the supervisor's own tmpfs, which
// has huge pages.
static int open_memory(const Supervisor *supervisor, const char *name) {
    if (supervisor->isolation == ISOLATION_NAMESPACES) {
        return openat(supervisor->program, ".", O_TMPFILE | O_RDWR | O_EXCL | O_CLOEXEC, 0600);
    }
    return memfd_create(name, MFD_CLOEXEC);
}

// Standard input is a second, read-only descriptor of the file to which the judge writes the input.
static bool open_input(Supervisor *supervisor) {
    supervisor->input = open_memory(supervisor, "input");
    if (fchmod(supervisor->input, 0400) != 0) {
        return false;
    }
    char path[32];
    snprintf(path, sizeof path, "self/fd/%d", supervisor->input);
    return move_to(openat(supervisor->proc, path, O_RDONLY), STDIN_FILENO);
}

static bool open_output(const Supervisor *supervisor) {
    return move_to(open_memory(supervisor, "output"), STDOUT_FILENO);
}

// Standard error is a pipe, so that the supervisor can drop what it does not keep.
static bool open_errors(Supervisor *supervisor) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0) {
        return false;
    }
    supervisor->errors = ends[0];
    return move_to(ends[1], STDERR_FILENO);
}

// Sets up the standard streams and the current folder that programs inherit.
static bool open_streams(Supervisor *supervisor, SupervisorFailure *failure) {
    supervisor->proc = open("/proc", O_PATH | O_CLOEXEC);
    supervisor->dev_null = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (supervisor->dev_null < 0 || !open_input(supervisor) || !open_output(supervisor) ||
        !open_errors(supervisor)) {
        return failure_set(failure, "set up the standard streams, which needs /proc and /dev/null");
    }
    if (fchdir(supervisor->work) != 0) {
        return failure_set(failure, "enter the work folder");
    }
    return true;
}

static void lower_limit(int resource, rlim_t value) {
    struct rlimit limit;
    getrlimit((__rlimit_resource_t)resource, &limit);
    limit.rlim_max = MIN(value, limit.rlim_max);
    limit.rlim_cur = limit.rlim_max;
    setrlimit((__rlimit_resource_t)resource, &limit);
}

// Raises the limits inherited from the user's shell as far as it can, so that only the problem's
// limits apply. Only root can raise a hard limit.
static void lift_limits(void) {
    static const __rlimit_resource_t resources[] = {RLIMIT_STACK, RLIMIT_AS,    RLIMIT_DATA,
                                                    RLIMIT_CPU,   RLIMIT_FSIZE, RLIMIT_NPROC};
    for (size_t i = 0; i < COUNT_OF(resources); i++) {
        struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
        if (setrlimit(resources[i], &limit) != 0 && getrlimit(resources[i], &limit) == 0) {
            limit.rlim_cur = limit.rlim_max;
            setrlimit(resources[i], &limit);
        }
    }
}

static rlim_t hard_limit(__rlimit_resource_t resource) {
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(resource, &limit);
    return limit.rlim_max;
}

// Any bound on address space is tight, since a program may reserve far more than it touches.
static const char *find_tight_limit(void) {
    static const struct {
        __rlimit_resource_t resource;
        rlim_t enough;
        const char *option;
    } needs[] = {{RLIMIT_AS, RLIM_INFINITY, "-v"},
                 {RLIMIT_DATA, RLIM_INFINITY, "-d"},
                 {RLIMIT_NPROC, 1024, "-u"},
                 {RLIMIT_NOFILE, 128, "-n"}};
    for (size_t i = 0; i < COUNT_OF(needs); i++) {
        if (hard_limit(needs[i].resource) < needs[i].enough) {
            return needs[i].option;
        }
    }
    return NULL;
}

static void set_inherited_limits(Supervisor *supervisor) {
    // No core dumps. A limit of 0 would not stop one that is piped to a crash reporter, but 1 does.
    lower_limit(RLIMIT_CORE, 1);
    lower_limit(RLIMIT_SIGPENDING, 4096);
    struct sysinfo machine = {0};
    sysinfo(&machine);
    supervisor->machine_bytes = (int64_t)(machine.totalram * machine.mem_unit);
    getrlimit(RLIMIT_STACK, &supervisor->stack_limit);
    getrlimit(RLIMIT_FSIZE, &supervisor->file_limit);
    supervisor->cpu_limit = hard_limit(RLIMIT_CPU);
    supervisor->tight_limit = find_tight_limit();
    // With fixed addresses, a program that reads stray memory gets the same verdict each time.
    personality(ADDR_NO_RANDOMIZE);
}

// Under Landlock the supervisor may be root, and must give up its capabilities itself. In
// namespaces, programs lose theirs at exec, since their user is not root there.
static bool drop_capabilities(void) {
    // Without this, each exec by root would try to give the capabilities back. It fails for other
    // users, who do not need it.
    prctl(PR_SET_SECUREBITS, SECBIT_NOROOT | SECBIT_NOROOT_LOCKED, 0, 0, 0);
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    return syscall(SYS_capset, &header, none) == 0;
}

static bool drop_privileges(const Supervisor *supervisor, SupervisorFailure *failure) {
    if (supervisor->isolation == ISOLATION_LANDLOCK && !drop_capabilities()) {
        return failure_set(failure, "drop privileges");
    }
    // Programs cannot read the memory of a process that is not dumpable, and so not its token.
    bool dropped =
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && prctl(PR_SET_DUMPABLE, 0, 0, 0, 0) == 0;
    if (!dropped && supervisor->isolation != ISOLATION_NONE) {
        return failure_set(failure, "drop privileges");
    }
    return true;
}

bool supervisor_open(Supervisor *supervisor, const SetupRequest *setup,
                     SupervisorFailure *failure) {
    supervisor->isolation = setup->isolation;
    supervisor->for_compiler = setup->for_compiler;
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
    // With timer slack, the kernel would wake the supervisor together with a sleeping program, and
    // a sample would never find that program asleep.
    prctl(PR_SET_TIMERSLACK, 1, 0, 0, 0);
    set_inherited_limits(supervisor);
    if (getrandom(&supervisor->token, sizeof supervisor->token, 0) != sizeof supervisor->token) {
        return failure_set(failure, "get random bytes");
    }
    return filter_install(supervisor, failure);
}

void supervisor_limit_descriptors(const Supervisor *supervisor) {
    // This bounds the memory that can lie in pipes and sockets.
    lower_limit(RLIMIT_NOFILE, supervisor->for_compiler ? 1024 : 128);
}

void supervisor_close(Supervisor *supervisor) {
    if (supervisor->home_lock >= 0) {
        scratch_empty(supervisor->token, supervisor->home_lock);
        TRUSTED(supervisor->token, SYS_unlinkat, AT_FDCWD, supervisor->home, AT_REMOVEDIR);
    }
}

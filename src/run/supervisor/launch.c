#include "run/supervisor/launch.h"

#include "base/clock.h"
#include "run/supervisor/file_names.h"
#include "run/supervisor/landlock.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#define COMPILER_STACK (64 * MIB)

enum { STACK_FACTOR = 16, BUSY_RETRIES = 500 };

// Like vfork, with the token as the sixth argument. The child borrows the stack until it execs, so
// this must be inlined into a function that the child never returns from.
static inline __attribute__((always_inline)) long trusted_vfork(SyscallToken token) {
    const long flags = CLONE_VM | CLONE_VFORK | SIGCHLD;
#if defined(__x86_64__)
    register SyscallToken sixth __asm__("r9") = token;
    long result = SYS_clone;
    __asm__ volatile("syscall"
                     : "+a"(result)
                     : "D"(flags), "S"(0L), "r"(sixth)
                     : "rcx", "r11", "memory");
#elif defined(__aarch64__)
    register long result __asm__("x0") = flags;
    register long stack __asm__("x1") = 0;
    register SyscallToken sixth __asm__("x5") = token;
    register long number __asm__("x8") = SYS_clone;
    __asm__ volatile("svc 0" : "+r"(result) : "r"(stack), "r"(sixth), "r"(number) : "memory");
#else
#error "setjudge runs on x86-64 and aarch64"
#endif
    return result;
}

static bool set_limit(__rlimit_resource_t resource, int64_t value, rlim_t ceiling) {
    rlim_t capped = MIN((rlim_t)value, ceiling);
    return setrlimit(resource, &(struct rlimit){capped, capped}) == 0;
}

// A program's stack limit is far above its memory limit, so that endless recursion is an MLE and
// not a crash, even if it touches little of each frame. It stays below the machine's memory,
// because each thread reserves a stack of this size and the kernel refuses a larger one.
static int64_t stack_bytes(const Supervisor *supervisor, int64_t memory_bytes) {
    int64_t roomy = MIN(STACK_FACTOR * memory_bytes, supervisor->machine_bytes / 2);
    return MAX(roomy, memory_bytes + 16 * MIB);
}

static bool set_limits(const Supervisor *supervisor, const LaunchRequest *request) {
    // Backstops for processes that the supervisor's samples could miss.
    if (run_may_fork(supervisor, request)) {
        set_limit(RLIMIT_CPU, request->cpu_us / SECOND + 2, RLIM_INFINITY);
    }
    if (supervisor->for_compiler) {
        set_limit(RLIMIT_DATA, 2 * request->memory_bytes + 4 * GIB, RLIM_INFINITY);
    }
    // The hard limit stays, since solutions like to raise their own stack.
    struct rlimit stack = supervisor->stack_limit;
    int64_t wanted =
        supervisor->for_compiler ? COMPILER_STACK : stack_bytes(supervisor, request->memory_bytes);
    stack.rlim_cur = MIN((rlim_t)wanted, stack.rlim_max);
    setrlimit(RLIMIT_STACK, &stack);
    return set_limit(RLIMIT_FSIZE, request->output_bytes + 1, supervisor->file_limit.rlim_max);
}

static bool send_errors_to_file(const Supervisor *supervisor, const SupervisedRun *run) {
    run->reply->folder_touched = true;
    long file = TRUSTED(supervisor->token, SYS_openat, supervisor->work, RUN_ERRORS_FILE,
                        O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    return file >= 0 && dup2((int)file, STDERR_FILENO) >= 0;
}

// In the child: replaces the standard streams where this run does not use the supervisor's own.
static bool redirect(const Supervisor *supervisor, const SupervisedRun *run) {
    if (run->request->errors_to_file && !send_errors_to_file(supervisor, run)) {
        return false;
    }
    if (run->request->piped) {
        return dup2(run->pipes[PIPED_INPUT], STDIN_FILENO) >= 0 &&
               dup2(run->pipes[PIPED_OUTPUT], STDOUT_FILENO) >= 0;
    }
    return !run->request->empty_input || dup2(supervisor->dev_null, STDIN_FILENO) >= 0;
}

// In the child: cuts its ties to the supervisor.
static bool detach(const Supervisor *supervisor) {
    // In a process group of its own, the program cannot reach the supervisor with kill(0, ...).
    if (TRUSTED(supervisor->token, SYS_setpgid, 0, 0) != 0) {
        return false;
    }
    sigset_t none;
    sigemptyset(&none);
    if (sigprocmask(SIG_SETMASK, &none, NULL) != 0) {
        return false;
    }
    // A program must die with its supervisor. A pid namespace sees to that by itself.
    if (supervisor->isolation == ISOLATION_NAMESPACES) {
        return true;
    }
    if (TRUSTED(supervisor->token, SYS_prctl, PR_SET_PDEATHSIG, SIGKILL) != 0) {
        return false;
    }
    return getppid() == supervisor->pid; // the supervisor may have died before the prctl
}

// Returns only if the exec fails.
static void execute(const Supervisor *supervisor, const SupervisedRun *run) {
    if (!run->request->by_descriptor) {
        TRUSTED(supervisor->token, SYS_execve, run->arguments[0], run->arguments, run->variables);
        return;
    }
    // A file that is open for writing cannot be run. If another thread of the judge started a
    // process while this executable was being written, that process holds it open until its own
    // exec.
    for (int i = 0; i < BUSY_RETRIES; i++) {
        TRUSTED(supervisor->token, SYS_execveat, supervisor->executable, "", run->arguments,
                run->variables, AT_EMPTY_PATH);
        if (errno != ETXTBSY) {
            return;
        }
        clock_sleep(10 * MILLISECOND);
    }
}

// The child shares the supervisor's memory, and reports a failure by writing to it.
static __attribute__((noinline, noreturn)) void become_program(const Supervisor *supervisor,
                                                               const SupervisedRun *run) {
    SupervisorFailure *failure = &run->reply->failure;
    if (!detach(supervisor) || !redirect(supervisor, run) ||
        !set_limits(supervisor, run->request)) {
        failure_set(failure, "prepare a process");
    } else if (supervisor->isolation == ISOLATION_LANDLOCK &&
               !landlock_enter(supervisor, run->request)) {
        failure_set(failure, "confine a process with Landlock");
    } else {
        execute(supervisor, run);
        failure_set(failure, "start the program");
    }
    _exit(127);
}

// Returns the child's pid, or a negated errno.
static __attribute__((noinline)) long spawn(const Supervisor *supervisor,
                                            const SupervisedRun *run) {
    long pid = trusted_vfork(supervisor->token);
    if (pid == 0) {
        become_program(supervisor, run);
    }
    return pid;
}

// The streams serve every run, so nothing that the last program did to them may remain.
static bool reset_streams(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        fcntl(fd, F_SETFL, 0);
    }
    return lseek(STDIN_FILENO, 0, SEEK_SET) == 0 && lseek(STDOUT_FILENO, 0, SEEK_SET) == 0 &&
           ftruncate(STDOUT_FILENO, 0) == 0;
}

bool launch_program(Supervisor *supervisor, SupervisedRun *run) {
    SupervisorFailure *failure = &run->reply->failure;
    if (!reset_streams()) {
        return failure_set(failure, "reset the standard streams");
    }
    if (supervisor->isolation == ISOLATION_LANDLOCK &&
        !landlock_prepare(supervisor, run->request, failure)) {
        return false;
    }
    // A confined program cannot create a file without the listener reporting it. With no listener,
    // or with child processes, assume that it does.
    run->reply->folder_touched = supervisor->listener < 0 || supervisor_allows_forks(supervisor);
    if (supervisor->listener < 0) {
        file_names_write_input(supervisor, run);
    }
    if (failure_is_set(failure)) {
        return false;
    }
    run->started_at = clock_now();
    long pid = spawn(supervisor, run);
    if (pid < 0) {
        errno = (int)-pid;
        return failure_set(failure, "start a process");
    }
    run->pid = (pid_t)pid;
    if (failure_is_set(failure)) { // set by the child, which has exited
        waitpid(run->pid, NULL, 0);
        return false;
    }
    return true;
}

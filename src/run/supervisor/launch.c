#include "base/clock.h"
#include "run/supervisor/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#define COMPILER_STACK (64 * MIB)

enum { STACK_FACTOR = 16, BUSY_RETRIES = 500 };

// Like vfork, with the pass as the sixth argument. The child borrows the stack until it execs, so
// this must be inlined into a function that the child never returns from.
static inline __attribute__((always_inline)) long trusted_vfork(Pass pass) {
    const long flags = CLONE_VM | CLONE_VFORK | SIGCHLD;
#if defined(__x86_64__)
    register Pass sixth __asm__("r9") = pass;
    long result = SYS_clone;
    __asm__ volatile("syscall"
                     : "+a"(result)
                     : "D"(flags), "S"(0L), "r"(sixth)
                     : "rcx", "r11", "memory");
#elif defined(__aarch64__)
    register long result __asm__("x0") = flags;
    register long stack __asm__("x1") = 0;
    register Pass sixth __asm__("x5") = pass;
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

// Far more than the memory limit, so that endless recursion passes that limit before it crashes,
// even if it touches little of each frame. Each thread reserves as much, which the kernel refuses
// beyond the machine's memory.
static int64_t stack_bytes(const Supervisor *supervisor, int64_t memory_bytes) {
    int64_t roomy = MIN(STACK_FACTOR * memory_bytes, supervisor->machine_bytes / 2);
    return MAX(roomy, memory_bytes + 16 * MIB);
}

static bool set_limits(const Supervisor *supervisor, const Order *order) {
    // Backstops for processes that the supervisor's samples could miss.
    if (supervisor_allows_forks(supervisor)) {
        set_limit(RLIMIT_CPU, order->cpu_us / SECOND + 2, RLIM_INFINITY);
    }
    if (supervisor->builds) {
        set_limit(RLIMIT_DATA, 2 * order->memory_bytes + 4 * GIB, RLIM_INFINITY);
    }
    // The hard limit stays, since solutions like to raise their own stack.
    struct rlimit stack = supervisor->stack_limit;
    int64_t wanted =
        supervisor->builds ? COMPILER_STACK : stack_bytes(supervisor, order->memory_bytes);
    stack.rlim_cur = MIN((rlim_t)wanted, stack.rlim_max);
    setrlimit(RLIMIT_STACK, &stack);
    return set_limit(RLIMIT_FSIZE, order->output_bytes + 1, supervisor->file_limit.rlim_max);
}

static bool redirect(const Supervisor *supervisor, const Run *run) {
    if (run->order->piped) {
        return dup2(run->pipes[PIPED_INPUT], STDIN_FILENO) >= 0 &&
               dup2(run->pipes[PIPED_OUTPUT], STDOUT_FILENO) >= 0;
    }
    return !run->order->empty_input || dup2(supervisor->nothing, STDIN_FILENO) >= 0;
}

// A group of its own keeps kill(0) from the supervisor, which has left the judge's session.
static bool detach(const Supervisor *supervisor) {
    sigset_t none;
    sigemptyset(&none);
    return TRUSTED(supervisor->pass, SYS_setpgid, 0, 0) == 0 &&
           sigprocmask(SIG_SETMASK, &none, NULL) == 0 &&
           (supervisor->isolation == ISOLATION_NAMESPACES ||
            (TRUSTED(supervisor->pass, SYS_prctl, PR_SET_PDEATHSIG, SIGKILL) == 0 &&
             getppid() == supervisor->pid));
}

static void execute(const Supervisor *supervisor, const Run *run) {
    if (!run->order->by_descriptor) {
        TRUSTED(supervisor->pass, SYS_execve, run->arguments[0], run->arguments, run->variables);
        return;
    }
    // A process that the judge is starting may briefly hold a new executable open for writing.
    for (int i = 0; i < BUSY_RETRIES; i++) {
        TRUSTED(supervisor->pass, SYS_execveat, supervisor->executable, "", run->arguments,
                run->variables, AT_EMPTY_PATH);
        if (errno != ETXTBSY) {
            return;
        }
        clock_sleep(10 * MILLISECOND);
    }
}

// The child shares the supervisor's memory, and reports a failure by writing to it.
static __attribute__((noinline, noreturn)) void become_program(const Supervisor *supervisor,
                                                               const Run *run) {
    Failure *failure = &run->outcome->failure;
    if (!detach(supervisor) || !redirect(supervisor, run) || !set_limits(supervisor, run->order)) {
        fail(failure, "prepare a process");
    } else if (supervisor->isolation == ISOLATION_LANDLOCK &&
               !landlock_enter(supervisor, run->order)) {
        fail(failure, "confine a process with Landlock");
    } else {
        execute(supervisor, run);
        fail(failure, "start the program");
    }
    _exit(127);
}

static __attribute__((noinline)) long spawn(const Supervisor *supervisor, const Run *run) {
    long pid = trusted_vfork(supervisor->pass);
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

bool launch(Supervisor *supervisor, Run *run) {
    Failure *failure = &run->outcome->failure;
    if (!reset_streams()) {
        return fail(failure, "reset the standard streams");
    }
    if (supervisor->isolation == ISOLATION_LANDLOCK &&
        !landlock_prepare(supervisor, run->order, failure)) {
        return false;
    }
    // A confined program cannot add to its folder without the listener hearing of it.
    run->outcome->touched = supervisor->listener < 0 || supervisor_allows_forks(supervisor);
    if (supervisor->listener < 0) {
        names_lay_input(supervisor, run);
    }
    run->started_at = clock_now();
    long pid = failure->step[0] ? 0 : spawn(supervisor, run);
    if (pid < 0) {
        errno = (int)-pid;
        return fail(failure, "start a process");
    }
    run->pid = (pid_t)pid;
    if (pid > 0 && failure->step[0]) {
        waitpid(run->pid, NULL, 0);
    }
    return !failure->step[0];
}

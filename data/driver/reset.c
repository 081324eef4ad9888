// Runs the inputs one after another in this process. The loop has a stack of its own, from which it
// jumps into the program's start. The program's _exit jumps back. Each jump also restores the
// signal mask and the floating-point state.
#include "driver.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>
#include <ucontext.h>

enum { STACK_BYTES = 256 << 10, MILLION = 1000000 };
// The CPU limit is checked this often.
enum { TICK_US = 10000 };
// About what a fresh process costs, and what each page that it touches adds.
enum { START_US = 300, PAGE_US = 2 };
// Resets are given up once they have cost this much more than fresh processes would have. One reset
// counts for a tenth of it at most, so a hiccup of the machine does not decide.
enum { LOSS_LIMIT_US = 10000 };
// Records go to a descriptor from this number up, out of the program's way.
enum { RESULTS_FD = 40 };

typedef struct {
    uint64_t cpu_us;
    long faults;
    uint64_t peak_bytes; // of the whole process, over all inputs so far
} Usage;

typedef struct {
    Batch batch;
    size_t batch_size;  // of all its inputs
    ucontext_t program; // its start
    ucontext_t loop;
    char *program_stack; // the lowest byte in use at its start
    long pid;
    long faults_seen; // by the last reset
    long loss_us;     // see LOSS_LIMIT_US; negative while resets pay
    Usage at_start;   // of the current input
    volatile bool running;
    bool exited;
    int code;
    char loop_stack[STACK_BYTES];
    char signal_stack[STACK_BYTES];
} Driver;

bool setjudge_resetting;
static Driver *driver;

int __real___sigaction(int number, const struct sigaction *action, struct sigaction *old);
int __real___clock_gettime(clockid_t clock, struct timespec *time);

static Usage usage_now(void) {
    struct rusage used;
    syscall(SYS_getrusage, RUSAGE_SELF, &used);
    long seconds = used.ru_utime.tv_sec + used.ru_stime.tv_sec;
    return (Usage){(uint64_t)(seconds * MILLION + used.ru_utime.tv_usec + used.ru_stime.tv_usec),
                   used.ru_minflt + used.ru_majflt, (uint64_t)used.ru_maxrss << 10};
}

static uint64_t wall_now(void) {
    struct timespec now;
    __real___clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)(now.tv_sec * MILLION + now.tv_nsec / 1000);
}

void setjudge_reset_stop(void) {
    driver->running = false;
    setcontext(&driver->loop);
    setjudge_leave(1);
}

void setjudge_reset_refuse(void) {
    driver->running = false;
    setjudge_batch_refuse(&driver->batch);
}

static _Noreturn void end_program(int code) {
    // A child that failed to start a command ends here too.
    if (!setjudge_resetting || syscall(SYS_getpid) != driver->pid) {
        setjudge_fork_save_coverage();
        setjudge_leave(code);
    }
    driver->exited = true;
    driver->code = code & 0xFF;
    setjudge_reset_stop();
}
WRAP(_exit, end_program);
WRAP(_Exit, end_program);

// Each input's CPU clock starts at zero, for programs that search until their time is nearly up.
static int read_clock(clockid_t clock, struct timespec *time) {
    if (!setjudge_resetting ||
        (clock != CLOCK_PROCESS_CPUTIME_ID && clock != CLOCK_THREAD_CPUTIME_ID)) {
        return __real___clock_gettime(clock, time);
    }
    long used = (long)(usage_now().cpu_us - driver->at_start.cpu_us);
    *time = (struct timespec){used / MILLION, used % MILLION * 1000};
    return 0;
}
WRAP(clock_gettime, read_clock);
WRAP(__clock_gettime, read_clock);

static void on_tick(int number) {
    (void)number;
    if (driver->running &&
        usage_now().cpu_us - driver->at_start.cpu_us >= driver->batch.header.cpu_us) {
        setjudge_reset_stop();
    }
}

static bool start_ticks(void) {
    stack_t stack = {.ss_sp = driver->signal_stack, .ss_size = STACK_BYTES};
    struct sigaction action = {.sa_handler = on_tick, .sa_flags = SA_ONSTACK | SA_RESTART};
    struct itimerval ticks = {{0, TICK_US}, {0, TICK_US}};
    return syscall(SYS_sigaltstack, &stack, NULL) == 0 &&
           __real___sigaction(SIGPROF, &action, NULL) == 0 &&
           syscall(SYS_setitimer, ITIMER_PROF, &ticks, NULL) == 0;
}

// The kernel puts the executable's name at the very top of the stack.
static char *stack_top(void) {
    char *name = (char *)getauxval(AT_EXECFN);
    return name + strlen(name);
}

// Runs the program on the next input, and reports. Returns whether to go on to another.
static bool run_input(Usage *at_end) {
    const BatchHeader *header = &driver->batch.header;
    setjudge_files_begin(setjudge_batch_next(&driver->batch));
    uint64_t started_at = wall_now();
    driver->exited = false;
    swapcontext(&driver->loop, &driver->program);
    *at_end = usage_now();
    if (setjudge_files_bypassed()) {
        setjudge_reset_refuse();
    }
    BatchRecord record = {.cpu_us = at_end->cpu_us - driver->at_start.cpu_us};
    Bytes output = {0};
    bool has_output = setjudge_files_output(&output);
    uint64_t memory_limit = header->memory_bytes + driver->batch_size + output.size;
    if (driver->exited && has_output && record.cpu_us < header->cpu_us &&
        wall_now() - started_at < header->wall_us && at_end->peak_bytes <= memory_limit) {
        record.flags = BATCH_FINISHED;
        record.code = driver->code;
        record.output_size = output.size;
    }
    // Past half the limit, the pages that stay in memory could put the next input over it.
    if (at_end->peak_bytes > memory_limit / 2 || (!record.flags && header->stop_early)) {
        record.flags |= BATCH_LEAVING;
    }
    const uint32_t *edges = setjudge_coverage_take(&record);
    setjudge_batch_report(&driver->batch, &record, output.data, edges);
    setjudge_files_end();
    return !(record.flags & BATCH_LEAVING);
}

// Makes ready for the next input.
static void reset(Usage at_end) {
    long faults = at_end.faults - driver->faults_seen;
    driver->faults_seen = at_end.faults;
    setjudge_process_restore();
    long pages = faults + (long)setjudge_memory_restore(faults != 0);
    driver->at_start = usage_now();
    long loss_us = (long)(driver->at_start.cpu_us - at_end.cpu_us) - START_US - pages * PAGE_US;
    driver->loss_us += loss_us < LOSS_LIMIT_US / 10 ? loss_us : LOSS_LIMIT_US / 10;
    if (driver->loss_us > LOSS_LIMIT_US) {
        setjudge_reset_refuse();
    }
}

static void loop(void) {
    const BatchHeader *header = &driver->batch.header;
    setjudge_coverage_limit(header->block_limit, setjudge_reset_stop);
    setjudge_resetting = true;
    if (!setjudge_files_prepare(header) || !start_ticks() ||
        !setjudge_memory_save(driver->program_stack, stack_top())) {
        setjudge_reset_refuse();
    }
    driver->at_start = usage_now();
    for (uint64_t left = header->count; left > 0; left--) {
        Usage at_end;
        if (!run_input(&at_end) || left == 1) {
            break;
        }
        reset(at_end);
    }
    setjudge_leave(0);
}

// An address below all of the caller's frame.
static __attribute__((noinline)) char *stack_pointer(void) {
    return __builtin_frame_address(0);
}

void setjudge_reset_serve(const Batch *batch) {
    driver = setjudge_reserve(sizeof *driver);
    long results = syscall(SYS_fcntl, batch->results, F_DUPFD_CLOEXEC, RESULTS_FD);
    if (!driver || results < 0) {
        setjudge_batch_refuse(batch);
    }
    driver->batch = *batch;
    driver->batch.results = (int)results;
    driver->batch_size = batch->rest.size;
    driver->pid = syscall(SYS_getpid);
    driver->program_stack = stack_pointer();
    getcontext(&driver->loop);
    driver->loop.uc_stack = (stack_t){.ss_sp = driver->loop_stack, .ss_size = STACK_BYTES};
    makecontext(&driver->loop, loop, 0);
    swapcontext(&driver->program, &driver->loop);
    driver->running = true;
}

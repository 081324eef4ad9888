#include "base/clock.h"
#include "run/scratch.h"
#include "run/supervisor/probe.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>

#define SAMPLE_INTERVAL (10 * MILLISECOND)
#define SAMPLE_JITTER (4 * MILLISECOND)
#define SHORTEST_INTERVAL (MILLISECOND / 4)
// A chatty program would otherwise be interrupted for every line of standard error.
#define ERRORS_REST MILLISECOND

enum {
    THREAD_LIMIT = 1024,
    STARVATION_FACTOR = 100, // a run ends at this many wall limits, however busy the machine
    PIPE_BYTES = 64 << 10,
};

enum { EVENT_SIGNAL, EVENT_JUDGE, EVENT_NAME, EVENT_ERRORS, EVENT_COUNT };

typedef struct {
    const Supervisor *supervisor;
    Run *run;
    int64_t sampled_at;
    int64_t interval;
    int64_t rest_until;
    int64_t idle_us;
    int64_t cpu_us;
    int64_t serving_us; // the supervisor's CPU time since the first sample
    int64_t serving_from;
    int64_t memory_kib;
    int64_t error_bytes;
    bool output_closed;
    RunEnd stop; // RUN_EXITED while no limit is passed
    int status;
    struct rusage usage;
} Watch;

static void keep_errors(Outcome *outcome, const char *bytes, size_t size) {
    size_t head = MIN(size, ERRORS_HEAD - outcome->head_size);
    memcpy(outcome->errors + outcome->head_size, bytes, head);
    outcome->head_size += head;
    char *tail = outcome->errors + ERRORS_HEAD;
    size_t fresh = MIN(size - head, (size_t)ERRORS_TAIL);
    size_t kept = MIN(outcome->tail_size, ERRORS_TAIL - fresh);
    memmove(tail, tail + outcome->tail_size - kept, kept);
    memcpy(tail + kept, bytes + size - fresh, fresh);
    outcome->tail_size = kept + fresh;
}

static ssize_t drain_errors(Watch *state) {
    char bytes[PIPE_BYTES];
    ssize_t size = read(state->supervisor->errors, bytes, sizeof bytes);
    if (size > 0) {
        keep_errors(state->run->outcome, bytes, (size_t)size);
        state->error_bytes += size;
    }
    return size;
}

static bool folder_overflows(const Watch *state) {
    if (!state->run->outcome->touched) {
        return false;
    }
    ScratchUsage usage = scratch_usage(state->supervisor->pass, state->supervisor->work);
    return usage.bytes > order_folder_bytes(state->run->order) ||
           usage.entries > FOLDER_ENTRY_LIMIT;
}

static int64_t output_size(const Supervisor *supervisor) {
    struct stat status;
    return TRUSTED(supervisor->pass, SYS_fstat, STDOUT_FILENO, &status) == 0 ? status.st_size : 0;
}

// A folder on disk has no cap of its own, and a deleted file takes room without being listed.
static bool writes_too_much(const Watch *state) {
    const Run *run = state->run;
    bool on_disk = state->supervisor->isolation == ISOLATION_LANDLOCK && run->outcome->touched;
    return output_size(state->supervisor) > run->order->output_bytes || folder_overflows(state) ||
           (on_disk && probe_written(state->supervisor, run->pid) - state->error_bytes >
                           4 * order_folder_bytes(run->order));
}

// The wall time that is the program's own doing: it leaves out the time for which the program, or
// its partner, was ready to run and got no core.
static int64_t own_wall_time(const Watch *state, int64_t now) {
    const Run *run = state->run;
    int64_t own = state->idle_us + state->cpu_us + state->serving_us;
    if (!run->duet) {
        return own;
    }
    run->duet->starved_us[run->order->role] = MAX(now - run->started_at - own, 0);
    return own - run->duet->starved_us[!run->order->role];
}

// A program that closes its output and lives on means its partner to see the end of the input.
static void pass_on_closed_output(Watch *state, const Probe *probe) {
    int *held = &state->run->pipes[PIPED_OUTPUT];
    bool closed = *held >= 0 && !probe->busy && probe->resident_kib &&
                  probe_output_closed(state->supervisor, state->run->pid);
    if (closed && state->output_closed) {
        close(*held);
        *held = -1;
    }
    state->output_closed = closed;
}

static int64_t supervisor_cpu(void) {
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return used.tv_sec * SECOND + used.tv_nsec / 1000;
}

// Uneven, or a program that sleeps in the same rhythm would be found awake every time.
static int64_t next_interval(int64_t cpu_left, int64_t now) {
    int64_t usual = SAMPLE_INTERVAL - SAMPLE_JITTER / 2 + now % 251 * SAMPLE_JITTER / 251;
    return MIN(MAX(cpu_left, SHORTEST_INTERVAL), usual);
}

// `held_up` is whether the program has been waiting for the supervisor, which may be starved too.
static RunEnd sample(Watch *state, int64_t now, bool held_up) {
    const Order *order = state->run->order;
    Probe probe = probe_process(state->supervisor, state->run->pid);
    // A late sample says nothing about the time by which it is late.
    if (!probe.busy && !held_up) {
        state->idle_us += MIN(now - state->sampled_at, 2 * state->interval);
    }
    state->cpu_us = MAX(state->cpu_us, probe.cpu_us);
    state->memory_kib = MAX(state->memory_kib, probe.resident_kib);

    pass_on_closed_output(state, &probe);
    if (probe.resident_kib * KIB > order->memory_bytes ||
        probe.kernel_kib * KIB > order->memory_bytes / 8 + 8 * MIB ||
        probe.threads > THREAD_LIMIT) {
        return RUN_MEMORY_LIMIT;
    }
    if (writes_too_much(state)) {
        return RUN_OUTPUT_LIMIT;
    }
    if (state->cpu_us >= order->cpu_us) {
        return RUN_CPU_LIMIT;
    }
    bool overdue = own_wall_time(state, now) >= order->wall_us ||
                   (now - state->run->started_at) / STARVATION_FACTOR >= order->wall_us;
    return overdue ? RUN_WALL_LIMIT : RUN_EXITED;
}

// The supervisor's time counts as wall time, or a program could stall its worker by keeping it
// busy. A sample that is dear, for a folder full of files, puts the next one off.
static void take_sample(Watch *state, int64_t now, bool held_up) {
    int64_t before = supervisor_cpu();
    state->serving_from = state->serving_from ? state->serving_from : before;
    state->serving_us = before - state->serving_from;
    state->stop = sample(state, now, held_up);
    state->sampled_at = clock_now();
    state->interval = MAX(next_interval(state->run->order->cpu_us - state->cpu_us, now),
                          4 * (supervisor_cpu() - before));
}

static bool has_ended(Watch *state) {
    struct signalfd_siginfo notices[2];
    return read(state->supervisor->signals, notices, sizeof notices) > 0 &&
           wait4(state->run->pid, &state->status, WNOHANG, &state->usage) > 0;
}

static void await_events(const Watch *state, int64_t now, struct pollfd events[EVENT_COUNT]) {
    const Supervisor *supervisor = state->supervisor;
    bool resting = now < state->rest_until;
    events[EVENT_SIGNAL] = (struct pollfd){supervisor->signals, POLLIN, 0};
    events[EVENT_JUDGE] = (struct pollfd){SUPERVISOR_SOCKET, POLLIN, 0};
    events[EVENT_NAME] = (struct pollfd){supervisor->listener, POLLIN, 0};
    events[EVENT_ERRORS] = (struct pollfd){resting ? -1 : supervisor->errors, POLLIN, 0};
    int64_t due = state->sampled_at + state->interval;
    int64_t wait = MAX((resting ? MIN(due, state->rest_until) : due) - now, 0);
    ppoll(events, EVENT_COUNT, &(struct timespec){wait / SECOND, wait % SECOND * 1000}, NULL);
}

// Returns true if the program ended by itself, and false if it must be stopped.
static bool follow(Watch *state) {
    Run *run = state->run;
    for (int64_t now = run->started_at; state->stop == RUN_EXITED;) {
        struct pollfd events[EVENT_COUNT];
        await_events(state, now, events);
        if (events[EVENT_SIGNAL].revents && has_ended(state)) {
            return true;
        }
        run->abandoned = events[EVENT_JUDGE].revents != 0;
        if (run->abandoned || run->outcome->failure.step[0]) {
            return false;
        }
        now = clock_now();
        bool due = now >= state->sampled_at + state->interval;
        ssize_t drained = events[EVENT_ERRORS].revents || due ? drain_errors(state) : 0;
        if (drained > 0 && drained < PIPE_BYTES / 16) {
            state->rest_until = now + ERRORS_REST;
        }
        if (due) {
            take_sample(state, now, events[EVENT_NAME].revents || drained > PIPE_BYTES / 2);
        }
        if (events[EVENT_NAME].revents) {
            names_answer(state->supervisor, run);
        }
    }
    return false;
}

static void kill_child(const Supervisor *supervisor, pid_t child, void *context) {
    (void)context;
    TRUSTED(supervisor->pass, SYS_kill, child, SIGKILL);
}

// Every orphan becomes the supervisor's child, so none is left once it has no children.
static void end_descendants(const Supervisor *supervisor, pid_t group) {
    bool group_killed = false;
    for (pid_t reaped; (reaped = waitpid(-1, NULL, WNOHANG | __WALL)) >= 0;) {
        if (reaped > 0) {
            continue;
        }
        if (!group_killed) {
            kill_child(supervisor, -group, NULL);
            group_killed = true;
        }
        probe_children(supervisor, supervisor->pid, supervisor->pid, kill_child, NULL);
        clock_sleep(SHORTEST_INTERVAL);
    }
}

static int64_t microseconds(struct timeval time) {
    return time.tv_sec * SECOND + time.tv_usec;
}

static RunEnd judge_end(const Watch *state) {
    const Order *order = state->run->order;
    const Outcome *outcome = state->run->outcome;
    bool signalled = WIFSIGNALED(state->status);
    if (outcome->memory_kib * KIB > order->memory_bytes) {
        return RUN_MEMORY_LIMIT;
    }
    if (outcome->output_bytes > order->output_bytes || (signalled && outcome->code == SIGXFSZ) ||
        folder_overflows(state)) {
        return RUN_OUTPUT_LIMIT;
    }
    if (state->stop != RUN_EXITED) {
        return state->stop;
    }
    if (outcome->cpu_us >= order->cpu_us) {
        return RUN_CPU_LIMIT;
    }
    return signalled ? RUN_SIGNALLED : RUN_EXITED;
}

// A hard limit of the user's shell that is lower than the problem's must not become a verdict.
static void blame_the_shell(const Supervisor *supervisor, const Order *order, Outcome *outcome) {
    rlim_t file = supervisor->file_limit.rlim_max;
    if (file <= (rlim_t)order->output_bytes &&
        ((rlim_t)outcome->output_bytes >= file || outcome->end == RUN_OUTPUT_LIMIT)) {
        errno = EFBIG;
        fail(&outcome->failure, "store the output under this shell's `ulimit -f`");
    }
    rlim_t stack = supervisor->stack_limit.rlim_max;
    if (stack < (rlim_t)order->memory_bytes && outcome->end == RUN_SIGNALLED &&
        outcome->code == SIGSEGV && (rlim_t)(outcome->memory_kib * KIB) >= stack - stack / 8) {
        errno = EPERM;
        fail(&outcome->failure, "give a program its whole stack under this shell's `ulimit -s`");
    }
}

static void conclude(Watch *state) {
    const Supervisor *supervisor = state->supervisor;
    Outcome *outcome = state->run->outcome;
    const struct rusage *usage = &state->usage;
    while (drain_errors(state) == PIPE_BYTES) {
    }
    outcome->wall_us = outcome->ended_at - state->run->started_at;
    outcome->cpu_us =
        MAX(microseconds(usage->ru_utime) + microseconds(usage->ru_stime), state->cpu_us);
    outcome->memory_kib = MAX(usage->ru_maxrss, state->memory_kib);
    outcome->output_bytes = output_size(supervisor);
    outcome->code =
        WIFSIGNALED(state->status) ? WTERMSIG(state->status) : WEXITSTATUS(state->status);
    outcome->end = judge_end(state);
    blame_the_shell(supervisor, state->run->order, outcome);
}

void watch(const Supervisor *supervisor, Run *run) {
    Watch state = {.supervisor = supervisor,
                   .run = run,
                   .sampled_at = run->started_at,
                   .interval = next_interval(run->order->cpu_us, run->started_at)};
    bool ended = follow(&state);
    run->outcome->ended_at = clock_now();
    if (!ended) {
        kill_child(supervisor, run->pid, NULL);
        wait4(run->pid, &state.status, 0, &state.usage);
    }
    if (supervisor_allows_forks(supervisor)) {
        end_descendants(supervisor, run->pid);
    }
    conclude(&state);
}

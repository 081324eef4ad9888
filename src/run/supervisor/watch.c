#include "run/supervisor/watch.h"

#include "base/clock.h"
#include "run/protocol/scratch.h"
#include "run/supervisor/blame.h"
#include "run/supervisor/fifos.h"
#include "run/supervisor/listener.h"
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
#define QUEUE_INTERVAL (100 * MILLISECOND) // between two looks at the time spent waiting for a core
#define SHORTEST_INTERVAL (MILLISECOND / 4)
// After a small read of standard error, the pipe is left alone for this long. Otherwise the
// supervisor would take the core from a program for every line that it prints there.
#define ERRORS_REST MILLISECOND
// A program that uses less CPU time than this between two samples has hardly run. An idle Java
// program still uses a little.
#define HARDLY_RUN (MILLISECOND / 2)

enum {
    THREAD_LIMIT = 1024,
    STARVATION_FACTOR = 100, // a run ends at this many wall limits, however busy the machine
    PIPE_BYTES = 64 << 10,
};

// What the supervisor waits for: SIGCHLD, the judge closing its socket, a paused call, and text on
// standard error.
enum { EVENT_SIGNAL, EVENT_JUDGE, EVENT_CALL, EVENT_ERRORS, EVENT_COUNT };

typedef struct {
    const Supervisor *supervisor;
    SupervisedRun *run;
    int64_t sampled_at; // when the program was last measured
    int64_t interval;   // from then until the next sample
    int64_t rest_until; // standard error is not polled before this time
    int64_t idle_us;    // how long the program has been asleep, going by the samples
    int64_t excused_us; // the same, for the time that it has waited for its manager
    int64_t queued_us;  // in an interaction: how long it has waited for a core, as of `queued_at`
    int64_t queued_at;
    int64_t cpu_us;
    int64_t serving_us;   // the supervisor's CPU time since the first sample
    int64_t serving_from; // the supervisor's CPU clock at the first sample, or 0
    int64_t memory_kib;
    int64_t error_bytes; // all that was written to standard error
    bool output_closed;  // as the last sample found it
    RunEnd stop;         // the limit that was passed; RUN_EXITED while there is none
    int status;          // from wait4, like `usage`
    struct rusage usage;
} Watch;

// Adds to the kept part of standard error: its first ERRORS_HEAD bytes and its last ERRORS_TAIL.
static void keep_errors(LaunchReply *reply, const char *bytes, size_t size) {
    size_t head = MIN(size, ERRORS_HEAD - reply->head_size);
    memcpy(reply->errors + reply->head_size, bytes, head);
    reply->head_size += head;
    char *tail = reply->errors + ERRORS_HEAD;
    size_t fresh = MIN(size - head, (size_t)ERRORS_TAIL);
    size_t kept = MIN(reply->tail_size, ERRORS_TAIL - fresh);
    memmove(tail, tail + reply->tail_size - kept, kept);
    memcpy(tail + kept, bytes + size - fresh, fresh);
    reply->tail_size = kept + fresh;
}

static ssize_t drain_errors(Watch *state) {
    char bytes[PIPE_BYTES];
    ssize_t size = read(state->supervisor->errors, bytes, sizeof bytes);
    if (size > 0) {
        keep_errors(state->run->reply, bytes, (size_t)size);
        state->error_bytes += size;
    }
    return size;
}

static bool folder_overflows(const Watch *state) {
    if (!state->run->reply->folder_touched) {
        return false;
    }
    ScratchUsage usage = scratch_usage(state->supervisor->token, state->supervisor->work);
    return usage.bytes > work_folder_limit(state->run->request) ||
           usage.entries > FOLDER_ENTRY_LIMIT;
}

static int64_t output_size(const Supervisor *supervisor) {
    struct stat status;
    return TRUSTED(supervisor->token, SYS_fstat, STDOUT_FILENO, &status) == 0 ? status.st_size : 0;
}

static bool writes_too_much(const Watch *state) {
    const SupervisedRun *run = state->run;
    if (output_size(state->supervisor) > run->request->output_bytes || folder_overflows(state)) {
        return true;
    }
    if (state->supervisor->isolation != ISOLATION_LANDLOCK || !run->reply->folder_touched) {
        return false;
    }
    // A folder on disk has no size limit, and a file that is deleted but still open takes room
    // without being listed. So the total of the program's writes is bounded too.
    int64_t written = probe_written(state->supervisor, run) - state->error_bytes;
    return written > 4 * work_folder_limit(run->request);
}

// The wall time that is the program's own doing: it leaves out the time for which the program, or
// another party of its interaction, was ready to run and got no core.
static int64_t own_wall_time(const Watch *state, int64_t now) {
    const SupervisedRun *run = state->run;
    int64_t own = state->idle_us + state->cpu_us + state->serving_us;
    if (!run->shared) {
        return own;
    }
    // On a busy machine a supervisor tends to get the core just as its own program falls asleep.
    // Of two that take turns, both then seem mostly idle, which the kernel's count corrects.
    int64_t unexcused = now - run->started_at - state->excused_us;
    own = MIN(own, unexcused - state->queued_us);
    run_own_state(run)->starved_us = MAX(unexcused - own, 0);
    for (int i = 0; i < run->request->party_count; i++) {
        own -= i == run->request->party ? 0 : run->shared->parties[i].starved_us;
    }
    return own;
}

// Whether a process of a solution has not run since the last sample, while its manager has. That is
// the manager's time, and the manager has limits of its own.
static bool waits_for_manager(const Watch *state, const ProcessUsage *probe) {
    const SupervisedRun *run = state->run;
    if (!run->request->has_manager || run->request->role != ROLE_SOLUTION) {
        return false;
    }
    const PartyState *manager = run_tool_state(run);
    return probe->cpu_us == state->cpu_us && !manager->ended && manager->idle_streak == 0;
}

// Counts the time since the last sample as idle, if the program is asleep by its own doing. If this
// sample comes late, nothing is known of the delay, so at most two intervals count.
static void count_idleness(Watch *state, const ProcessUsage *probe, int64_t now, bool asleep) {
    int64_t slept_us = asleep ? MIN(now - state->sampled_at, 2 * state->interval) : 0;
    if (waits_for_manager(state, probe)) {
        state->excused_us += slept_us;
    } else {
        state->idle_us += slept_us;
    }
    if (state->run->shared && now - state->queued_at >= QUEUE_INTERVAL) {
        state->queued_us =
            MAX(state->queued_us, probe_queued_time(state->supervisor, state->run->pid));
        state->queued_at = now;
    }
    if (state->run->shared) {
        PartyState *own = run_own_state(state->run);
        bool idle = asleep && probe->cpu_us - state->cpu_us < HARDLY_RUN;
        own->times_asleep += asleep;
        own->idle_streak = idle ? own->idle_streak + 1 : 0;
    }
}

// In an interaction, a program may close its output and live on, so that its partner sees the end
// of the input. The supervisor's copy of the pipe would prevent that, and is closed here. It takes
// two samples in a row, since a program that is exiting also has no output for a moment.
static void pass_on_closed_output(Watch *state, const ProcessUsage *probe) {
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

// The time until the next sample: about 10 ms, or less when the CPU limit is near. It varies, or a
// program that sleeps in the same rhythm would be found awake every time.
static int64_t next_interval(int64_t cpu_left, int64_t now) {
    int64_t usual = SAMPLE_INTERVAL - SAMPLE_JITTER / 2 + now % 251 * SAMPLE_JITTER / 251;
    return MIN(MAX(cpu_left, SHORTEST_INTERVAL), usual);
}

// Measures the program. Returns the limit that it has passed, or RUN_EXITED for none. `held_up`
// means that it has been waiting for the supervisor, to serve a call or to empty standard error.
// That is not idleness, since the supervisor may itself have been waiting for a core.
static RunEnd sample(Watch *state, int64_t now, bool held_up) {
    const LaunchRequest *request = state->run->request;
    ProcessUsage probe = probe_run(state->supervisor, state->run);
    bool asleep = !probe.busy && !held_up;
    count_idleness(state, &probe, now, asleep);
    state->cpu_us = MAX(state->cpu_us, probe.cpu_us);
    state->memory_kib = MAX(state->memory_kib, probe.resident_kib);

    pass_on_closed_output(state, &probe);
    if (asleep && probe.resident_kib && state->run->fifo_count) {
        fifos_sample(state->supervisor, state->run);
    }
    if (probe.resident_kib * KIB > request->memory_bytes ||
        probe.kernel_kib * KIB > request->memory_bytes / 8 + 8 * MIB ||
        probe.threads > THREAD_LIMIT) {
        return RUN_MEMORY_LIMIT;
    }
    if (writes_too_much(state)) {
        return RUN_OUTPUT_LIMIT;
    }
    if (state->cpu_us >= request->cpu_us) {
        return RUN_CPU_LIMIT;
    }
    bool overdue = own_wall_time(state, now) >= request->wall_us ||
                   (now - state->run->started_at) / STARVATION_FACTOR >= request->wall_us;
    return overdue ? RUN_WALL_LIMIT : RUN_EXITED;
}

// Takes a sample and sets the time of the next. The supervisor's CPU time counts as the program's
// wall time, or a program could stall its worker by keeping the supervisor busy. A costly sample,
// as of a folder full of files, delays the next one.
static void take_sample(Watch *state, int64_t now, bool held_up) {
    int64_t before = supervisor_cpu();
    if (!state->serving_from) {
        state->serving_from = before;
    }
    state->serving_us = before - state->serving_from;
    state->stop = sample(state, now, held_up);
    state->sampled_at = clock_now();
    int64_t cost = supervisor_cpu() - before;
    int64_t usual = next_interval(state->run->request->cpu_us - state->cpu_us, now);
    state->interval = MAX(usual, 4 * cost);
}

static bool has_ended(Watch *state) {
    struct signalfd_siginfo notices[2];
    if (read(state->supervisor->signals, notices, sizeof notices) <= 0) {
        return false;
    }
    return wait4(state->run->pid, &state->status, WNOHANG, &state->usage) > 0;
}

// Sleeps until something happens or the next sample is due.
static void await_events(const Watch *state, int64_t now, struct pollfd events[EVENT_COUNT]) {
    const Supervisor *supervisor = state->supervisor;
    bool resting = now < state->rest_until;
    events[EVENT_SIGNAL] = (struct pollfd){supervisor->signals, POLLIN, 0};
    events[EVENT_JUDGE] = (struct pollfd){SUPERVISOR_SOCKET, POLLIN, 0};
    events[EVENT_CALL] = (struct pollfd){supervisor->listener, POLLIN, 0};
    events[EVENT_ERRORS] = (struct pollfd){resting ? -1 : supervisor->errors, POLLIN, 0};
    int64_t due = state->sampled_at + state->interval;
    if (resting) {
        due = MIN(due, state->rest_until);
    }
    int64_t wait = MAX(due - now, 0);
    ppoll(events, EVENT_COUNT, &(struct timespec){wait / SECOND, wait % SECOND * 1000}, NULL);
}

// Returns true if the program ended by itself, and false if it must be stopped.
static bool follow(Watch *state) {
    SupervisedRun *run = state->run;
    int64_t now = run->started_at;
    while (state->stop == RUN_EXITED) {
        struct pollfd events[EVENT_COUNT];
        await_events(state, now, events);
        if (events[EVENT_SIGNAL].revents && has_ended(state)) {
            return true;
        }
        run->abandoned = events[EVENT_JUDGE].revents != 0;
        if (run->abandoned || failure_is_set(&run->reply->failure)) {
            return false;
        }
        now = clock_now();
        bool due = now >= state->sampled_at + state->interval;
        ssize_t drained = 0;
        if (events[EVENT_ERRORS].revents || due) {
            drained = drain_errors(state);
        }
        if (drained > 0 && drained < PIPE_BYTES / 16) {
            state->rest_until = now + ERRORS_REST;
        }
        if (due) {
            bool held_up = events[EVENT_CALL].revents || drained > PIPE_BYTES / 2;
            take_sample(state, now, held_up);
        }
        if (events[EVENT_CALL].revents) {
            listener_answer(state->supervisor, run);
        }
    }
    return false;
}

static void kill_child(const Supervisor *supervisor, pid_t child, void *context) {
    (void)context;
    TRUSTED(supervisor->token, SYS_kill, child, SIGKILL);
}

// Kills whatever the program started. Every orphan becomes the supervisor's child, so nothing is
// left once the supervisor has no children.
static void end_descendants(const Supervisor *supervisor, pid_t group) {
    bool group_killed = false;
    for (;;) {
        pid_t reaped = waitpid(-1, NULL, WNOHANG | __WALL);
        if (reaped < 0) {
            return;
        }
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

// How the run ended. The final figures decide, since a limit can be passed between two samples.
static RunEnd judge_end(const Watch *state) {
    const LaunchRequest *request = state->run->request;
    const LaunchReply *reply = state->run->reply;
    bool signalled = WIFSIGNALED(state->status);
    if (reply->memory_kib * KIB > request->memory_bytes) {
        return RUN_MEMORY_LIMIT;
    }
    if (reply->output_bytes > request->output_bytes || (signalled && reply->code == SIGXFSZ) ||
        folder_overflows(state)) {
        return RUN_OUTPUT_LIMIT;
    }
    if (state->stop != RUN_EXITED) {
        return state->stop;
    }
    if (reply->cpu_us >= request->cpu_us) {
        return RUN_CPU_LIMIT;
    }
    return signalled ? RUN_SIGNALLED : RUN_EXITED;
}

// Fills in the reply for a program that has ended.
static void conclude(Watch *state) {
    const Supervisor *supervisor = state->supervisor;
    LaunchReply *reply = state->run->reply;
    const struct rusage *usage = &state->usage;
    while (drain_errors(state) == PIPE_BYTES) {
    }
    reply->wall_us = reply->ended_at - state->run->started_at;
    reply->cpu_us =
        MAX(microseconds(usage->ru_utime) + microseconds(usage->ru_stime), state->cpu_us);
    reply->memory_kib = MAX(usage->ru_maxrss, state->memory_kib);
    reply->output_bytes = output_size(supervisor);
    reply->code = WIFSIGNALED(state->status) ? WTERMSIG(state->status) : WEXITSTATUS(state->status);
    reply->end = judge_end(state);
    if (state->stop == RUN_EXITED || reply->end == RUN_OUTPUT_LIMIT) {
        blame_the_machine(supervisor, state->run);
    }
}

// After a solution has failed, keeps the interactor's input open until the interactor ends or waits
// for more, and dates the solution's end from then. An interactor that refuses what was written
// thus always ends first, whichever of the two was quicker.
static void hold_interactor_input(SupervisedRun *run) {
    const PartyState *tool = run_tool_state(run);
    int64_t enough = tool->times_asleep + 3;
    struct pollfd judge = {SUPERVISOR_SOCKET, POLLIN, 0};
    while (!tool->ended && tool->times_asleep < enough && poll(&judge, 1, 1) <= 0) {
    }
    run->reply->ended_at = clock_now();
}

void watch_program(const Supervisor *supervisor, SupervisedRun *run) {
    Watch state = {.supervisor = supervisor,
                   .run = run,
                   .sampled_at = run->started_at,
                   .interval = next_interval(run->request->cpu_us, run->started_at)};
    bool ended = follow(&state);
    run->reply->ended_at = clock_now();
    if (!ended) {
        kill_child(supervisor, run->pid, NULL);
        wait4(run->pid, &state.status, 0, &state.usage);
    }
    if (run_may_fork(supervisor, run->request)) {
        end_descendants(supervisor, run->pid);
    }
    conclude(&state);
    if (ended && state.status != 0 && run->shared && run->request->role == ROLE_SOLUTION) {
        hold_interactor_input(run);
    }
}

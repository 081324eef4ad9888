#include "run/supervisor/blame.h"

#include "base/clock.h"

#include <signal.h>
#include <stdio.h>

// What a runtime exits with when it cannot start, and a tool after an uncaught exception.
enum { EXIT_RUNTIME = 1, EXIT_EXCEPTION = 70 };

static void blame(SupervisorFailure *failure, const char *cause) {
    failure_set(failure, cause);
    failure->blames_machine = true;
}

// The limits whose effects can be recognised.
static void blame_size_limits(const Supervisor *supervisor, const LaunchRequest *request,
                              LaunchReply *reply) {
    rlim_t file = supervisor->file_limit.rlim_max;
    if (file <= (rlim_t)request->output_bytes &&
        ((rlim_t)reply->output_bytes >= file || reply->end == RUN_OUTPUT_LIMIT)) {
        blame(&reply->failure, "the output passed this shell's `ulimit -f`; raise that limit");
    }
    rlim_t stack = supervisor->stack_limit.rlim_max;
    if (stack < (rlim_t)request->memory_bytes && reply->end == RUN_SIGNALLED &&
        reply->code == SIGSEGV && (rlim_t)(reply->memory_kib * KIB) >= stack - stack / 8) {
        blame(&reply->failure, "the stack reached this shell's `ulimit -s`; raise that limit");
    }
}

// A tool rules by its exit status, so most of those are no failure.
static bool has_failed(const LaunchRequest *request, const LaunchReply *reply) {
    if (reply->end != RUN_EXITED) {
        return reply->end == RUN_SIGNALLED;
    }
    if (request->role == ROLE_SOLUTION) {
        return reply->code != 0;
    }
    return !request->by_descriptor &&
           (reply->code == EXIT_RUNTIME || reply->code == EXIT_EXCEPTION);
}

// Without a listener, a signal from outside cannot be told from the program's own.
static bool was_killed(const Supervisor *supervisor, const SupervisedRun *run) {
    int code = run->reply->code;
    return run->reply->end == RUN_SIGNALLED && supervisor->listener >= 0 && !run->sent_signal &&
           (code == SIGKILL || code == SIGTERM || code == SIGINT || code == SIGHUP);
}

static void blame_limit(SupervisorFailure *failure, const char *option) {
    char cause[sizeof failure->step];
    snprintf(cause, sizeof cause,
             "the run failed, and this shell's `ulimit %s` may be why; raise that limit", option);
    blame(failure, cause);
}

void blame_the_machine(const Supervisor *supervisor, const SupervisedRun *run) {
    LaunchReply *reply = run->reply;
    blame_size_limits(supervisor, run->request, reply);
    if (failure_is_set(&reply->failure) || !has_failed(run->request, reply)) {
        return;
    }
    if (reply->end == RUN_SIGNALLED && reply->code == SIGKILL &&
        supervisor->cpu_limit <= (rlim_t)(reply->cpu_us / SECOND + 1)) {
        blame_limit(&reply->failure, "-t");
    } else if (was_killed(supervisor, run)) {
        blame(&reply->failure,
              "the run was killed from outside, as when the machine is out of memory");
    } else if (supervisor->tight_limit) {
        blame_limit(&reply->failure, supervisor->tight_limit);
    }
}

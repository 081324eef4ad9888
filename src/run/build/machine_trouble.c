#include "run/build/machine_trouble.h"

#include "base/translate.h"

#include <signal.h>
#include <sys/resource.h>

static const char killed[] =
    N_("the compiler was killed, as by `ulimit -t` or when the machine is out of memory");

// What gcc and fpc say when a program that they start is stopped.
static const struct {
    const char *mark;
    const char *reason;
} reports[] = {
    {"Killed signal", killed},
    {"Terminated signal", killed},
    {"Hangup signal", killed},
    {"Interrupt signal", killed},
    {"terminated with signal 9 ", killed},
    {"terminated with signal 15 ", killed},
    {"can't be executed", killed},
    {"CPU time limit exceeded", killed},
    {"No space left on device", N_("the compiler found no space left on the cache's disk")},
    {"Disk quota exceeded", N_("the compiler met the quota of the cache's disk")},
    {"Resource temporarily unavailable", N_("the compiler could not start a process")},
};

// Whether a tool says this in its own name, as in "gcc: fatal error: ...". A line that starts with
// a place in a source, or that quotes one, does not count.
static bool tool_says(Slice printed, const char *mark) {
    while (printed.size) {
        Slice line = slice_cut(&printed, '\n');
        Slice speaker = slice_cut(&line, ':');
        bool is_tool = speaker.size && !slice_contains(speaker, " ") &&
                       !slice_contains(speaker, "(") && slice_starts_with(line, " ");
        if (is_tool && slice_contains(line, mark)) {
            return true;
        }
    }
    return false;
}

const char *machine_trouble(const LaunchReply *reply, Slice printed, int64_t output_limit) {
    int code = reply->code;
    if (reply->end == RUN_WALL_LIMIT) {
        return N_("the compiler waited too long, as on a very busy machine");
    }
    if (reply->end == RUN_SIGNALLED &&
        (code == SIGKILL || code == SIGTERM || code == SIGINT || code == SIGHUP)) {
        return killed;
    }
    if (reply->end != RUN_EXITED) {
        return NULL;
    }
    // Tools have too many ways to report a refused write, so no failure under this one is trusted.
    struct rlimit file_limit;
    if (getrlimit(RLIMIT_FSIZE, &file_limit) == 0 && file_limit.rlim_max < (rlim_t)output_limit) {
        return N_("the compiler failed under this shell's `ulimit -f`");
    }
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        if (tool_says(printed, reports[i].mark)) {
            return reports[i].reason;
        }
    }
    return NULL;
}

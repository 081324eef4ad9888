#include "cli/arguments/abbreviations.h"

#include "base/memory.h"
#include "base/slice.h"

#include <string.h>

#define EVERY "json help "
#define ENGINE EVERY "jobs isolation no-sandbox "
#define LIMITS ENGINE "time-limit memory-limit seed "
#define JUDGING LIMITS "io rerun "

// The first release's options. Nothing is ever added here.
static const struct {
    const char *command;
    const char *options;
} released[] = {
    {"bench", JUDGING "runs growth subtask scaling tests language html"},
    {"cache", EVERY},
    {"check", JUDGING "all tests sanitize update-digests verbose html"},
    {"doctor", EVERY "isolation no-sandbox"},
    {"export", LIMITS "to out force tests"},
    {"gen", ENGINE "out seed rerun"},
    {"grade", JUDGING "all csv xlsx html"},
    {"judge", JUDGING "all tests language sanitize verbose html"},
    {"new", EVERY},
    {"stress", JUDGING "against runs for out keep from gen subtask language sanitize"},
    {"validate", ENGINE "strict"},
};

static size_t shortest_prefix(Slice options, const char *option) {
    bool listed = false;
    size_t longest_shared = 0;
    while (options.size) {
        Slice other = slice_cut(&options, ' ');
        size_t shared = 0;
        while (shared < other.size && other.data[shared] == option[shared]) {
            shared++;
        }
        if (slice_equal(other, slice_of(option))) {
            listed = true;
        } else {
            longest_shared = MAX(longest_shared, shared);
        }
    }
    return listed ? longest_shared + 1 : 0;
}

size_t abbreviation_released(const char *command, const char *option) {
    for (size_t i = 0; i < COUNT_OF(released); i++) {
        if (strcmp(released[i].command, command) == 0) {
            return shortest_prefix(slice_of(released[i].options), option);
        }
    }
    return 0;
}

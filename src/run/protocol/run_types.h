// The few types that the supervisor, the sandbox and the callers of src/run all use.
#pragma once

// In the work folder of a run that keeps all of its standard error.
#define RUN_ERRORS_FILE "setjudge-errors"

#include "base/slice.h"

typedef enum { ISOLATION_AUTO, ISOLATION_NAMESPACES, ISOLATION_LANDLOCK, ISOLATION_NONE } Isolation;

// Whose program is run: a solution, or one of the problem's own, such as a checker.
// The two never share a sandbox, so a solution's output is still there while its
// checker runs.
typedef enum { ROLE_SOLUTION, ROLE_TOOL } RunRole;
enum { RUN_ROLE_COUNT = ROLE_TOOL + 1 };

// The most processes of a solution in one interaction. With the tool, they are its parties.
enum { RUN_PROCESS_LIMIT = 16, PARTY_LIMIT = RUN_PROCESS_LIMIT + 1 };

// How a run ended.
typedef enum {
    RUN_EXITED,    // `code` is the exit status
    RUN_SIGNALLED, // `code` is the signal
    RUN_CPU_LIMIT,
    RUN_WALL_LIMIT,
    RUN_MEMORY_LIMIT, // also when it ended by itself after passing the limit
    RUN_OUTPUT_LIMIT,
} RunEnd;

// A file in the work folder. The name may have one folder in it, as in "test/a.inp".
typedef struct {
    const char *name;
    Slice data;
} RunFile;

// "auto", "namespaces", "landlock" or "none".
static inline const char *isolation_name(Isolation isolation) {
    switch (isolation) {
    case ISOLATION_NAMESPACES:
        return "namespaces";
    case ISOLATION_LANDLOCK:
        return "landlock";
    case ISOLATION_NONE:
        return "none";
    case ISOLATION_AUTO:
        break;
    }
    return "auto";
}

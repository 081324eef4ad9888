// The verdicts, and sets of them.
#pragma once

#include <stdbool.h>

typedef enum {
    VERDICT_AC,  // accepted
    VERDICT_PC,  // partly correct
    VERDICT_WA,  // wrong answer
    VERDICT_TLE, // time limit exceeded
    VERDICT_MLE, // memory limit exceeded
    VERDICT_OLE, // output limit exceeded
    VERDICT_RE,  // runtime error
    VERDICT_CE,  // compile error
    VERDICT_SK,  // skipped, since the test could no longer change the score
    VERDICT_JE,  // judge error: never the solution's fault
    VERDICT_COUNT,
} Verdict;

typedef unsigned VerdictSet;

#define VERDICT_BIT(verdict) (1U << (verdict))

// Indexed by Verdict, and ended by a null.
extern const char *const verdict_names[];

static inline bool verdict_in(Verdict verdict, VerdictSet set) {
    return (set & VERDICT_BIT(verdict)) != 0;
}

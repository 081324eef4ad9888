// The verdicts, and sets of them.
#pragma once

#include <stdbool.h>

typedef enum {
    VERDICT_AC,
    VERDICT_PC,
    VERDICT_WA,
    VERDICT_TLE,
    VERDICT_MLE,
    VERDICT_OLE,
    VERDICT_RE,
    VERDICT_CE,
    VERDICT_SK,
    VERDICT_JE,
    VERDICT_COUNT,
} Verdict;

typedef unsigned VerdictSet;

#define VERDICT_BIT(verdict) (1U << (verdict))

// Indexed by Verdict, and ended by a null.
extern const char *const verdict_names[];

static inline bool verdict_in(Verdict verdict, VerdictSet set) {
    return (set & VERDICT_BIT(verdict)) != 0;
}

#include "problem/verdict.h"

#include "base/memory.h"

const char *const verdict_names[] = {
    [VERDICT_AC] = "AC",
    [VERDICT_PC] = "PC",
    [VERDICT_WA] = "WA",
    [VERDICT_TLE] = "TLE",
    [VERDICT_MLE] = "MLE",
    [VERDICT_OLE] = "OLE",
    [VERDICT_RE] = "RE",
    [VERDICT_CE] = "CE",
    [VERDICT_SK] = "SK",
    [VERDICT_JE] = "JE",
    NULL,
};
_Static_assert(COUNT_OF(verdict_names) == VERDICT_COUNT + 1, "every verdict needs a name");

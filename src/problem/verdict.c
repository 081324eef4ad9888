#include "problem/verdict.h"

#include <stddef.h>

const char *const verdict_names[] = {"AC", "PC", "WA", "TLE", "MLE", "OLE",
                                     "RE", "CE", "SK", "JE",  NULL};

// The result of one solution on one test.
#pragma once

#include "base/wire.h"
#include "problem/verdict.h"

typedef struct {
    Verdict verdict;
    Verdict untimed; // what it would be if time did not count; TLE only if the run was stopped
    double credit;   // from 0 to 1, also as if time did not count
    int64_t cpu_us;
    int64_t wall_us;
    int64_t memory_kib;
    const char *message; // or null
    const char *host;
    bool known;      // it has been run, recalled or ruled out
    bool stopped;    // at a time limit, so that its time is a lower bound
    bool borderline; // close enough to the limit that another run could fall on the other side
    bool alone;      // measured with the other workers idle
    bool foreign;    // measured on another model of CPU
    bool cached;
} Outcome;

// The share of the test's points that it earns.
double outcome_credit(const Outcome *outcome);
// Whether it is a result of the solution that earns nothing.
bool outcome_is_zero(const Outcome *outcome);
// Whether the program ran, so that there are figures.
bool outcome_has_figures(const Outcome *outcome);
void outcome_write(const Outcome *outcome, Buffer *out);
// `usual_host` is shared in place of a copy when it is the same.
bool outcome_read(Wire *wire, Arena *arena, const char *usual_host, Outcome *outcome);

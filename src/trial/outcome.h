// The result of one solution on one test.
#pragma once

#include "base/wire.h"
#include "problem/verdict.h"
#include "trial/excerpt.h"

typedef struct {
    Verdict verdict;
    Verdict untimed; // what it would be if time did not count; TLE only if the run was stopped
    double credit;   // as in Ruling, also as if time did not count
    int64_t cpu_us;
    int64_t wall_us;
    int64_t memory_kib;
    const char *message;      // or null
    const Excerpts *excerpts; // of a failed run on one of a judging's tests; else null
    const char *host;
    bool known;      // it has been run, found in the store or skipped
    bool stopped;    // at a time limit, so that its time is a lower bound
    bool borderline; // close enough to the limit that another run could fall on the other side
    bool alone;      // measured with the other workers idle
    bool foreign;    // measured on another model of CPU
    bool handed_in;  // the output was, or should have been, so no program ran
    bool cached;     // found in the store, and not run by this job
} Outcome;

// The start of an outcome for an output that is handed in.
Outcome outcome_handed_in(Verdict verdict, const char *message);
// The share of the test's points that it earns.
double outcome_credit(const Outcome *outcome);
// Whether the solution was judged and earns nothing. SK and JE do not count.
bool outcome_is_zero(const Outcome *outcome);
// Whether the program ran, so that it has a time and a memory figure.
bool outcome_has_figures(const Outcome *outcome);
// An outcome as bytes, for the store and for other machines.
void outcome_write(const Outcome *outcome, Buffer *out);
// False if the bytes make no sense. If the host is `usual_host`, the outcome points to that string,
// which saves a copy for each of millions of outcomes.
bool outcome_read(Wire *wire, Arena *arena, const char *usual_host, Outcome *outcome);

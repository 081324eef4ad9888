// Reads what a checker, interactor or manager has decided, in its protocol.
#pragma once

#include "problem/problem.h"
#include "run/runner.h"
#include "trial/outcome.h"

typedef struct {
    Verdict verdict;     // AC, PC, WA, or JE if the program broke its protocol
    double credit;       // from 0 to 1, or more under Checker's `score_ceiling`
    const char *message; // or null
    bool
        unreported; // a JE only because testlib cannot put this ruling in a report: ask without one
} Ruling;

// A checker, interactor or manager that has ended.
typedef struct {
    const char *role; // such as "checker", for messages
    Protocol protocol;
    const Checker *checker; // for the scale of its scores
    const RunRequest *request;
    const RunResult *result;
    Slice judged_output; // what a checker was given to judge; empty for an interactor
} CheckerRun;

// What the request collects from a testlib program, in this order.
enum { COLLECTED_REPORT, COLLECTED_OUTPUT };
// The files that the request must collect from a Kattis program. Ends with a null.
extern const char *const ruling_kattis_files[];

// Goes by the exit code and the protocol's own channel. A message may quote a solution's output, so
// it is never searched for a ruling.
Ruling ruling_read(Arena *arena, const CheckerRun *run);
// The JE for a program that crashed, was stopped or exited with a code that means nothing.
Ruling ruling_of_failure(Arena *arena, const CheckerRun *run);
// Gives the outcome the ruling's verdict, credit and message.
void ruling_apply(Ruling ruling, Outcome *outcome);

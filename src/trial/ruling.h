// Reads what a checker or an interactor has decided, in the protocol of testlib, Kattis or Themis.
#pragma once

#include "problem/problem.h"
#include "run/runner.h"
#include "trial/outcome.h"

typedef struct {
    Verdict verdict;     // AC, PC, WA, or JE if the program broke its protocol
    double credit;       // from 0 to 1
    const char *message; // or null
} Ruling;

// A checker or an interactor that has ended.
typedef struct {
    const char *role; // "checker" or "interactor", for messages
    Protocol protocol;
    double score_scale; // as in Checker
    const RunRequest *request;
    const RunResult *result;
} CheckerRun;

// The files that the request must collect from a Kattis program. Ends with a null.
extern const char *const ruling_kattis_files[];

Ruling ruling_read(Arena *arena, const CheckerRun *run);
// Gives the outcome the ruling's verdict, credit and message.
void ruling_apply(Ruling ruling, Outcome *outcome);

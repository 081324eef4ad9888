// Checker programs and interactors, in the protocols of testlib, Kattis and Themis.
#pragma once

#include "trial/trial.h"

typedef struct {
    Slice input;
    Slice answer;
    Slice output;
} Evidence;

typedef struct {
    Verdict verdict; // AC, PC, WA, or JE if the program broke its protocol
    double credit;
    const char *message; // in the arena given, or the worker's scratch arena; or null
} Ruling;

// Asks the trial's checker program about an output.
Ruling checker_run(Worker *worker, const Trial *trial, const Evidence *evidence);
// How to start the trial's interactor. What a testlib interactor writes is `collected[0]`.
RunRequest interactor_request(Arena *arena, const Trial *trial, const Evidence *evidence);
Ruling interactor_ruling(Arena *arena, const Trial *trial, const RunRequest *request,
                         const RunResult *result);

// What `harden` is asked, and what it found.
#pragma once

#include "judge/results.h"
#include "language/language.h"

// How many tests one run may add to a subtask.
enum { MOST_ADDED_TESTS = 40 };

typedef struct {
    const Problem *problem; // of a problem file
    const Languages *languages;
    const char *scratch; // an empty folder, for the new tests while they are judged
    uint64_t seed;
    int64_t time_limit_us; // of the search; 0 for none
    uint64_t round_limit;  // inputs to try; 0 for no limit
} HardenRequest;

typedef struct {
    const char *name;    // as the reports of a judging have it
    size_t made_for;     // a subtask, by index
    SubtaskSet subtasks; // that it counts in
    const char *reason;
    size_t bytes;
    const char *file; // relative to the problem file; null if the entry makes the input
    Slice text;       // of the file
    const char *keys; // of its entry in `tests`, all but `file`, in flow style
} AddedTest;

typedef struct {
    size_t line;
    const char *change;
} SurvivingMutant;

typedef struct {
    const SolutionResult *before;
    const SolutionResult *after;
    bool scores_too_much; // afterwards
} ScoreChange;

// The slowest input that was found for a solution that is meant to pass a subtask.
typedef struct {
    const Solution *solution;
    size_t subtask; // by index
    int64_t cpu_us;
    int64_t before_us; // on the slowest test that the subtask had
} SlowestRun;

// An input that puts the answers in doubt.
typedef struct {
    const Solution *solution; // that failed on it; null if there is no such input
    Slice input;
    Slice answer; // of the main solution; `data` is null if it gave none
} Dispute;

typedef struct {
    size_t rounds; // inputs tried
    int64_t search_us;
    size_t workers;
    bool ended_early; // since nothing new turned up

    AddedTest *added;
    size_t added_count;
    size_t replaced; // default tests that make room for them, under `test_count`

    size_t mutant_count;
    size_t killed_before;
    size_t killed_after;
    SurvivingMutant *survivors;
    size_t survivor_count;

    ScoreChange *scores; // per listed solution
    size_t score_count;
    SlowestRun *slowest;
    size_t slowest_count;
    Dispute dispute;
    Notes notes;
} HardenResult;

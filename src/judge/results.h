// The one record of a judging, which every report is made from.
#pragma once

#include "engine/blob.h"
#include "grammar/coverage.h"
#include "grammar/plan.h"
#include "judge/options.h"
#include "trial/draw.h"
#include "trial/outcome.h"
#include "trial/tool.h"

typedef struct {
    const char *name;
    const TestEntry *entry;
    const Recipe *recipe;
    size_t made_for; // the subtask that it was made for, from 1; or 0
    size_t number;   // among the tests of its entry, or of its default recipe, from 1
    uint64_t seed;
    bool is_made;
    DrawEnd drawn; // whether it had to depart from its recipe
    Blob input;
    Blob answer;
    bool has_answer;
    bool has_nul_bytes;         // in its input file or its answer file
    SubtaskSet members;         // the subtasks that it belongs to
    const Span *spans;          // under PURPOSE_CHECK: one per measure, for each member in turn
    const char *fault;          // why it is invalid, or null
    const char *shortfall;      // which size is less than its recipe asks, or null
    const Outcome *main_failed; // the main solution's run, if that gave no answer; or null
    const char *disagreement;   // between the main solution and its entry's answer; or null
} Test;

// A subtask's tests as a whole: how many there are, and which of its bounds they reach.
typedef struct {
    const BoundsCoverage *coverage; // measures an input; null without a grammar
    Region region;
    Plan plan; // empty without default tests. Once its pools are chosen from, it has none
    const Measure *measures;
    size_t measure_count;
    Span *seen;        // under PURPOSE_CHECK: the range of each measure over the tests
    size_t test_count; // of the tests that count in the subtask
} SubtaskTests;

// One solution on one subtask.
typedef struct {
    double score;
    bool score_known;     // false if a test that could not be judged bears on it
    Verdict verdict;      // of its first failing test, or AC; SK if none of its tests was judged
    size_t deciding_test; // that test, or SIZE_MAX
    // The test that set the score, or SIZE_MAX if none failed. Where the lowest result counts, it
    // is the first with that result: after PC on one test and WA on a later one, it is the later.
    size_t scoring_test;
    size_t passed;
    size_t run_count; // tests on which it ran
    int64_t min_cpu_us;
    int64_t max_cpu_us;
    int64_t max_memory_kib;
    bool stopped; // some run was, so `max_cpu_us` is only a lower bound
    bool borderline;
    bool unexpected; // under PURPOSE_CHECK: a finding about the solution points to this subtask
} SubtaskResult;

// The file that was handed in for one test of an output-only task.
typedef struct {
    const OutputFile *file; // null if there is none
    OutputMatchKind match;
    Blob blob;
    Outcome refusal; // `known` if there is nothing to check, as when the file is missing
} HandedOutput;

typedef struct {
    const Solution *solution;
    const HandedOutput *outputs; // per test, for a solution that is not a program; else null
    const Program *program;      // null if it did not compile
    const char *message;         // the compiler's words, or why the judge could not build it
    const char *windows_hint;    // about code that only works on Windows, or null
    Outcome *runs;               // per test
    Outcome *cross_check;        // of a naive solution: brief runs on the tests it skipped; or null
    SubtaskResult *subtasks;
    double score;
    bool score_known;
    bool met; // it did what is expected
    Verdict verdict;
    size_t deciding_test; // the first that is neither AC nor SK, or SIZE_MAX
    Expectation expected; // what the problem file states, and what its role implies
} SolutionResult;

typedef struct {
    const Problem *problem;
    Purpose purpose;
    Limits limits; // in force: the problem's, with the time limit found if it left that open
    double speed;  // see JudgeOptions, but never 0. Unless it is 1, times and scores are estimates
    int plan;      // the version of the default plan that is in force
    Toolbox toolbox;
    bool wants_main;                  // some answers have to be written by the main solution
    const Program *main;              // null unless it is wanted and compiles
    const HandedOutput *main_outputs; // per test, if the main solution is not a program
    Test *tests;                      // the valid ones
    SubtaskSet *counted_in;           // per test
    size_t test_count;
    SubtaskTests *subtasks;
    SolutionResult *solutions;
    size_t solution_count;
    // The solutions whose times set a limit that the package leaves open. They are not scored.
    SolutionResult *limit_setters;
    size_t limit_setter_count;
    Notes notes;
} ProblemResult;

// Of the runs that were executed, never of stored ones.
typedef struct {
    int64_t runs;
    int64_t wall_us;
    double runs_per_second;
    double mb_per_second;
    size_t workers;
    double core_use; // from 0 to 1
} Throughput;

typedef struct {
    const char *name; // of the contest that the problems make up, or null
    ProblemResult *problems;
    size_t problem_count;
    const char **left_out; // the names of its other problems, whose errors are in `notes`
    size_t left_out_count;
    Throughput throughput;
    size_t stored_runs;
    int64_t total_us; // with building and generating
    const char *machine;
    const char *machine_in_english; // for files that are read again
    const char *isolation;
    Notes notes; // about no one problem
} Results;

// How many of the valid tests each subtask has, where a test is counted once: for the subtask that
// it was made for, or else for the first that it belongs to.
size_t *tests_per_subtask(Arena *arena, const ProblemResult *judged);
// Whether one of the first `count` tests, other than a sample, has the same input.
bool test_repeats_earlier(const ProblemResult *judged, size_t count, const Test *test);
// Whether it has outcomes: it compiled, or it is outputs.
bool solution_was_judged(const SolutionResult *result);
// The exit code that the results call for.
Fault results_fault(const Results *results);
// Whether the checker or interactor gives partial credit: the problem says so, or one of the
// solutions that were judged got some.
bool results_partial_credit(const ProblemResult *judged);
// The exit code that one problem calls for.
Fault results_problem_fault(const ProblemResult *judged);
// A solution's run on a test; where it skipped the test, its cross-check, if it has those.
const Outcome *solution_run(const SolutionResult *result, size_t test);
// "WA on test big-01: line 3: expected ...", in the reader's language.
const char *run_describe(Arena *arena, const Test *test, const Outcome *run);
// A solution's file name, or its whole path if another has that file name too.
const char *solution_short_name(const ProblemResult *judged, const SolutionResult *result);

// Careful timing of a problem that has been judged: repeats on one core, growth with size, and
// scaling with workers.
#pragma once

#include "judge/judge.h"
#include "judge/time_limit_range.h"
#include "timing/statistics.h"

// A solution's slowest test in one subtask.
typedef struct {
    const Test *test; // null if none of the subtask's tests was run
    Summary cpu_us;
    size_t repeats;
    bool stopped; // so that the time is a lower bound, and was not measured again
    int64_t memory_kib;
    double mb_per_second; // of input
} SubtaskTiming;

// A solution's time at one size. The sizes form a ladder, each rung twice the one before.
typedef struct {
    double size;
    double cpu_us;
    bool stopped;
} Rung;

// How a solution's time grows with the size of the input.
typedef struct {
    Rung *rungs;
    size_t rung_count;
    double failing_size; // at which it crashed or ran out of memory, or 0
    bool fitted;         // false if fewer than two sizes finished, or if `below_noise`
    bool below_noise;    // fewer than two of its times stand out from the time to start
    double exponent;     // 2 for a time that grows as the square of the size
    double largest_size; // estimated to fit the limit; 0 if the time hardly grows
} Growth;

// Below this speed, which is on the scale of `--speed`, a solution would score only this.
typedef struct {
    double speed;
    double score;
} ScoreDrop;

typedef struct {
    SubtaskTiming *subtasks;
    double *medians_us; // per test; 0 for one that was not repeated
    ScoreDrop *drops;   // the highest speed first
    size_t drop_count;
    bool only_wrong; // it is listed only for its wrong answers, so tables and charts fold it away
    Growth growth;   // on random inputs
    Growth worst_growth;     // on the recipe of its slowest input
    const char *worst_entry; // that recipe, as an entry of `tests`; null if there is none
} SolutionTiming;

typedef struct {
    size_t workers;
    double runs_per_second;
    double efficiency; // 1 if that is `workers` times what one worker does alone
    double inflation;  // a run's CPU time, over what it is with one worker
} ScalingStep;

typedef struct {
    Results results; // of one problem; its subtasks' worst times are replaced by the medians
    SolutionTiming *solutions;
    size_t repeats;
    TimeLimitRange limit_range;
    const char *advice;
    const char *size_name;   // such as "n"; null if growth was not measured
    const char *other_sizes; // that grow in proportion to it, or ""
    double size_bound;       // the largest that `size_name` may be
    ScalingStep *scaling;
    size_t scaling_count;
    const SolutionResult *scaled; // the solution that scaling was measured with
} Timing;

typedef struct {
    size_t subtask; // from 1, to keep the inputs within its facts; or 0
    uint64_t seed;
    int64_t worst_search_us; // for each solution's slowest input; 0 to time only random inputs
} GrowthOptions;

// Each takes a Timing whose `results` are filled in. timing_repeat must come first.

// Repeats each solution's slowest tests, interleaved, on one worker, and advises a time limit.
bool timing_repeat(Engine *engine, Arena *arena, size_t repeats, Timing *timing, Error *error);
// Works out the speeds at which each solution's score would drop.
void timing_find_drops(Arena *arena, Timing *timing);
// Sets `only_wrong`, unless that would be true of every solution.
void timing_mark_only_wrong(Timing *timing);
// Times a ladder of sizes.
bool timing_growth(Engine *engine, Arena *arena, GrowthOptions options, Timing *timing,
                   Error *error);
// Measures throughput on 1, 2, 4 and so on up to all workers.
bool timing_scaling(Engine *engine, Arena *arena, Timing *timing, Error *error);

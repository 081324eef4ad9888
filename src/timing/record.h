// What `bench --save` keeps of a Timing: enough to set it against another, without the problem.
#pragma once

#include "timing/timing.h"

// A solution's slowest test in one subtask.
typedef struct {
    const char *test; // its name; null if none of the subtask's tests was run
    Verdict verdict;  // on the subtask
    Summary cpu_us;
    bool stopped; // so that the time is a lower bound
} RecordedTime;

typedef struct {
    const char *file;
    const char *source;  // a digest of its text and language, which is the same on any machine
    bool only_wrong;     // see SolutionTiming
    RecordedTime *times; // per subtask
} RecordedSolution;

typedef struct {
    const char *problem;
    const char *machine;
    const char *date; // such as "2025-03-01 14:05 UTC"
    size_t repeats;
    const char **tests; // per subtask, a digest of its inputs
    size_t subtask_count;
    RecordedSolution *solutions;
    size_t solution_count;
} TimingRecord;

// Fails if a source can no longer be read.
bool timing_record(Arena *arena, const Timing *timing, TimingRecord *record, Error *error);

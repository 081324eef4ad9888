// Sets new timings against saved ones: of an earlier run, or of another machine.
#pragma once

#include "timing/record.h"

// A timing shorter than this is mostly the start of a process, and says little of a machine's
// speed.
enum { SHORTEST_FOR_SPEED = 5 * MILLISECOND };

// What can be said of a new time, beside the saved one.
typedef enum {
    CHANGE_UNCLEAR, // the intervals do not set the two apart
    CHANGE_FASTER,
    CHANGE_SLOWER,
    CHANGE_FEW_RUNS,    // too few for an interval of 95%
    CHANGE_OTHER_TESTS, // the subtask's inputs are not the same
    CHANGE_NOT_TIMED,   // one was not run, or both were stopped
} Change;

typedef struct {
    Change change;
    double ratio; // the new time over the saved one, a mere bound if one was stopped; or 0
} SubtaskContrast;

typedef struct {
    const RecordedSolution *saved;
    const RecordedSolution *now;
    bool same_source;
    SubtaskContrast *subtasks;
} SolutionContrast;

// How many times as fast as the new run's machine the saved one's is: the F of `--speed F`.
typedef struct {
    size_t timing_count; // that it rests on; with 0 it is unknown
    double factor;
    // The spread holds the ratio of each of those timings, and is at least as wide as the intervals
    // of a typical one allow.
    double low;
    double high;
} SpeedFactor;

typedef struct {
    const TimingRecord *saved;
    const TimingRecord *now;
    SolutionContrast *solutions; // those that both have
    size_t solution_count;
    SpeedFactor speed;
    Notes notes;
} Contrast;

// Compares two times of the same work.
Change contrast_times(const RecordedTime *saved, const RecordedTime *now);
// The two records have the same number of subtasks.
Contrast contrast_records(Arena *arena, const TimingRecord *saved, const TimingRecord *now);

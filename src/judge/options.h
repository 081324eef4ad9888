// What a judging is for, and how it is to be done.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { RECORDED_SEED = 1 }; // the default; a digests file records no tests of another seed

// The range of `speed` below.
#define LEAST_SPEED 0.001
#define MOST_SPEED 100.0

typedef enum {
    PURPOSE_CHECK, // compare the problem's own solutions with what is expected, and audit its tests
    PURPOSE_JUDGE, // anything less than full score is a finding
    PURPOSE_GRADE, // nothing is expected, and a source that cannot be read is a CE
    PURPOSE_BENCH, // scores are not findings
    PURPOSE_TESTS, // only the tests and their answers are wanted
} Purpose;

typedef struct {
    Purpose purpose;
    uint64_t seed;
    double speed; // judge as a machine this many times as fast would; 0 means 1
    bool all;     // also run the tests that can no longer change a score
    bool rerun;   // ignore stored results
    bool sanitize;
    bool update_digests;
} JudgeOptions;

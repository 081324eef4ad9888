#include "judge/stages/judging.h"

TestRef *judging_tests(const Judging *judging, size_t *count) {
    const Results *results = judging->results;
    *count = 0;
    for (size_t p = 0; p < results->problem_count; p++) {
        *count += results->problems[p].test_count;
    }
    TestRef *refs = ARENA_NEW(judging->arena, TestRef, *count);
    size_t next = 0;
    for (size_t p = 0; p < results->problem_count; p++) {
        ProblemResult *judged = &results->problems[p];
        for (size_t t = 0; t < judged->test_count; t++) {
            refs[next++] = (TestRef){judged, p, &judged->tests[t]};
        }
    }
    return refs;
}

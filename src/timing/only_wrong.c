// Which solutions are in a problem's list only for their wrong answers, so that their times are of
// no interest.
#include "timing/timing.h"

static bool is_expected_to_fail(const Problem *problem, const Expectation *expected) {
    bool fails = (expected->has_score && expected->high < problem_points(problem)) ||
                 (expected->required && !verdict_in(VERDICT_AC, expected->required));
    for (size_t s = 0; expected->by_subtask && s < problem->subtask_count; s++) {
        fails |= expected->by_subtask[s] && !verdict_in(VERDICT_AC, expected->by_subtask[s]);
    }
    return fails;
}

static bool is_expected_to_be_slow(const Problem *problem, const Expectation *expected) {
    VerdictSet named = expected->required;
    for (size_t s = 0; expected->by_subtask && s < problem->subtask_count; s++) {
        named |= expected->by_subtask[s];
    }
    return verdict_in(VERDICT_TLE, named);
}

// A low `score` may also stand for a slow solution, so its runs must show that it is a wrong one.
static bool is_seen_to_be_wrong(const ProblemResult *judged, const SolutionResult *result) {
    VerdictSet seen = 0;
    for (size_t t = 0; t < judged->test_count; t++) {
        seen |= VERDICT_BIT(result->runs[t].verdict);
    }
    VerdictSet wrong = VERDICT_BIT(VERDICT_WA) | VERDICT_BIT(VERDICT_PC) | VERDICT_BIT(VERDICT_RE) |
                       VERDICT_BIT(VERDICT_OLE);
    return (seen & wrong) && !verdict_in(VERDICT_TLE, seen);
}

static bool is_only_wrong(const ProblemResult *judged, const SolutionResult *result) {
    const Solution *solution = result->solution;
    return solution->role == SOLUTION_OTHER && !solution->sets_time_limit &&
           is_expected_to_fail(judged->problem, &solution->expected) &&
           !is_expected_to_be_slow(judged->problem, &solution->expected) &&
           is_seen_to_be_wrong(judged, result);
}

void timing_mark_only_wrong(Timing *timing) {
    const ProblemResult *judged = timing->results.problems;
    size_t count = 0;
    for (size_t i = 0; i < judged->solution_count; i++) {
        count += is_only_wrong(judged, &judged->solutions[i]);
    }
    for (size_t i = 0; i < judged->solution_count && count < judged->solution_count; i++) {
        timing->solutions[i].only_wrong = is_only_wrong(judged, &judged->solutions[i]);
    }
}

#include "search/harden/choice/goals.h"

bool test_stays(const ProblemResult *judged, const Test *test) {
    return !judged->problem->test_count || test->entry->kind != ENTRY_DEFAULT;
}

static VerdictSet stated_verdicts(const Solution *solution, size_t subtask) {
    return solution->expected.by_subtask ? solution->expected.by_subtask[subtask] : 0;
}

static bool must_pass(const Solution *solution, size_t subtask) {
    return stated_verdicts(solution, subtask) == VERDICT_BIT(VERDICT_AC);
}

static bool must_fail(const Solution *solution, size_t subtask) {
    VerdictSet stated = stated_verdicts(solution, subtask);
    return stated && !verdict_in(VERDICT_AC, stated);
}

static bool is_above(const Solution *solution, double score) {
    return solution->expected.has_score &&
           score > solution->expected.high + expectation_slack(&solution->expected);
}

static bool is_below(const Solution *solution, double score) {
    return solution->expected.has_score &&
           score < solution->expected.low - expectation_slack(&solution->expected);
}

bool solution_is_trusted(const Problem *problem, const Solution *solution) {
    bool passes_all = true;
    for (size_t s = 0; s < problem->subtask_count; s++) {
        passes_all &= must_pass(solution, s);
    }
    return passes_all || solution->role == SOLUTION_MAIN ||
           (solution->expected.has_score && solution->expected.low >= problem_points(problem));
}

bool solution_scores_too_much(const Problem *problem, const SolutionResult *result) {
    for (size_t s = 0; s < problem->subtask_count; s++) {
        if (must_fail(result->solution, s) && result->subtasks[s].verdict == VERDICT_AC) {
            return true;
        }
    }
    return is_above(result->solution, result->score);
}

bool solution_scores_too_little(const Problem *problem, const SolutionResult *result) {
    for (size_t s = 0; s < problem->subtask_count; s++) {
        Verdict verdict = result->subtasks[s].verdict;
        if (must_pass(result->solution, s) && verdict != VERDICT_AC && verdict != VERDICT_SK) {
            return true;
        }
    }
    return is_below(result->solution, result->score);
}

// A subtask whose points are shared among its tests, and in which it earns none. It stays so, as a
// new test that would give it points there is left out in the end.
static bool is_closed(const Problem *problem, const Goal *goal, size_t subtask) {
    return problem->subtasks[subtask].scoring == SCORING_TEST &&
           goal->result->subtasks[subtask].score == 0 && problem->subtasks[subtask].points > 0;
}

// With one more failed test in each of the subtasks `more`.
static double predicted_score(const Problem *problem, const Goal *goal, const size_t *totals,
                              const SubtaskSet *more) {
    double score = 0;
    for (size_t s = 0; s < problem->subtask_count; s++) {
        size_t extra = subtasks_have(more, s);
        size_t failed = goal->failed[s] + extra;
        size_t total = MAX(totals[s] + (problem->test_count ? 0 : extra), MAX(failed, 1));
        double share = problem->subtasks[s].scoring == SCORING_TEST
                           ? 1 - (double)failed / (double)total
                           : failed == 0;
        score += is_closed(problem, goal, s) ? 0 : problem->subtasks[s].points * share;
    }
    return score;
}

bool goal_needs(const Problem *problem, const Goal *goal, const size_t *totals, size_t subtask) {
    const Solution *solution = goal->result->solution;
    if (is_closed(problem, goal, subtask)) {
        return false;
    }
    if (must_fail(solution, subtask) && goal->failed[subtask] == 0) {
        return true;
    }
    bool can_lose =
        goal->failed[subtask] == 0 || (problem->subtasks[subtask].scoring == SCORING_TEST &&
                                       goal->failed[subtask] < totals[subtask]);
    return can_lose && !must_pass(solution, subtask) &&
           is_above(solution, predicted_score(problem, goal, totals, &(SubtaskSet){0}));
}

bool goal_is_hurt_by(const Problem *problem, const Goal *goal, const size_t *totals,
                     const SubtaskSet *counted_in) {
    const Solution *solution = goal->result->solution;
    for (size_t s = 0; s < problem->subtask_count; s++) {
        if (subtasks_have(counted_in, s) && must_pass(solution, s)) {
            return true;
        }
    }
    return is_below(solution, predicted_score(problem, goal, totals, counted_in));
}

bool goal_init(Arena *arena, const ProblemResult *judged, const SolutionResult *result,
               Goal *goal) {
    const Problem *problem = judged->problem;
    const Solution *solution = result->solution;
    *goal = (Goal){.result = result, .failed = ARENA_NEW(arena, size_t, problem->subtask_count)};
    size_t *totals = ARENA_NEW(arena, size_t, problem->subtask_count);
    for (size_t t = 0; t < judged->test_count; t++) {
        Verdict verdict = result->runs[t].verdict;
        bool fails =
            verdict != VERDICT_AC && verdict != VERDICT_SK && test_stays(judged, &judged->tests[t]);
        for (size_t s = 0; s < problem->subtask_count; s++) {
            totals[s] += subtasks_have(&judged->counted_in[t], s);
            goal->failed[s] += fails && subtasks_have(&judged->counted_in[t], s);
        }
    }
    for (size_t s = 0; s < problem->subtask_count; s++) {
        // Where points are shared among the tests, each new one that it passes raises its score.
        bool may_rise = problem->subtasks[s].scoring == SCORING_TEST &&
                        !is_closed(problem, goal, s) && result->subtasks[s].verdict != VERDICT_AC &&
                        is_above(solution, problem_points(problem));
        if (may_rise || goal_needs(problem, goal, totals, s)) {
            subtasks_add(&goal->wanted, s);
        }
    }
    return !subtasks_empty(&goal->wanted);
}

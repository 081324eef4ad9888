#include "judge/time_limit_range.h"

#include "base/path.h"
#include "base/translate.h"
#include "problem/units.h"

// A slow solution that scores more than it should is taken to be meant as too slow for a subtask
// only if it is this many times slower there than another that passes.
enum { PLAINLY_SLOWER = 3 };

static Intent stated_intent(const Expectation *expected, size_t subtask) {
    VerdictSet allowed = expected->by_subtask ? expected->by_subtask[subtask] : 0;
    if (verdict_in(VERDICT_TLE, allowed)) {
        return INTENT_TOO_SLOW;
    }
    return allowed == VERDICT_BIT(VERDICT_AC) ? INTENT_PASS : INTENT_NONE;
}

static bool is_plainly_slow(const ProblemResult *judged, const SolutionResult *result,
                            size_t subtask) {
    for (size_t i = 0; i < judged->solution_count; i++) {
        const SubtaskResult *other = &judged->solutions[i].subtasks[subtask];
        if (other->verdict == VERDICT_AC && (other->max_cpu_us + MILLISECOND) * PLAINLY_SLOWER <
                                                result->subtasks[subtask].max_cpu_us) {
            return true;
        }
    }
    return false;
}

// The most that a solution without `verdicts` is meant to score.
static double intended_score(const Problem *problem, const Solution *solution) {
    const Expectation *expected = &solution->expected;
    double full = problem_points(problem);
    double just_under_full = full * (1 - 1e-9);
    if (expected->has_score) {
        return expected->low < full ? MIN(expected->high, just_under_full) : full;
    }
    bool slow = solution->role == SOLUTION_NAIVE || verdict_in(VERDICT_TLE, expected->required);
    // With a single subtask, a naive solution may well be meant to pass it.
    bool must_lose_points = slow && (problem->subtask_count > 1 || expected->required);
    return must_lose_points ? just_under_full : full;
}

// Of the subtasks that are so far taken as meant to pass; SIZE_MAX if there is none.
static size_t slowest_passing_subtask(const Problem *problem, const SolutionResult *result,
                                      const Intent *intents) {
    size_t slowest = SIZE_MAX;
    for (size_t s = 0; s < problem->subtask_count; s++) {
        if (intents[s] != INTENT_PASS) {
            continue;
        }
        if (slowest == SIZE_MAX ||
            result->subtasks[s].max_cpu_us >= result->subtasks[slowest].max_cpu_us) {
            slowest = s;
        }
    }
    return slowest;
}

// A low `score` alone does not say that a solution is slow: it may be meant to get WA.
static bool is_known_to_be_slow(const ProblemResult *judged, const SolutionResult *result) {
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        if (result->subtasks[s].verdict == VERDICT_TLE) {
            return true;
        }
    }
    const Solution *solution = result->solution;
    return solution->role == SOLUTION_NAIVE || verdict_in(VERDICT_TLE, solution->expected.required);
}

// If a slow solution scores more than it should, it was meant to lose the subtasks where it is
// slowest.
static void mark_slowest_as_too_slow(const ProblemResult *judged, const SolutionResult *result,
                                     Intent *intents) {
    double intended = intended_score(judged->problem, result->solution);
    double score = result->score;
    while (score > intended) {
        size_t slowest = slowest_passing_subtask(judged->problem, result, intents);
        if (slowest == SIZE_MAX || !is_plainly_slow(judged, result, slowest)) {
            return;
        }
        intents[slowest] = INTENT_TOO_SLOW;
        score -= result->subtasks[slowest].score;
    }
}

const Intent *solution_intents(Arena *arena, const ProblemResult *judged,
                               const SolutionResult *result) {
    const Problem *problem = judged->problem;
    const Expectation *expected = &result->solution->expected;
    Intent *intents = ARENA_NEW(arena, Intent, problem->subtask_count);
    bool must_pass = result->solution->role == SOLUTION_MAIN || result->solution->sets_time_limit ||
                     (expected->has_score && expected->low >= problem_points(problem));
    bool has_expectation =
        expected->has_score || expected->required || result->solution->role != SOLUTION_OTHER;
    for (size_t s = 0; s < problem->subtask_count && result->program; s++) {
        Verdict verdict = result->subtasks[s].verdict;
        if (expected->by_subtask && expected->by_subtask[s]) {
            intents[s] = stated_intent(expected, s);
        } else if (must_pass || verdict == VERDICT_AC) {
            intents[s] = INTENT_PASS;
        } else if (has_expectation && verdict == VERDICT_TLE) {
            intents[s] = INTENT_TOO_SLOW;
        }
    }
    if (!expected->by_subtask && !must_pass && is_known_to_be_slow(judged, result)) {
        mark_slowest_as_too_slow(judged, result, intents);
    }
    return intents;
}

TimeLimitRange time_limit_range_find(Arena *arena, const ProblemResult *judged) {
    TimeLimitRange range = {0};
    for (size_t i = 0; i < judged->solution_count; i++) {
        const SolutionResult *result = &judged->solutions[i];
        const Intent *intents = solution_intents(arena, judged, result);
        for (size_t s = 0; s < judged->problem->subtask_count; s++) {
            const SubtaskResult *subtask = &result->subtasks[s];
            WorstTime worst = {result, s, subtask->max_cpu_us, subtask->stopped};
            if (subtask->verdict != VERDICT_AC && subtask->verdict != VERDICT_TLE) {
                continue;
            }
            if (intents[s] == INTENT_PASS && worst.cpu_us >= range.floor.cpu_us) {
                range.floor = worst;
            }
            if (intents[s] == INTENT_TOO_SLOW &&
                (!range.ceiling.solution || worst.cpu_us < range.ceiling.cpu_us)) {
                range.ceiling = worst;
            }
        }
    }
    return range;
}

// "slow.cpp takes 1.2 s on subtask 2".
static const char *describe(Arena *arena, WorstTime worst) {
    return arena_format(arena,
                        worst.stopped ? _("%s takes over %s on subtask %zu")
                                      : _("%s takes %s on subtask %zu"),
                        path_name(worst.solution->solution->name), figure_time(worst.cpu_us).text,
                        worst.subtask + 1);
}

const char *time_limit_range_advice(Arena *arena, TimeLimitRange range) {
    if (!range.floor.solution) {
        return _("No solution that is meant to pass was timed, so no limit can be advised.");
    }
    Figure safe_low = figure_time((int64_t)((double)range.floor.cpu_us * PASSING_MARGIN));
    Figure safe_high = figure_time((int64_t)((double)range.ceiling.cpu_us / FAILING_MARGIN));
    const char *floor = describe(arena, range.floor);
    if (!range.ceiling.solution) {
        return arena_format(arena,
                            _("Any limit from %s keeps the usual margin (%s, and no solution "
                              "is meant to be too slow)."),
                            safe_low.text, floor);
    }
    const char *ceiling = describe(arena, range.ceiling);
    if (range.floor.cpu_us >= range.ceiling.cpu_us || range.floor.stopped) {
        return arena_format(
            arena,
            _("No limit separates the slow from the rest: %s and is meant to pass, while %s and "
              "is meant to fail."),
            floor, ceiling);
    }
    const char *between = arena_format(
        arena, _("A limit between %s and %s separates the slow from the rest (%s; %s)"),
        figure_time(range.floor.cpu_us).text, figure_time(range.ceiling.cpu_us).text, floor,
        ceiling);
    if ((double)range.floor.cpu_us * PASSING_MARGIN * FAILING_MARGIN >
        (double)range.ceiling.cpu_us) {
        return arena_format(arena, _("%s, but none keeps the usual margins."), between);
    }
    return arena_format(arena, _("%s; from %s to %s keeps the usual margins."), between,
                        safe_low.text, safe_high.text);
}

#include "judge/time_limit_range.h"

#include "base/path.h"
#include "problem/units.h"

// Without a role or verdicts to say so, only a solution this much slower than the fastest is taken
// to be one that time, rather than a wrong answer, was meant to stop.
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
    double not_full = full * (1 - 1e-9);
    if (expected->has_score) {
        return expected->low < full ? MIN(expected->high, not_full) : full;
    }
    bool slow = solution->role == SOLUTION_NAIVE || verdict_in(VERDICT_TLE, expected->required);
    return slow && (problem->subtask_count > 1 || expected->required) ? not_full : full;
}

// A solution that scores more than is meant was meant to lose its slowest subtasks.
static void blame_slowest(const ProblemResult *judged, const SolutionResult *result,
                          Intent *intents) {
    const Problem *problem = judged->problem;
    for (double score = result->score; score > intended_score(problem, result->solution);) {
        size_t slowest = SIZE_MAX;
        for (size_t s = 0; s < problem->subtask_count; s++) {
            if (intents[s] == INTENT_PASS &&
                (slowest == SIZE_MAX ||
                 result->subtasks[s].max_cpu_us >= result->subtasks[slowest].max_cpu_us)) {
                slowest = s;
            }
        }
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
    bool listed = expected->has_score || expected->required || result->solution->role;
    for (size_t s = 0; s < problem->subtask_count && result->program; s++) {
        Verdict verdict = result->subtasks[s].verdict;
        if (expected->by_subtask && expected->by_subtask[s]) {
            intents[s] = stated_intent(expected, s);
        } else if (must_pass || verdict == VERDICT_AC) {
            intents[s] = INTENT_PASS;
        } else if (listed && verdict == VERDICT_TLE) {
            intents[s] = INTENT_TOO_SLOW;
        }
    }
    if (!expected->by_subtask && !must_pass) {
        blame_slowest(judged, result, intents);
    }
    return intents;
}

TimeLimitRange time_limit_range_find(Arena *arena, const ProblemResult *judged) {
    TimeLimitRange limit_range = {0};
    for (size_t i = 0; i < judged->solution_count; i++) {
        const SolutionResult *result = &judged->solutions[i];
        const Intent *intents = solution_intents(arena, judged, result);
        for (size_t s = 0; s < judged->problem->subtask_count; s++) {
            const SubtaskResult *subtask = &result->subtasks[s];
            WorstTime pace = {result, s, subtask->max_cpu_us, subtask->stopped};
            if (subtask->verdict != VERDICT_AC && subtask->verdict != VERDICT_TLE) {
                continue;
            }
            if (intents[s] == INTENT_PASS && pace.cpu_us >= limit_range.floor.cpu_us) {
                limit_range.floor = pace;
            }
            if (intents[s] == INTENT_TOO_SLOW &&
                (!limit_range.ceiling.solution || pace.cpu_us < limit_range.ceiling.cpu_us)) {
                limit_range.ceiling = pace;
            }
        }
    }
    return limit_range;
}

static const char *describe(Arena *arena, WorstTime pace) {
    return arena_format(arena, "%s takes %s%s on subtask %zu",
                        path_name(pace.solution->solution->name), pace.stopped ? "over " : "",
                        figure_time(pace.cpu_us).text, pace.subtask + 1);
}

const char *time_limit_range_advice(Arena *arena, TimeLimitRange limit_range) {
    if (!limit_range.floor.solution) {
        return "No solution that is meant to pass was timed, so no limit can be advised.";
    }
    Figure safe_low = figure_time((int64_t)((double)limit_range.floor.cpu_us * PASSING_MARGIN));
    Figure safe_high = figure_time((int64_t)((double)limit_range.ceiling.cpu_us / FAILING_MARGIN));
    const char *floor = describe(arena, limit_range.floor);
    if (!limit_range.ceiling.solution) {
        return arena_format(arena,
                            "Any limit from %s keeps the usual margin (%s, and no solution "
                            "is meant to be too slow).",
                            safe_low.text, floor);
    }
    const char *ceiling = describe(arena, limit_range.ceiling);
    if (limit_range.floor.cpu_us >= limit_range.ceiling.cpu_us || limit_range.floor.stopped) {
        return arena_format(
            arena,
            "No limit separates the slow from the rest: %s and is meant to pass, while %s and "
            "is meant to fail.",
            floor, ceiling);
    }
    const char *range =
        arena_format(arena, "A limit between %s and %s separates the slow from the rest (%s; %s)",
                     figure_time(limit_range.floor.cpu_us).text,
                     figure_time(limit_range.ceiling.cpu_us).text, floor, ceiling);
    if ((double)limit_range.floor.cpu_us * PASSING_MARGIN * FAILING_MARGIN >
        (double)limit_range.ceiling.cpu_us) {
        return arena_format(arena, "%s, but none keeps the usual margins.", range);
    }
    return arena_format(arena, "%s; from %s to %s keeps the usual margins.", range, safe_low.text,
                        safe_high.text);
}

#include "judge/stages/score.h"

#include <math.h>

static bool is_failure(const Outcome *run) {
    return run->verdict != VERDICT_AC && run->verdict != VERDICT_SK;
}

static void add_figures(SubtaskResult *result, const Outcome *run) {
    result->min_cpu_us = result->run_count ? MIN(result->min_cpu_us, run->cpu_us) : run->cpu_us;
    result->max_cpu_us = MAX(result->max_cpu_us, run->cpu_us);
    result->max_memory_kib = MAX(result->max_memory_kib, run->memory_kib);
    result->stopped |= run->stopped;
    result->borderline |= run->borderline;
    result->passed += run->verdict == VERDICT_AC;
    result->run_count++;
}

// A gate is a test outside the subtask that must earn something for the subtask to score at all.
static bool is_gate(const ProblemResult *judged, const Subtask *subtask, size_t test) {
    return (subtask->gated_by_samples && judged->tests[test].entry->sample) ||
           subtasks_overlap(&subtask->gates, &judged->counted_in[test]);
}

static void apply_gates(const ProblemResult *judged, const Outcome *runs, const Subtask *subtask,
                        SubtaskResult *result) {
    if (!subtask->gated_by_samples && subtasks_empty(&subtask->gates)) {
        return;
    }
    for (size_t t = 0; t < judged->test_count; t++) {
        if (!is_gate(judged, subtask, t)) {
            continue;
        }
        if (runs[t].verdict == VERDICT_JE) {
            result->score_known = false;
        } else if (outcome_is_zero(&runs[t])) {
            result->score = 0;
            result->score_known = true;
            result->verdict = runs[t].verdict;
            result->deciding_test = t;
            result->scoring_test = t;
            return;
        }
    }
}

// The most that a test of the subtask can earn; see `gates_cap_credit`.
static double credit_cap(const ProblemResult *judged, const Outcome *runs, const Subtask *subtask) {
    double cap = INFINITY;
    for (size_t t = 0; t < judged->test_count && judged->problem->rules.gates_cap_credit; t++) {
        if (runs[t].verdict == VERDICT_PC && is_gate(judged, subtask, t)) {
            cap = MIN(cap, outcome_credit(&runs[t]));
        }
    }
    return cap;
}

// The credits of a subtask's tests, added up in both of the ways that it may be scored.
typedef struct {
    double cap;
    double lowest;
    size_t lowest_test; // the first test with that credit, or SIZE_MAX if it is full
    long double weighted_sum;
    long double total_weight;
    bool incomplete; // some test could not be judged
} Credits;

static void add_credit(Credits *credits, const Test *tests, const Outcome *runs, size_t index) {
    const Test *test = &tests[index];
    const Outcome *run = &runs[index];
    credits->total_weight += test->entry->weight;
    if (run->verdict == VERDICT_JE || (run->verdict == VERDICT_SK && !test->has_answer)) {
        credits->incomplete = true;
    } else if (run->verdict != VERDICT_SK) {
        if (outcome_credit(run) < credits->lowest) {
            credits->lowest = outcome_credit(run);
            credits->lowest_test = index;
        }
        credits->weighted_sum +=
            (long double)test->entry->weight * MIN(outcome_credit(run), credits->cap);
    }
}

static SubtaskResult score_subtask(const ProblemResult *judged, const Outcome *runs, size_t index) {
    const Subtask *subtask = &judged->problem->subtasks[index];
    SubtaskResult result = {.verdict = VERDICT_SK, .deciding_test = SIZE_MAX};
    Credits credits = {
        .cap = credit_cap(judged, runs, subtask), .lowest = 1, .lowest_test = SIZE_MAX};
    for (size_t t = 0; t < judged->test_count; t++) {
        const Outcome *run = &runs[t];
        if (!subtasks_have(&judged->counted_in[t], index)) {
            continue;
        }
        add_credit(&credits, judged->tests, runs, t);
        if (run->verdict != VERDICT_SK && result.deciding_test == SIZE_MAX) {
            result.verdict = run->verdict;
            result.deciding_test = is_failure(run) ? t : SIZE_MAX;
        }
        if (outcome_has_figures(run)) {
            add_figures(&result, run);
        }
    }
    double share = 0;
    result.scoring_test = result.deciding_test;
    switch (subtask->scoring) {
    case SCORING_SUBTASK:
        share = MIN(credits.lowest, credits.cap);
        result.score_known = !credits.incomplete || credits.lowest == 0;
        if (result.score_known) {
            result.scoring_test = credits.lowest_test;
        }
        break;
    case SCORING_TEST:
        if (credits.total_weight > 0) {
            share = (double)(credits.weighted_sum / credits.total_weight);
        }
        result.score_known = !credits.incomplete;
        break;
    }
    result.score = judged->subtasks[index].test_count ? subtask->points * share : 0;
    apply_gates(judged, runs, subtask, &result);
    return result;
}

void score_solution(Arena *arena, const ProblemResult *judged, SolutionResult *result) {
    size_t count = judged->problem->subtask_count;
    result->subtasks = ARENA_NEW(arena, SubtaskResult, count);
    result->score_known = true;
    result->deciding_test = SIZE_MAX;
    for (size_t s = 0; s < count; s++) {
        SubtaskResult *subtask = &result->subtasks[s];
        if (solution_was_judged(result)) {
            *subtask = score_subtask(judged, result->runs, s);
        } else {
            // A CE scores 0. If the judge could not build it, its score is unknown.
            *subtask = (SubtaskResult){.verdict = result->verdict,
                                       .score_known = result->verdict == VERDICT_CE,
                                       .deciding_test = SIZE_MAX,
                                       .scoring_test = SIZE_MAX};
        }
        result->score += subtask->score;
        result->score_known &= subtask->score_known;
        subtask->score = points_round(subtask->score);
    }
    result->score = points_round(result->score);
    for (size_t t = 0; t < judged->test_count; t++) {
        if (is_failure(&result->runs[t])) {
            result->verdict = result->runs[t].verdict;
            result->deciding_test = t;
            break;
        }
    }
}

// From a solution's runs to its scores.
#include "judge/stages.h"

static bool is_failure(const Outcome *run) {
    return run->verdict != VERDICT_AC && run->verdict != VERDICT_SK;
}

static void add_figures(SubtaskResult *result, const Outcome *run) {
    result->max_cpu_us = MAX(result->max_cpu_us, run->cpu_us);
    result->min_cpu_us = result->run_count++ ? MIN(result->min_cpu_us, run->cpu_us) : run->cpu_us;
    result->max_memory_kib = MAX(result->max_memory_kib, run->memory_kib);
    result->stopped |= run->stopped;
    result->borderline |= run->borderline;
    result->passed += run->verdict == VERDICT_AC;
}

static void apply_gates(const ProblemResult *judged, const Outcome *runs, const Subtask *subtask,
                        SubtaskResult *result) {
    bool gated = subtask->gated_by_samples || !subtasks_empty(&subtask->gates);
    for (size_t t = 0; gated && t < judged->test_count; t++) {
        if (!(subtask->gated_by_samples && judged->tests[t].entry->sample) &&
            !subtasks_overlap(&subtask->gates, &judged->counted_in[t])) {
            continue;
        }
        result->score_known &= runs[t].verdict != VERDICT_JE;
        if (outcome_is_zero(&runs[t])) {
            result->score = 0;
            result->score_known = true;
            result->verdict = runs[t].verdict;
            result->deciding_test = t;
            return;
        }
    }
}

static SubtaskResult score_subtask(const ProblemResult *judged, const Outcome *runs, size_t index) {
    const Subtask *subtask = &judged->problem->subtasks[index];
    SubtaskResult result = {.verdict = VERDICT_SK, .deciding_test = SIZE_MAX};
    double lowest = 1;
    long double earned = 0;
    long double weight = 0;
    bool unjudged = false;
    for (size_t t = 0; t < judged->test_count; t++) {
        const Outcome *run = &runs[t];
        if (!subtasks_have(&judged->counted_in[t], index)) {
            continue;
        }
        weight += judged->tests[t].entry->weight;
        if (run->verdict == VERDICT_JE ||
            (run->verdict == VERDICT_SK && !judged->tests[t].has_answer)) {
            unjudged = true;
        } else if (run->verdict != VERDICT_SK) {
            lowest = MIN(lowest, outcome_credit(run));
            earned += (long double)judged->tests[t].entry->weight * outcome_credit(run);
        }
        if (run->verdict != VERDICT_SK && result.deciding_test == SIZE_MAX) {
            result.verdict = run->verdict;
            result.deciding_test = is_failure(run) ? t : SIZE_MAX;
        }
        if (outcome_has_figures(run)) {
            add_figures(&result, run);
        }
    }
    bool all_or_nothing = subtask->scoring == SCORING_SUBTASK;
    double share = all_or_nothing ? lowest : weight > 0 ? (double)(earned / weight) : 0;
    result.score = judged->subtasks[index].test_count ? subtask->points * share : 0;
    result.score_known = !unjudged || (all_or_nothing && lowest == 0);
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
        *subtask = result->program ? score_subtask(judged, result->runs, s)
                                   : (SubtaskResult){.verdict = result->verdict,
                                                     .score_known = result->verdict == VERDICT_CE,
                                                     .deciding_test = SIZE_MAX};
        result->score += subtask->score;
        result->score_known &= subtask->score_known;
        subtask->score = points_round(subtask->score);
    }
    result->score = points_round(result->score);
    for (size_t t = 0; t < judged->test_count && result->deciding_test == SIZE_MAX; t++) {
        if (is_failure(&result->runs[t])) {
            result->verdict = result->runs[t].verdict;
            result->deciding_test = t;
        }
    }
}

// Looks at how the points fall on the tests: whether each subtask has its share of `test_count`,
// and what a program earns that always prints the same.
#include "base/translate.h"
#include "judge/audit/audit.h"
#include "problem/units.h"

#include <math.h>
#include <stdlib.h>

enum {
    LEAST_SAME_ANSWERS = 3, // fewer tests than this may share an answer by chance
    WARNED_PERCENT = 15,    // of the points
    SHOWN_ANSWER = 40,
};

void audit_test_count(Arena *arena, ProblemResult *judged) {
    const Problem *problem = judged->problem;
    if (!problem->test_count) {
        return;
    }
    const size_t *counts = tests_per_subtask(arena, judged);
    size_t total = 0;
    for (size_t s = 0; s < problem->subtask_count; s++) {
        total += counts[s];
    }
    if (total != problem->test_count) {
        notes_add(arena, &judged->notes, NOTE_WARNING, "test_count_missed",
                  total < problem->test_count
                      ? ngettext_("`test_count` is %zu, but the subtasks have %zu test; only "
                                  "`default` fills up to it",
                                  "`test_count` is %zu, but the subtasks have %zu tests; only "
                                  "`default` fills up to it",
                                  total)
                      : _("`test_count` is %zu, but the subtasks have %zu tests"),
                  problem->test_count, total);
        return;
    }
    for (size_t s = 0; s < problem->subtask_count && problem->scoring == SCORING_TEST; s++) {
        double share = problem_test_share(problem, s);
        if (fabs(share - (double)counts[s]) > 1e-6) {
            notes_add(
                arena, &judged->notes, NOTE_WARNING, "test_count_missed",
                _("subtask %zu has %zu of the %zu tests, but its points make its share %s, so "
                  "not every test is worth the same"),
                s + 1, counts[s], total, figure_points(share).text);
        }
    }
}

static int compare_answers(const void *a, const void *b) {
    return digest_compare((*(const Test *const *)a)->answer.digest,
                          (*(const Test *const *)b)->answer.digest);
}

// For each subtask, the number and the weight of those of the tests that count in it.
typedef struct {
    size_t count;
    double weight;
} Portion;

static void find_portions(const ProblemResult *judged, const Test *const *tests, size_t count,
                          Portion *portions) {
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        portions[s] = (Portion){0};
        for (size_t t = 0; t < count; t++) {
            if (subtasks_have(&judged->counted_in[tests[t] - judged->tests], s)) {
                portions[s].count++;
                portions[s].weight += tests[t]->entry->weight;
            }
        }
    }
}

// A subtask behind a gate is left out, since other tests decide whether it scores.
static double score_portions(const Problem *problem, const Portion *passed, const Portion *all) {
    double score = 0;
    for (size_t s = 0; s < problem->subtask_count; s++) {
        const Subtask *subtask = &problem->subtasks[s];
        if (passed[s].count == 0 || subtask->gated_by_samples || !subtasks_empty(&subtask->gates)) {
            continue;
        }
        if (passed[s].count == all[s].count) {
            score += subtask->points;
        } else if (subtask->scoring == SCORING_TEST && all[s].weight > 0) {
            score += subtask->points * passed[s].weight / all[s].weight;
        }
    }
    return points_round(score);
}

void audit_constant_output(Arena *arena, ProblemResult *judged) {
    const Problem *problem = judged->problem;
    const Test **tests = ARENA_NEW(arena, const Test *, judged->test_count);
    size_t count = 0;
    for (size_t t = 0; t < judged->test_count; t++) {
        if (!judged->tests[t].has_answer) {
            return;
        }
        if (!judged->tests[t].entry->sample) {
            tests[count++] = &judged->tests[t];
        }
    }
    qsort(tests, count, sizeof *tests, compare_answers);
    Portion all[SUBTASK_LIMIT];
    Portion passed[SUBTASK_LIMIT];
    find_portions(judged, tests, count, all);
    const Test *best = NULL;
    size_t best_count = 0;
    double best_score = problem_points(problem) * WARNED_PERCENT / 100;
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && compare_answers(&tests[start], &tests[end]) == 0) {
            end++;
        }
        find_portions(judged, tests + start, end - start, passed);
        double score = score_portions(problem, passed, all);
        if (end - start >= LEAST_SAME_ANSWERS && score > best_score) {
            best = tests[start];
            best_count = end - start;
            best_score = score;
        }
    }
    if (!best) {
        return;
    }
    Slice text =
        slice_trim((Slice){best->answer.bytes, best->answer.bytes ? best->answer.size : 0});
    bool is_short = text.size > 0 && text.size <= SHOWN_ANSWER && !slice_contains(text, "\n");
    notes_add(
        arena, &judged->notes, NOTE_WARNING, "constant_output",
        is_short
            ? _("always printing `%s` scores %s of %s, as it is the answer of %zu of the %zu tests")
            : _("always printing the answer of test %s scores %s of %s, as it is the answer of %zu "
                "of the %zu tests"),
        is_short ? arena_copy(arena, text) : best->name, figure_points(best_score).text,
        figure_points(problem_points(problem)).text, best_count, count);
}

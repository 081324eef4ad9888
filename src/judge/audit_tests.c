// Looks for weaknesses in a problem's tests.
#include "base/text.h"
#include "judge/stages.h"
#include "problem/units.h"

#include <stdlib.h>

enum { SHOWN_NAMES = 4, ENOUGH_TO_TELL = 3 };

typedef struct {
    Buffer text;
    size_t count;
} Names;

static void names_add(Names *names, const char *name, const char *twin) {
    if (names->count++ < SHOWN_NAMES) {
        buffer_format(&names->text, "%s%s%s%s", names->count > 1 ? ", " : "", name,
                      twin ? " = " : "", twin ? twin : "");
    }
}

static void names_warn(Arena *arena, ProblemResult *judged, Names *names, const char *code,
                       const char *what) {
    if (names->count > SHOWN_NAMES) {
        buffer_format(&names->text, " and %zu more", names->count - SHOWN_NAMES);
    }
    if (names->count) {
        notes_add(arena, &judged->notes, NOTE_WARNING, code, "%s: %s", what,
                  buffer_string(&names->text));
    }
    buffer_free(&names->text);
}

static void note_oddities(Arena *arena, ProblemResult *judged, Purpose purpose) {
    Names empty = {0};
    Names homeless = {0};
    for (size_t t = 0; t < judged->test_count; t++) {
        const Test *test = &judged->tests[t];
        if (test->has_answer && test->answer.size == 0 && !judged->problem->interactor.path) {
            names_add(&empty, test->name, NULL);
        }
        if (!test->entry->sample && subtasks_empty(&test->members)) {
            names_add(&homeless, test->name, NULL);
        }
    }
    names_warn(arena, judged, &empty, "empty_answer", "the answer is empty, so check the data of");
    names_warn(arena, judged, &homeless, "test_in_no_subtask",
               "these tests belong to no subtask, and earn nothing");
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        if (judged->subtasks[s].test_count == 0) {
            notes_add(arena, &judged->notes, purpose == PURPOSE_CHECK ? NOTE_FINDING : NOTE_WARNING,
                      "empty_subtask", "subtask %zu has no tests, so it scores 0", s + 1);
        }
    }
}

static void merge_spans(Arena *arena, ProblemResult *judged) {
    size_t subtask_count = judged->problem->subtask_count;
    for (size_t s = 0; s < subtask_count; s++) {
        SubtaskTests *subtask = &judged->subtasks[s];
        subtask->seen = ARENA_NEW(arena, Span, subtask->measure_count);
        for (size_t m = 0; m < subtask->measure_count; m++) {
            subtask->seen[m] = (Span){INT64_MAX, INT64_MIN};
        }
    }
    for (size_t t = 0; t < judged->test_count; t++) {
        const Span *span = judged->tests[t].spans;
        for (size_t s = 0; s < subtask_count; s++) {
            SubtaskTests *subtask = &judged->subtasks[s];
            size_t count = subtasks_have(&judged->tests[t].members, s) ? subtask->measure_count : 0;
            for (Span *seen = subtask->seen; count--; seen++, span++) {
                if (span->low <= span->high) {
                    *seen = (Span){MIN(seen->low, span->low), MAX(seen->high, span->high)};
                }
            }
        }
    }
}

static void note_bounds(Arena *arena, ProblemResult *judged, size_t index) {
    const SubtaskTests *subtask = &judged->subtasks[index];
    for (size_t m = 0; m < subtask->measure_count; m++) {
        const Measure *measure = &subtask->measures[m];
        Span seen = subtask->seen[m];
        bool low = measure->wants_low && seen.low > measure->allowed.low;
        bool high = measure->wants_high && seen.high < measure->allowed.high;
        if (seen.low > seen.high && (low || high)) {
            notes_add(arena, &judged->notes, NOTE_WARNING, "bound_not_reached",
                      "subtask %zu: %s is in none of its tests", index + 1, measure->name);
        } else if (low || high) {
            notes_add(arena, &judged->notes, NOTE_WARNING, "bound_not_reached",
                      "subtask %zu: %s never reaches %s%s%s; its tests have it from %s to %s",
                      index + 1, measure->name,
                      low ? figure_fixed(measure->allowed.low, measure->decimals).text : "",
                      low && high ? " or " : "",
                      high ? figure_fixed(measure->allowed.high, measure->decimals).text : "",
                      figure_fixed(seen.low, measure->decimals).text,
                      figure_fixed(seen.high, measure->decimals).text);
        }
    }
}

static int compare_inputs(const void *a, const void *b) {
    const Test *x = *(const Test *const *)a;
    const Test *y = *(const Test *const *)b;
    int order = digest_compare(x->input.digest, y->input.digest);
    return order ? order : x < y ? -1 : 1;
}

// Packages repeat a test in each group that it belongs to, so twins must share a subtask.
static void note_duplicates(Arena *arena, ProblemResult *judged) {
    const Test **sorted = ARENA_NEW(arena, const Test *, judged->test_count);
    for (size_t t = 0; t < judged->test_count; t++) {
        sorted[t] = &judged->tests[t];
    }
    qsort(sorted, judged->test_count, sizeof *sorted, compare_inputs);
    Names twins = {0};
    for (size_t t = 1; t < judged->test_count; t++) {
        if (digest_equal(sorted[t - 1]->input.digest, sorted[t]->input.digest) &&
            subtasks_overlap(&sorted[t - 1]->members, &sorted[t]->members)) {
            names_add(&twins, sorted[t]->name, sorted[t - 1]->name);
        }
    }
    names_warn(arena, judged, &twins, "duplicate_test", "tests with the same input");
}

static bool have_same_tests(const ProblemResult *judged, size_t a, size_t b) {
    for (size_t t = 0; t < judged->test_count; t++) {
        const SubtaskSet *members = &judged->tests[t].members;
        if (subtasks_have(members, a) != subtasks_have(members, b)) {
            return false;
        }
    }
    return true;
}

// A stricter subtask's tests all count in this one too, so if this one's all fit the stricter one,
// the two have the same tests. Of such a pair, the later is taken to be the looser.
static void note_stricter(Arena *arena, ProblemResult *judged, size_t index) {
    const Problem *problem = judged->problem;
    for (size_t other = 0; other < problem->subtask_count; other++) {
        if (problem->subtasks[other].facts && (other < index || !problem->subtasks[index].facts) &&
            have_same_tests(judged, index, other)) {
            notes_add(arena, &judged->notes, NOTE_WARNING, "subtask_fits_stricter",
                      "every test of subtask %zu also fits subtask %zu, so a solution to that one "
                      "earns both",
                      index + 1, other + 1);
            return;
        }
    }
}

static void note_same_answers(Arena *arena, ProblemResult *judged, size_t index) {
    const Test *first = NULL;
    size_t count = 0;
    for (size_t t = 0; t < judged->test_count; t++) {
        const Test *test = &judged->tests[t];
        if (!subtasks_have(&judged->counted_in[t], index)) {
            continue;
        }
        first = first ? first : test;
        if (!test->has_answer || !digest_equal(test->answer.digest, first->answer.digest)) {
            return;
        }
        count++;
    }
    if (count >= ENOUGH_TO_TELL && !judged->problem->interactor.path) {
        notes_add(arena, &judged->notes, NOTE_WARNING, "same_answers",
                  "all %zu tests of subtask %zu have the same answer, so printing it earns the "
                  "points",
                  count, index + 1);
    }
}

void audit_tests(Arena *arena, ProblemResult *judged, Purpose purpose) {
    note_oddities(arena, judged, purpose);
    if (purpose != PURPOSE_CHECK) {
        return;
    }
    merge_spans(arena, judged);
    note_duplicates(arena, judged);
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        if (judged->subtasks[s].test_count > 0) {
            note_bounds(arena, judged, s);
            note_stricter(arena, judged, s);
            note_same_answers(arena, judged, s);
        }
    }
}

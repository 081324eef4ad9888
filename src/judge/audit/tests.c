// Looks for weaknesses in a problem's tests.
#include "base/translate.h"
#include "judge/audit/audit.h"
#include "problem/units.h"
#include "trial/tasks/task_type.h"

#include <stdlib.h>

enum {
    SHOWN_NAMES = 4,
    SUSPICIOUS_SAME_ANSWERS = 3, // fewer tests than this may share an answer by chance
};

// The tests that one warning is about. Only the first few are named.
typedef struct {
    const char *text;
    size_t count;
} NameList;

// `same_as`, if not null, is shown as in "big-02 = big-01".
static void add_name(Arena *arena, NameList *names, const char *name, const char *same_as) {
    names->count++;
    if (names->count > SHOWN_NAMES) {
        return;
    }
    if (same_as) {
        name = arena_format(arena, "%s = %s", name, same_as);
    }
    names->text = names->text ? arena_format(arena, "%s, %s", names->text, name) : name;
}

// "a, b, c, d and 3 more".
static const char *list_names(Arena *arena, NameList names) {
    if (names.count <= SHOWN_NAMES) {
        return names.text;
    }
    return arena_format(arena, _("%s and %zu more"), names.text, names.count - SHOWN_NAMES);
}

static void note_empty_answers(Arena *arena, ProblemResult *judged) {
    NameList names = {0};
    for (size_t t = 0; t < judged->test_count; t++) {
        const Test *test = &judged->tests[t];
        if (test->has_answer && test->answer.size == 0) {
            add_name(arena, &names, test->name, NULL);
        }
    }
    if (names.count) {
        notes_add(arena, &judged->notes, NOTE_WARNING, "empty_answer",
                  _("the answer is empty, so check the data of: %s"), list_names(arena, names));
    }
}

static void note_nul_bytes(Arena *arena, ProblemResult *judged) {
    NameList names = {0};
    for (size_t t = 0; t < judged->test_count; t++) {
        if (judged->tests[t].has_nul_bytes) {
            add_name(arena, &names, judged->tests[t].name, NULL);
        }
    }
    if (names.count) {
        notes_add(
            arena, &judged->notes, NOTE_WARNING, "nul_bytes",
            _("the input or answer holds NUL bytes, as UTF-16 without a byte-order mark does; if "
              "it is text, save as UTF-8 the files of: %s"),
            list_names(arena, names));
    }
}

static void note_tests_in_no_subtask(Arena *arena, ProblemResult *judged) {
    NameList names = {0};
    for (size_t t = 0; t < judged->test_count; t++) {
        const Test *test = &judged->tests[t];
        if (!test->entry->sample && subtasks_empty(&test->members)) {
            add_name(arena, &names, test->name, NULL);
        }
    }
    if (names.count) {
        notes_add(arena, &judged->notes, NOTE_WARNING, "test_in_no_subtask",
                  _("these tests belong to no subtask, and earn nothing: %s"),
                  list_names(arena, names));
    }
}

// The tests whose drawing ended that way, or null. All are named, since each is less than was asked
// for.
static const char *list_drawn(Arena *arena, const ProblemResult *judged, DrawEnd end) {
    SCOPED_BUFFER Buffer names = {0};
    for (size_t t = 0; t < judged->test_count; t++) {
        if (judged->tests[t].drawn == end) {
            buffer_format(&names, "%s%s", names.size ? ", " : "", judged->tests[t].name);
        }
    }
    return names.size ? arena_copy(arena, buffer_slice(&names)) : NULL;
}

static void note_departures(Arena *arena, ProblemResult *judged) {
    const char *names = list_drawn(arena, judged, DRAW_OTHER_SHAPES);
    if (names) {
        notes_add(
            arena, &judged->notes, NOTE_WARNING, "redrawn_shape",
            _("no valid input was drawn with the shapes asked for, so these tests have others: %s"),
            names);
    }
    names = list_drawn(arena, judged, DRAW_OTHER_SIZE);
    if (names) {
        notes_add(
            arena, &judged->notes, NOTE_WARNING, "redrawn_size",
            _("no valid input was drawn at the size asked for, so these tests have another: %s"),
            names);
    }
}

static void note_empty_subtasks(Arena *arena, ProblemResult *judged, Purpose purpose) {
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        if (judged->subtasks[s].test_count == 0) {
            notes_add(arena, &judged->notes, purpose == PURPOSE_CHECK ? NOTE_FINDING : NOTE_WARNING,
                      "empty_subtask", _("subtask %zu has no tests, so it scores 0"), s + 1);
        }
    }
}

static bool is_empty(Span span) {
    return span.low > span.high;
}

// Widens what the subtask has seen by one test's spans, one for each of its measures.
static void add_spans(SubtaskTests *subtask, const Span *spans) {
    for (size_t m = 0; m < subtask->measure_count; m++) {
        Span *seen = &subtask->seen[m];
        if (!is_empty(spans[m])) {
            seen->low = MIN(seen->low, spans[m].low);
            seen->high = MAX(seen->high, spans[m].high);
        }
    }
}

// Fills in each subtask's `seen` from its tests.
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
        const Test *test = &judged->tests[t];
        const Span *spans = test->spans;
        for (size_t s = 0; s < subtask_count; s++) {
            SubtaskTests *subtask = &judged->subtasks[s];
            if (subtask->measure_count > 0 && subtasks_have(&test->members, s)) {
                add_spans(subtask, spans);
                spans += subtask->measure_count;
            }
        }
    }
}

static void note_unreached_bounds(Arena *arena, ProblemResult *judged, size_t index) {
    const SubtaskTests *subtask = &judged->subtasks[index];
    for (size_t m = 0; m < subtask->measure_count; m++) {
        const Measure *measure = &subtask->measures[m];
        Span seen = subtask->seen[m];
        bool misses_low = measure->wants_low && seen.low > measure->allowed.low;
        bool misses_high = measure->wants_high && seen.high < measure->allowed.high;
        if (!misses_low && !misses_high) {
            continue;
        }
        if (is_empty(seen)) {
            notes_add(arena, &judged->notes, NOTE_WARNING, "bound_not_reached",
                      _("subtask %zu: %s is in none of its tests"), index + 1, measure->name);
            continue;
        }
        Figure low = figure_fixed(measure->allowed.low, measure->decimals);
        Figure high = figure_fixed(measure->allowed.high, measure->decimals);
        const char *missed = misses_low ? low.text : high.text;
        if (misses_low && misses_high) {
            missed = arena_format(arena, _("%s or %s"), low.text, high.text);
        }
        notes_add(arena, &judged->notes, NOTE_WARNING, "bound_not_reached",
                  _("subtask %zu: %s never reaches %s; its tests have it from %s to %s"), index + 1,
                  measure->name, missed, figure_fixed(seen.low, measure->decimals).text,
                  figure_fixed(seen.high, measure->decimals).text);
    }
}

// Tests with the same input keep their order.
static int compare_inputs(const void *a, const void *b) {
    const Test *x = *(const Test *const *)a;
    const Test *y = *(const Test *const *)b;
    int order = digest_compare(x->input.digest, y->input.digest);
    if (order != 0) {
        return order;
    }
    return x < y ? -1 : 1;
}

// Packages repeat a test in each group that it belongs to, so two equal tests are duplicates only
// if they share a subtask.
static void note_duplicates(Arena *arena, ProblemResult *judged) {
    const Test **sorted = ARENA_NEW(arena, const Test *, judged->test_count);
    for (size_t t = 0; t < judged->test_count; t++) {
        sorted[t] = &judged->tests[t];
    }
    qsort(sorted, judged->test_count, sizeof *sorted, compare_inputs);
    NameList names = {0};
    for (size_t t = 1; t < judged->test_count; t++) {
        if (digest_equal(sorted[t - 1]->input.digest, sorted[t]->input.digest) &&
            subtasks_overlap(&sorted[t - 1]->members, &sorted[t]->members)) {
            add_name(arena, &names, sorted[t]->name, sorted[t - 1]->name);
        }
    }
    if (names.count) {
        notes_add(arena, &judged->notes, NOTE_WARNING, "duplicate_test",
                  _("tests with the same input: %s"), list_names(arena, names));
    }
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

// Say subtask 1 has n <= 100 and subtask 2 has n <= 1000, but no test has n > 100. Every test of 1
// also counts in 2, so the fault shows as two subtasks with the same tests. Of such a pair, the one
// without facts, or else the later one, is taken to be the looser and gets the warning.
static void note_fits_stricter(Arena *arena, ProblemResult *judged, size_t index) {
    const Problem *problem = judged->problem;
    for (size_t other = 0; other < problem->subtask_count; other++) {
        bool is_stricter = subtask_is_restricted(&problem->subtasks[other]) &&
                           (other < index || !subtask_is_restricted(&problem->subtasks[index]));
        if (is_stricter && have_same_tests(judged, index, other)) {
            notes_add(
                arena, &judged->notes, NOTE_WARNING, "subtask_fits_stricter",
                _("every test of subtask %zu also fits subtask %zu, so a solution to that one "
                  "earns both"),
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
        if (!first) {
            first = test;
        }
        if (!test->has_answer || !digest_equal(test->answer.digest, first->answer.digest)) {
            return;
        }
        count++;
    }
    if (count >= SUSPICIOUS_SAME_ANSWERS) {
        notes_add(arena, &judged->notes, NOTE_WARNING, "same_answers",
                  _("all %zu tests of subtask %zu have the same answer, so printing it earns the "
                    "points"),
                  count, index + 1);
    }
}

void audit_tests(Arena *arena, ProblemResult *judged, Purpose purpose) {
    bool audits_answers = task_type(judged->problem->task)->audits_answers;
    if (audits_answers) {
        note_empty_answers(arena, judged);
    }
    note_nul_bytes(arena, judged);
    note_tests_in_no_subtask(arena, judged);
    note_empty_subtasks(arena, judged, purpose);
    if (purpose == PURPOSE_CHECK || purpose == PURPOSE_TESTS) {
        note_departures(arena, judged);
        audit_test_count(arena, judged);
    }
    if (purpose != PURPOSE_CHECK) {
        return;
    }
    merge_spans(arena, judged);
    note_duplicates(arena, judged);
    if (audits_answers) {
        audit_constant_output(arena, judged);
    }
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        if (judged->subtasks[s].test_count == 0) {
            continue;
        }
        note_unreached_bounds(arena, judged, s);
        note_fits_stricter(arena, judged, s);
        if (audits_answers) {
            note_same_answers(arena, judged, s);
        }
    }
}

// The score type of an exported task. CMS's Sum gives all tests the same points. Anything else is
// GroupMin, in which a test with points of its own is a group by itself.
#include "base/translate.h"
#include "formats/cms/codenames.h"
#include "formats/cms/writing.h"

// With more tests, codenames differ in length, and their order is no longer that of their numbers.
enum { SHORT_CODENAMES = 1000 };

typedef struct {
    double points;
    TestList list; // by their numbers in the task, in rising order
} Group;

typedef struct {
    const Writer *writer;
    const size_t *tests;
    size_t test_count;
    Group *groups;
    size_t group_count;
} Grouping;

static const MadeTest *test_at(const Grouping *grouping, size_t number) {
    return &grouping->writer->export->tests[grouping->tests[number]];
}

// The tests of the given subtasks, and the samples if they are wanted.
static TestList tests_of(const Grouping *grouping, const SubtaskSet *subtasks, bool samples) {
    TestList list = {0};
    for (size_t n = 0; n < grouping->test_count; n++) {
        const MadeTest *test = test_at(grouping, n);
        if ((samples && test->entry->sample) || subtasks_overlap(&test->counted_in, subtasks)) {
            *ARENA_PUSH(grouping->writer->arena, list.tests, list.count) = n;
        }
    }
    return list;
}

// Adds a group of the tests that are in either list.
static void add_group(Grouping *grouping, double points, TestList own, TestList gates) {
    Arena *arena = grouping->writer->arena;
    TestList list = {0};
    for (size_t i = 0, j = 0; i < own.count || j < gates.count;) {
        size_t next_own = i < own.count ? own.tests[i] : SIZE_MAX;
        size_t next_gate = j < gates.count ? gates.tests[j] : SIZE_MAX;
        *ARENA_PUSH(arena, list.tests, list.count) = MIN(next_own, next_gate);
        i += next_own <= next_gate;
        j += next_gate <= next_own;
    }
    *ARENA_PUSH(arena, grouping->groups, grouping->group_count) = (Group){points, list};
}

// CMS has no dependencies, so a group also gets the tests that its subtask depends on.
static void add_subtask(Grouping *grouping, size_t index) {
    const Writer *writer = grouping->writer;
    const Subtask *subtask = &writer->problem->subtasks[index];
    SubtaskSet itself = {0};
    subtasks_add(&itself, index);
    TestList own = tests_of(grouping, &itself, false);
    TestList gates = tests_of(grouping, &subtask->gates, subtask->gated_by_samples);
    if (own.count == 0) {
        return;
    }
    if (gates.count > 0 && writer->problem->checker.partial) {
        writer_warn(
            writer, "partial_dependencies",
            _("in CMS, partial credit on a test that subtask %zu depends on lowers its score"),
            index + 1);
    }
    if (subtask->scoring == SCORING_SUBTASK) {
        add_group(grouping, subtask->points, own, gates);
        return;
    }
    double total = writer_weight(writer, index, &(size_t){0});
    for (size_t i = 0; i < own.count; i++) {
        double weight = test_at(grouping, own.tests[i])->entry->weight;
        add_group(grouping, total > 0 ? subtask->points * weight / total : 0,
                  (TestList){&own.tests[i], 1}, gates);
    }
}

// Whether the groups take each test once, in the order of the codenames.
static bool are_consecutive(const Grouping *grouping) {
    size_t next = 0;
    for (size_t g = 0; g < grouping->group_count; g++) {
        const TestList *list = &grouping->groups[g].list;
        for (size_t i = 0; i < list->count; i++) {
            if (list->tests[i] != next++) {
                return false;
            }
        }
    }
    return true;
}

static bool is_sum(const Grouping *grouping) {
    bool is_even = grouping->group_count > 0 && grouping->group_count == grouping->test_count;
    for (size_t g = 1; g < grouping->group_count && is_even; g++) {
        is_even = points_round(grouping->groups[g].points - grouping->groups[0].points) == 0;
    }
    return is_even && are_consecutive(grouping);
}

// A regular expression that matches the start of just these codenames.
static void emit_pattern(const Grouping *grouping, TestList list, Emitter *yaml) {
    SCOPED_ARENA Arena scratch = {0};
    SCOPED_BUFFER Buffer pattern = {0};
    for (size_t i = 0; i < list.count; i++) {
        buffer_format(&pattern, "%s%s%s", i ? "|" : "", codename_of(&scratch, list.tests[i]),
                      grouping->test_count > SHORT_CODENAMES ? "$" : "");
    }
    emit_text(yaml, NULL, buffer_string(&pattern));
}

void cms_emit_scoring(const Writer *writer, const size_t *tests, size_t count, Emitter *yaml) {
    Grouping grouping = {.writer = writer, .tests = tests, .test_count = count};
    TestList samples = tests_of(&grouping, &(SubtaskSet){0}, true);
    if (samples.count > 0) {
        add_group(&grouping, 0, samples, (TestList){0});
    }
    bool are_per_test = true;
    for (size_t s = 0; s < writer->problem->subtask_count; s++) {
        add_subtask(&grouping, s);
        are_per_test &= writer->problem->subtasks[s].scoring == SCORING_TEST;
    }
    if (are_per_test && is_sum(&grouping)) {
        emit_text(yaml, "score_type", "Sum");
        emit_number(yaml, "score_type_parameters", grouping.groups[0].points);
        return;
    }
    bool by_count = count <= SHORT_CODENAMES && are_consecutive(&grouping);
    emit_text(yaml, "score_type", "GroupMin");
    emit_list(yaml, "score_type_parameters", false);
    for (const Group *group = grouping.groups; group < grouping.groups + grouping.group_count;
         group++) {
        emit_list(yaml, NULL, true);
        emit_number(yaml, NULL, group->points);
        if (by_count) {
            emit_number(yaml, NULL, (double)group->list.count);
        } else {
            emit_pattern(&grouping, group->list, yaml);
        }
        emit_list_end(yaml);
    }
    emit_list_end(yaml);
}

// The score type of a task: what task.yaml states, else the subtasks of gen/GEN, else a sum.
#include "base/translate.h"
#include "formats/cms/reading.h"

#include "formats/cms/codenames.h"
#include "problem/units.h"

#include <stdlib.h>
#include <string.h>

typedef enum { SCORE_SUM, SCORE_GROUP_MIN, SCORE_GROUP_MUL, SCORE_GROUP_THRESHOLD } ScoreType;

// A group of `score_type_parameters`.
typedef struct {
    double points;
    TestList list;
} Group;

static bool add_sum(const CmsTask *task, double points) {
    Problem *problem = task->problem;
    problem->scoring = SCORING_TEST;
    for (size_t t = 0; t < problem->entry_count; t++) {
        subtasks_add(&problem->entries[t].subtasks, 0);
    }
    return reader_add_subtask(task->tree, problem, points, SCORING_TEST) != NULL;
}

static bool read_gen_subtasks(const CmsTask *task) {
    const GenFile *gen = &task->gen;
    Problem *problem = task->problem;
    for (size_t s = 0; s < gen->subtask_count; s++) {
        Subtask *subtask =
            reader_add_subtask(task->tree, problem, gen->subtasks[s].points, SCORING_SUBTASK);
        if (!subtask) {
            return false;
        }
        subtask->name = gen->subtasks[s].name;
    }
    for (size_t t = 0; t < problem->entry_count; t++) {
        subtasks_add(&problem->entries[t].subtasks, gen->tests[t].subtask - 1);
    }
    if (problem_points(problem) != DEFAULT_POINTS) {
        cms_note(task, NOTE_WARNING, "points_not_100",
                 _("the subtasks of gen/GEN add up to %s points, and CMS imports them only if that "
                   "is 100"),
                 figure_points(problem_points(problem)).text);
    }
    if (gen->has_dependencies) {
        cms_note(task, NOTE_WARNING, "key_not_used",
                 _("`#STDEP:` in gen/GEN is not used: CMS takes dependencies only from "
                   "`score_type_parameters`"));
    }
    return true;
}

// A group is [points, tests, threshold], or a map of the same. Null if it lacks that part.
static const Node *group_part(const Node *group, size_t index, const char *key) {
    if (group->kind == NODE_LIST) {
        return index < group->count ? &group->items[index] : NULL;
    }
    return node_get(group, key);
}

// GroupMul and GroupThreshold score as GroupMin does if a test can only get 0 or 1, and 1 is within
// the threshold.
static bool expect_minimum(const CmsTask *task, ScoreType type, const Node *group) {
    const Tree *tree = task->tree;
    const Problem *problem = task->problem;
    if (type == SCORE_GROUP_MIN || tree->tests_only) {
        return true;
    }
    const Node *named = node_get(task->root, "score_type");
    if (problem->checker.program.path || problem->manager.program.path) {
        return reader_refuse(
            tree, named,
            arena_format(tree->arena, _("%s with a checker or manager"), named->phrase.text));
    }
    if (type == SCORE_GROUP_MUL) {
        return true;
    }
    const Node *node = group_part(group, 2, "threshold");
    double threshold = 0;
    if (node && !node_real(node, 0, MOST_POINTS, &threshold, tree->error)) {
        return false;
    }
    return threshold >= 1 ||
           reader_refuse(tree, group, _("a group without a threshold of 1 or more"));
}

static bool read_group(const CmsTask *task, Codenames *codenames, const Node *node, Group *group) {
    static const char *const keys[] = {"max_score", "testcases", "threshold",
                                       "always_show_testcases", NULL};
    const Tree *tree = task->tree;
    const Node *points = group_part(node, 0, "max_score");
    const Node *tests = group_part(node, 1, "testcases");
    if (!points || !tests) {
        error_at(tree->error, node->phrase.place, _("a group needs its points and its tests"));
        return error_remedy(tree->error, _("write, for example, [30, 5] or [30, \"000|001\"]"));
    }
    return (node->kind != NODE_MAP || node_expect_keys(node, keys, tree->error)) &&
           node_real(points, 0, MOST_POINTS, &group->points, tree->error) &&
           codenames_select(tree->arena, codenames, tests, &group->list, tree->error);
}

// Each group becomes a subtask. If they are too many for that, groups of one test, which is how CMS
// gives each test its own points, are merged into subtasks that are scored per test.
static bool add_groups(const CmsTask *task, const Group *groups, size_t count) {
    Problem *problem = task->problem;
    bool *has_weight = ARENA_NEW(task->tree->arena, bool, problem->entry_count);
    Subtask *subtask = NULL;
    for (const Group *group = groups; group < groups + count; group++) {
        size_t first = group->list.tests[0];
        bool merges = count > SUBTASK_LIMIT && group->list.count == 1 && !has_weight[first];
        if (!merges || !subtask || subtask->scoring != SCORING_TEST) {
            subtask =
                reader_add_subtask(task->tree, problem, 0, merges ? SCORING_TEST : SCORING_SUBTASK);
        }
        if (!subtask) {
            return false;
        }
        subtask->points += group->points;
        if (merges) {
            has_weight[first] = true;
            problem->entries[first].weight = group->points;
        }
        for (size_t i = 0; i < group->list.count; i++) {
            subtasks_add(&problem->entries[group->list.tests[i]].subtasks,
                         problem->subtask_count - 1);
        }
    }
    for (size_t s = 0; s < problem->subtask_count; s++) {
        problem->subtasks[s].points = points_round(problem->subtasks[s].points);
    }
    return true;
}

static bool read_stated_scoring(CmsTask *task) {
    static const char *const types[] = {[SCORE_SUM] = "Sum",
                                        [SCORE_GROUP_MIN] = "GroupMin",
                                        [SCORE_GROUP_MUL] = "GroupMul",
                                        [SCORE_GROUP_THRESHOLD] = "GroupThreshold",
                                        NULL};
    const Tree *tree = task->tree;
    size_t test_count = task->problem->entry_count;
    const Node *parameters = cms_value(task, "score_type_parameters", NULL);
    int type = 0;
    if (!node_choice(cms_value(task, "score_type", NULL), types, &type, tree->error)) {
        return false;
    }
    if (type == SCORE_SUM) {
        double each = 0;
        return node_real(parameters, 0, MOST_POINTS, &each, tree->error) &&
               add_sum(task, points_round(each * (double)test_count));
    }
    if (!node_expect(parameters, NODE_LIST, "[[30, 5], [70, 10]]", tree->error)) {
        return false;
    }
    if (parameters->count == 0) {
        error_at(tree->error, parameters->phrase.place, _("there are no groups"));
        return error_remedy(tree->error, _("write, for example, [[30, 5], [70, 10]]"));
    }
    Codenames codenames = codenames_new(tree->arena, test_count);
    Group *groups = ARENA_NEW(tree->arena, Group, parameters->count);
    for (size_t i = 0; i < parameters->count; i++) {
        if (!read_group(task, &codenames, &parameters->items[i], &groups[i]) ||
            !expect_minimum(task, (ScoreType)type, &parameters->items[i])) {
            return false;
        }
    }
    return add_groups(task, groups, parameters->count);
}

// A public test shows its result during the contest, and scores like any other. One that is in no
// group is a sample.
static bool read_public_tests(CmsTask *task) {
    Error *error = task->tree->error;
    Problem *problem = task->problem;
    const Node *node = cms_value(task, "public_testcases", "risultati");
    if (reader_is_blank(node)) {
        return true;
    }
    if (!node_expect(node, NODE_TEXT, "0, 1, 2", error)) {
        return false;
    }
    bool are_all = strcmp(node->phrase.text, "all") == 0;
    bool *is_public = ARENA_NEW(task->tree->arena, bool, problem->entry_count);
    for (Slice rest = slice_of(are_all ? "" : node->phrase.text); rest.size;) {
        const char *word = arena_copy(task->tree->arena, slice_trim(slice_cut(&rest, ',')));
        char *end = NULL;
        size_t test = strtoul(word, &end, 10);
        if (!char_is_digit(*word) || *end || test >= problem->entry_count) {
            error_at(error, node->phrase.place, _("`%s` is not the number of a test"), word);
            return error_remedy(error,
                                _("write `all`, or numbers from 0 to %zu with commas between"),
                                problem->entry_count - 1);
        }
        is_public[test] = true;
    }
    for (size_t t = 0; t < problem->entry_count; t++) {
        TestEntry *entry = &problem->entries[t];
        entry->sample = (are_all || is_public[t]) && subtasks_empty(&entry->subtasks);
    }
    return true;
}

static bool read_subtasks(CmsTask *task) {
    if (cms_states_scoring(task)) {
        return read_stated_scoring(task);
    }
    if (task->gen.subtask_count > 0) {
        return read_gen_subtasks(task);
    }
    const Node *total = cms_value(task, "total_value", NULL);
    double points = DEFAULT_POINTS;
    return (!total || node_real(total, 0, MOST_POINTS, &points, task->tree->error)) &&
           add_sum(task, points);
}

bool cms_read_scoring(CmsTask *task) {
    return read_subtasks(task) && read_public_tests(task);
}

// Turns the groups of a Polygon test set into subtasks.
#include "base/translate.h"
#include "formats/polygon/reading.h"
#include "problem/units.h"

#include <string.h>

typedef enum { GROUP_WAITING, GROUP_BEING_PLACED, GROUP_PLACED } Progress;

// What became of a group.
typedef struct {
    Progress progress;
    size_t subtask; // from 1; or 0 for the samples, and for a group without tests
    // The subtasks, its own among them, that must pass for a group that depends on it to score.
    SubtaskSet gates;
    bool gated_by_samples;
} Placing;

typedef struct {
    const Polygon *polygon;
    Placing placings[SUBTASK_LIMIT]; // for each group
    size_t sample_group;             // whose tests are the samples, or SIZE_MAX
} Scorer;

static size_t find_sample_group(const Polygon *polygon) {
    for (size_t i = 0; i < polygon->group_count; i++) {
        const PolygonGroup *group = &polygon->groups[i];
        if (group->points == 0 && group->test_count && group->sample_count == group->test_count) {
            return i;
        }
    }
    return SIZE_MAX;
}

static bool place_group(Scorer *scorer, size_t index);

static bool place_dependency(Scorer *scorer, const Node *dependency, Placing *dependent) {
    const Polygon *polygon = scorer->polygon;
    Error *error = polygon->tree->error;
    const char *name = xml_attribute(dependency, "group", "");
    size_t index = polygon_find_group(polygon, name);
    if (index == SIZE_MAX) {
        error_at(error, dependency->key.place, _("there is no group `%s`"), name);
        return error_remedy(error, _("name one of the test set's groups"));
    }
    const Placing *placing = &scorer->placings[index];
    if (placing->progress == GROUP_BEING_PLACED) {
        error_at(error, dependency->key.place, _("the group `%s` depends on itself"), name);
        return error_remedy(error, _("remove this dependency"));
    }
    if (!place_group(scorer, index)) {
        return false;
    }
    subtasks_join(&dependent->gates, &placing->gates);
    dependent->gated_by_samples |= placing->gated_by_samples;
    return true;
}

// Gives a group its subtask, after those of the groups that it depends on.
static bool place_group(Scorer *scorer, size_t index) {
    const Polygon *polygon = scorer->polygon;
    const PolygonGroup *group = &polygon->groups[index];
    Problem *problem = polygon->problem;
    Placing *placing = &scorer->placings[index];
    if (placing->progress == GROUP_PLACED) {
        return true;
    }
    placing->progress = GROUP_BEING_PLACED;
    XML_EACH (dependency, node_get(group->node, "dependencies"), "dependency") {
        if (!place_dependency(scorer, dependency, placing)) {
            return false;
        }
    }
    placing->progress = GROUP_PLACED;
    placing->gated_by_samples |= index == scorer->sample_group;
    if (index == scorer->sample_group || (group->test_count == 0 && group->points == 0)) {
        return true;
    }
    Subtask *subtask = reader_add_subtask(polygon->tree, problem, group->points,
                                          group->is_complete ? SCORING_SUBTASK : SCORING_TEST);
    if (!subtask) {
        return false;
    }
    subtask->name = *group->name ? group->name : NULL;
    subtask->gates = placing->gates;
    subtask->gated_by_samples = placing->gated_by_samples;
    placing->subtask = problem->subtask_count;
    subtasks_add(&placing->gates, placing->subtask - 1);
    return true;
}

// Unless they are a percentage, a checker's points are those that the test earns.
static void scale_checker(const Polygon *polygon, const PolygonTest *test, TestEntry *entry) {
    const PolygonGroup *group = &polygon->groups[test->group];
    if (!polygon->may_give_points || polygon->points_are_percent) {
        return;
    }
    Checker *checker = ARENA_NEW(polygon->tree->arena, Checker, 1);
    *checker = polygon->problem->checker;
    checker->score_scale = group->is_complete ? group->points : test->points;
    if (checker->score_scale == 0) {
        checker->score_ceiling = MOST_POINTS; // the test is worth nothing, whatever it is given
    }
    entry->checker = checker;
    // `export` looks only at the problem's own scale, and takes 100 to mean percentages. So that
    // scale is set to some test's other than 100, if there is one.
    double *usual = &polygon->problem->checker.score_scale;
    if (checker->score_scale > 0 && (*usual == 0 || *usual == 100)) {
        *usual = checker->score_scale;
    }
}

static void place_test(const Scorer *scorer, const PolygonTest *test, TestEntry *entry) {
    const Polygon *polygon = scorer->polygon;
    const PolygonGroup *group = &polygon->groups[test->group];
    // Unless a group holds the samples, a test in no group is a sample if it is shown and worth
    // nothing. No dependency is lost, since no group can depend on such a test.
    bool stands_alone = !*group->name && scorer->sample_group == SIZE_MAX;
    entry->sample = test->group == scorer->sample_group ||
                    (stands_alone && test->is_shown && test->points == 0);
    if (!entry->sample) {
        subtasks_add(&entry->subtasks, scorer->placings[test->group].subtask - 1);
    }
    if (!group->is_complete && group->points > 0) {
        entry->weight = test->points;
    }
    scale_checker(polygon, test, entry);
}

static bool score_by_groups(const Polygon *polygon) {
    Problem *problem = polygon->problem;
    Scorer scorer = {.polygon = polygon, .sample_group = find_sample_group(polygon)};
    for (size_t i = 0; i < polygon->group_count; i++) {
        if (!place_group(&scorer, i)) {
            return false;
        }
    }
    for (size_t i = 0; i < problem->entry_count; i++) {
        place_test(&scorer, &polygon->tests[i], &problem->entries[i]);
    }
    // In Polygon a partial result lowers the groups that depend on it, as `needs` does.
    reader_settle_gates(problem, false);
    problem->rules.gates_cap_credit = polygon->points_are_percent && polygon->may_give_points;
    problem->scoring = SCORING_TEST;
    for (size_t s = 0; s < problem->subtask_count; s++) {
        if (problem->subtasks[s].scoring == SCORING_SUBTASK) {
            problem->scoring = SCORING_SUBTASK;
        }
    }
    return true;
}

// Without points, a solution must pass every test, the samples too.
static bool score_all_or_nothing(const Polygon *polygon) {
    Problem *problem = polygon->problem;
    Subtask *subtask = reader_add_subtask(polygon->tree, problem, DEFAULT_POINTS, SCORING_SUBTASK);
    if (!subtask) {
        return false;
    }
    bool has_hidden_test = false;
    for (size_t i = 0; i < problem->entry_count; i++) {
        has_hidden_test |= !polygon->tests[i].is_shown;
    }
    for (size_t i = 0; i < problem->entry_count; i++) {
        TestEntry *entry = &problem->entries[i];
        entry->sample = has_hidden_test && polygon->tests[i].is_shown;
        subtask->gated_by_samples |= entry->sample;
        subtasks_add(&entry->subtasks, 0);
    }
    return true;
}

// Where the tests' points are all 0, as in a marathon, the score is what the checker gives. Nothing
// says how much that can be.
static bool score_by_checker(const Polygon *polygon) {
    Problem *problem = polygon->problem;
    if (!reader_add_subtask(polygon->tree, problem, DEFAULT_POINTS, SCORING_TEST)) {
        return false;
    }
    problem->scoring = SCORING_TEST;
    problem->checker.score_scale = DEFAULT_POINTS / (double)problem->entry_count;
    problem->checker.score_ceiling = MOST_POINTS;
    for (size_t i = 0; i < problem->entry_count; i++) {
        subtasks_add(&problem->entries[i].subtasks, 0);
    }
    notes_add(polygon->tree->arena, &problem->notes, NOTE_ASSUMED, "polygon_points",
              _("every test has 0 points, so the checker's points are added up, and %s on a test "
                "count as solving it"),
              figure_points(problem->checker.score_scale).text);
    return true;
}

bool polygon_read_scoring(const Polygon *polygon) {
    for (size_t i = 0; i < polygon->group_count; i++) {
        if (polygon->groups[i].points > 0) {
            return score_by_groups(polygon);
        }
    }
    bool is_marathon = polygon->states_points && polygon->may_give_points &&
                       !polygon->points_are_percent && polygon->group_count == 1 &&
                       !polygon->groups[0].is_complete;
    return is_marathon ? score_by_checker(polygon) : score_all_or_nothing(polygon);
}

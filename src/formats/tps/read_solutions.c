// The solutions of a TPS task, and the verdict that each is to get in each subtask.
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/tps/reading.h"

#include <string.h>
#include <strings.h>

enum {
    PASSED = VERDICT_BIT(VERDICT_AC),
    PARTIAL = VERDICT_BIT(VERDICT_PC),
    WRONG = VERDICT_BIT(VERDICT_WA) | VERDICT_BIT(VERDICT_OLE),
    SLOW = VERDICT_BIT(VERDICT_TLE),
    // TPS does not tell these apart.
    CRASHED = VERDICT_BIT(VERDICT_RE) | VERDICT_BIT(VERDICT_MLE) | VERDICT_BIT(VERDICT_OLE),
    FAILED = PARTIAL | WRONG | SLOW | CRASHED,
};

// Each holds within a subtask.
static const SolutionTag labels[] = {
    {"model_solution", PASSED, 0},
    {"correct", PASSED, 0},
    {"partially_correct", PASSED | PARTIAL, PARTIAL},
    {"incorrect", 0, WRONG},
    {"protocol_violation", 0, WRONG},
    {"time_limit", 0, SLOW},
    {"memory_limit", 0, CRASHED},
    {"runtime_error", 0, CRASHED},
    {"time_limit_and_runtime_error", 0, SLOW | CRASHED},
    {"failed", 0, FAILED},
};

static SolutionTag find_label(const Tps *tps, const char *name, const char *owner) {
    return reader_find_tag(tps->tree, tps->problem, labels, COUNT_OF(labels), name, owner);
}

static bool has_grader_for(const Tps *tps, const char *path) {
    const Problem *problem = tps->problem;
    for (size_t i = 0; i < problem->grader_count; i++) {
        const Language *language =
            languages_named(tps->tree->context.languages, problem->graders[i].language);
        if (words_have_extension(language->extensions, path)) {
            return true;
        }
    }
    return problem->grader_count == 0;
}

// `path` is null if there is no such file. Gives null, with a warning, if it cannot be judged.
static Solution *add_solution(const Tps *tps, const char *name, const char *path,
                              SolutionTag label) {
    const Tree *tree = tps->tree;
    Problem *problem = tps->problem;
    const char *obstacle = NULL;
    if (!path) {
        obstacle = _("it is not in the package");
    } else if (!reader_is_source(tree, path)) {
        obstacle = _("it is in no language of languages.yaml");
    } else if (!has_grader_for(tps, path)) {
        obstacle = _("it is in a language that has no grader");
    }
    if (obstacle) {
        notes_add(tree->arena, &problem->notes, NOTE_WARNING, "submission_not_run",
                  _("%s is not judged: %s"), name, obstacle);
        return NULL;
    }
    bool is_main =
        strcmp(label.name, "model_solution") == 0 && !problem_solution(problem, SOLUTION_MAIN);
    Solution *solution = ARENA_PUSH(tree->arena, problem->solutions, problem->solution_count);
    *solution = (Solution){.name = name,
                           .path = path,
                           .role = is_main ? SOLUTION_MAIN : SOLUTION_OTHER,
                           .expected.label = label.name};
    return solution;
}

// `by_group` has a label for each subtask of TPS. The range of scores follows from them.
static void expect_labels(const Tps *tps, const SolutionTag *by_group, Expectation *expected) {
    Arena *arena = tps->tree->arena;
    expected->has_score = true;
    for (size_t group = 0; group < tps->subtask_count; group++) {
        const TpsSubtask *subtask = &tps->subtasks[group];
        SolutionTag label = by_group[group];
        *ARENA_PUSH(arena, expected->tags, expected->tag_count) = (GroupTag){
            .group = group,
            .label = arena_format(arena, _("%s in subtask %s"), label.name, subtask->name),
            .permitted = label.permitted,
            .required = label.required};
        if (label.permitted == PASSED) {
            expected->low = points_round(expected->low + subtask->score);
        }
        if (!label.required || verdict_in(VERDICT_PC, label.required)) {
            expected->high = points_round(expected->high + subtask->score);
        }
    }
}

static bool read_listed(const Tps *tps, const Node *node) {
    static const char *const keys[] = {"verdict", "except", NULL};
    Error *error = tps->tree->error;
    const Node *exceptions = node_get(node, "except");
    if (!node_expect(node, NODE_MAP, "{\"verdict\": \"correct\"}", error) ||
        (exceptions && !node_expect(exceptions, NODE_MAP, "{\"samples\": \"correct\"}", error))) {
        return false;
    }
    const Node *verdict = tps_require(tps, node, "verdict");
    const char *path = NULL;
    if (!verdict ||
        !tps_find_file(tps, path_join(tps->tree->arena, "solution", node->key.text), &path)) {
        return false;
    }
    SolutionTag usual = find_label(tps, verdict->phrase.text, node->key.text);
    SolutionTag by_group[SUBTASK_LIMIT] = {0};
    for (size_t group = 0; group < tps->subtask_count; group++) {
        by_group[group] = usual;
    }
    for (size_t i = 0; exceptions && i < exceptions->count; i++) {
        size_t group = 0;
        if (!tps_find_subtask(tps, exceptions->items[i].key, &group)) {
            return false;
        }
        by_group[group] = find_label(tps, exceptions->items[i].phrase.text, node->key.text);
    }
    tps_note_unknown_keys(tps, node, keys);
    Solution *solution = add_solution(tps, node->key.text, path, usual);
    if (solution) {
        expect_labels(tps, by_group, &solution->expected);
    }
    return true;
}

static bool is_listed(const Node *root, const char *name) {
    for (size_t i = 0; root && i < root->count; i++) {
        if (strcasecmp(root->items[i].key.text, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool read_solutions_file(const Tps *tps) {
    const Tree *tree = tps->tree;
    const Node *root = NULL;
    Listing listing;
    if (!tps_read_json(tps, "solutions.json", &root) ||
        !reader_list(tree, "solution", NULL, &listing)) {
        return false;
    }
    for (size_t i = 0; root && i < root->count; i++) {
        if (!read_listed(tps, &root->items[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing.entries[i].name;
        if (reader_is_source(tree, name) && !is_listed(root, name)) {
            notes_add(tree->arena, &tps->problem->notes, NOTE_WARNING, "submission_not_run",
                      _("%s is not judged: it is not listed in solutions.json"), name);
        }
    }
    return true;
}

// An export sorts its solutions into folders by their verdict, and drops the exceptions. So a
// failure may be on any test.
static bool read_verdict_folder(const Tps *tps, const char *name) {
    Arena *arena = tps->tree->arena;
    const char *folder = path_join(arena, "solutions", name);
    SolutionTag label = find_label(tps, text_folded(arena, name), folder);
    Listing listing;
    if (!reader_list(tps->tree, folder, NULL, &listing)) {
        return false;
    }
    for (size_t i = 0; i < listing.count; i++) {
        const char *path = NULL;
        if (!tps_find_file(tps, path_join(arena, folder, listing.entries[i].name), &path)) {
            return false;
        }
        Solution *solution = add_solution(tps, listing.entries[i].name, path, label);
        if (solution) {
            solution->expected.permitted = label.required ? 0 : label.permitted;
            solution->expected.required = label.required ? FAILED : 0;
        }
    }
    return true;
}

bool tps_read_solutions(const Tps *tps) {
    if (!tps->is_export) {
        return read_solutions_file(tps);
    }
    Listing listing;
    if (!reader_list(tps->tree, "solutions", NULL, &listing)) {
        return false;
    }
    for (size_t i = 0; i < listing.count; i++) {
        if (!read_verdict_folder(tps, listing.entries[i].name)) {
            return false;
        }
    }
    return true;
}

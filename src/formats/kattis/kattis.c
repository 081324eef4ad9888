#include "formats/kattis/kattis.h"

#include "base/path.h"
#include "base/translate.h"
#include "base/yaml.h"
#include "formats/common/writer.h"

static bool has_any_key(const Node *root, Words keys) {
    while (*keys && !node_get(root, *keys)) {
        keys++;
    }
    return *keys != NULL;
}

// A setjudge problem file may be called problem.yaml too, so the keys decide.
static bool owns_marker(const Tree *tree, const char *path, bool *owned) {
    static const char *const setjudge_keys[] = {"input",     "where",   "subtasks", "tests",
                                                "solutions", "samples", "files",    "format",
                                                "checker",   NULL};
    static const char *const kattis_keys[] = {
        "problem_format_version", "uuid", "type", "license", "source", "validation", NULL};
    // In the user's own folder, a problem file may be a link to one elsewhere.
    bool is_users_own = !tree_is_archive(tree) && file_kind(path) == FILE_REGULAR;
    if (!is_users_own && !tree_holds(tree, path)) {
        return false;
    }
    const Node *root = yaml_read_last_wins(tree->arena, path, &(DroppedKeys){0}, tree->error);
    if (!root) {
        return false;
    }
    const char *data = path_join(tree->arena, tree->folder, "data");
    *owned = !has_any_key(root, setjudge_keys) &&
             (has_any_key(root, kattis_keys) || file_find_any_case(tree->arena, data));
    return true;
}

static const char *find_obstacle(Arena *arena, const Export *export) {
    const Problem *problem = export->problem;
    const char *found = NULL;
    switch (problem->task) {
    case TASK_BATCH:
    case TASK_OUTPUT_ONLY:
    case TASK_COMMUNICATION:
        found = writer_find_scale_obstacle(problem, &problem->checker.program);
        break;
    case TASK_INTERACTIVE:
        found = writer_find_scale_obstacle(problem, &problem->interactor);
        if (!found &&
            (problem->checker.program.path || problem->rules.compares_interactor_output)) {
            found = _("both an interactor and a checker");
        }
        break;
    }
    return found ? found : kattis_find_grader_obstacle(arena, export);
}

// These hold statements, programs and cases for the validators, on which no submission is run.
static const char *const folders_without_tests[] = {"data/invalid_input",
                                                    "data/invalid_inputs",
                                                    "data/invalid_output",
                                                    "data/invalid_outputs",
                                                    "data/valid_output",
                                                    "data/valid_outputs",
                                                    "problem_statement",
                                                    "statement",
                                                    "attachments",
                                                    "include",
                                                    "solution",
                                                    "submissions",
                                                    "input_validators",
                                                    "input_format_validators",
                                                    "output_validator",
                                                    "output_validators",
                                                    NULL};

const Format kattis_format = {
    .name = "Kattis",
    .marker_file = "problem.yaml",
    .marker_folder = "data/secret",
    .owns_marker = owns_marker,
    .read = kattis_read,
    .folders_without_tests = folders_without_tests,
    .export_names = (const char *const[]){"kattis", NULL},
    .write = kattis_write,
    .protocols = PROTOCOL_BIT(PROTOCOL_KATTIS),
    .bridges_testlib = true,
    .bridges_cms = true,
    .has_folder_tools = true,
    .has_graders = true,
    .derives_time_limit = true,
    .find_obstacle = find_obstacle,
};

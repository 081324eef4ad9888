#include "formats/native/native.h"

#include "base/path.h"
#include "problem/problem_file.h"

#include <string.h>

static bool holds_if_any(const Tree *tree, const char *path) {
    return !path || tree_holds_all(tree, path);
}

bool native_stays_in_archive(const Tree *tree, Problem *problem) {
    bool inside = holds_if_any(tree, problem->checker.program.path) &&
                  holds_if_any(tree, problem->interactor.path) &&
                  holds_if_any(tree, problem->manager.program.path);
    for (size_t i = 0; inside && i < problem->entry_count; i++) {
        const TestEntry *entry = &problem->entries[i];
        inside = holds_if_any(tree, entry->input_path) && holds_if_any(tree, entry->answer_path) &&
                 holds_if_any(tree, entry->held_answer_path) &&
                 holds_if_any(tree, entry->generator.path);
    }
    for (size_t i = 0; i < problem->grader_count; i++) {
        for (const char *const *file = problem->graders[i].files; inside && *file; file++) {
            inside = holds_if_any(tree, *file);
        }
    }
    size_t tool_count = 0;
    const Tool **tools = problem_input_tools(tree->arena, problem, &tool_count);
    for (size_t i = 0; inside && i < tool_count; i++) {
        inside = holds_if_any(tree, tools[i]->path);
    }
    for (size_t i = 0; inside && i < problem->solution_count; i++) {
        inside = holds_if_any(tree, problem->solutions[i].path);
    }
    if (problem->digests_path && file_kind(problem->digests_path) == FILE_MISSING) {
        problem->digests_path = NULL;
    }
    return inside && holds_if_any(tree, problem->digests_path);
}

Problem *native_read(const Tree *tree, const char *path) {
    if (!tree_is_archive(tree)) {
        return problem_read(tree->arena, path, tree->error);
    }
    Problem *problem = tree_holds(tree, path) ? problem_read(tree->arena, path, tree->error) : NULL;
    if (!problem) {
        return NULL;
    }
    // A problem that is named after its folder would otherwise get the scratch folder's name.
    if (strcmp(problem->name, path_name(tree->bound)) == 0) {
        problem->name = tree->name;
    }
    return native_stays_in_archive(tree, problem) ? problem : NULL;
}

const Format native_format = {
    .name = "setjudge",
    .marker_file = "problem.yaml",
    .read = native_read,
    .generates_tests = true,
};

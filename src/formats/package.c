#include "formats/package.h"

#include "base/path.h"
#include "base/text.h"
#include "formats/archive.h"
#include "formats/readers.h"
#include "problem/problem_file.h"

#include <string.h>

enum { SHOWN_NAMES = 20 };

bool package_is_at(const char *path) {
    FileKind kind = file_kind(path);
    return kind == FILE_FOLDER || (kind == FILE_REGULAR && archive_has_name(path));
}

static Problem *read_pairs(const Tree *tree) {
    SCOPED_ARENA Arena scratch = {0};
    Pairs pairs;
    if (!pairs_find(tree, &scratch, &pairs)) {
        return NULL;
    }
    if (pairs.count == 0) {
        error_in(tree->error, tree->folder, "there are no tests here");
        error_remedy(tree->error, "name the files like 1.in and 1.ans");
        return NULL;
    }
    return plain_read(tree, &pairs);
}

static Problem *read_any(Arena *arena, const char *path, ScratchSource scratch, Error *error) {
    Tree tree;
    if (!tree_open(arena, path, scratch, error, &tree)) {
        return NULL;
    }
    const char *file = path_join(arena, tree.folder, "problem.yaml");
    if (file_kind(file) != FILE_MISSING) {
        return problem_read(arena, file, error);
    }
    Problem *problem = read_pairs(&tree);
    if (problem) {
        reader_order_entries(arena, problem);
    } else {
        tree_locate_error(&tree);
    }
    return problem;
}

static bool settle_unanswered(Arena *arena, Problem *problem, const char *path, Error *error) {
    bool answerable = problem_solution(problem, SOLUTION_MAIN) || problem->interactor.path;
    SCOPED_BUFFER Buffer names = {0};
    size_t count = 0;
    size_t kept = 0;
    for (size_t i = 0; i < problem->entry_count; i++) {
        const TestEntry *entry = &problem->entries[i];
        if (!entry->answer_path && count++ < SHOWN_NAMES) {
            buffer_format(&names, "%s%s", names.size ? ", " : "", path_name(entry->input_path));
        }
        if (entry->answer_path || answerable) {
            problem->entries[kept++] = *entry;
        }
    }
    problem->entry_count = kept;
    if (kept == 0) {
        error_in(error, path, "no input has an answer: %s", buffer_string(&names));
        return error_remedy(error, "put NAME.ans or NAME.out beside each NAME.in");
    }
    if (count > 0) {
        notes_add(arena, &problem->notes, NOTE_WARNING, "no_answer", "no answer for %s",
                  buffer_string(&names));
    }
    return true;
}

Problem *package_read(Arena *arena, const char *path, ScratchSource scratch, Error *error) {
    Problem *problem = read_any(arena, path, scratch, error);
    return problem && (problem->source || settle_unanswered(arena, problem, path, error)) ? problem
                                                                                          : NULL;
}

bool package_replace_tests(Arena *arena, Problem *problem, const char *path, ScratchSource scratch,
                           Error *error) {
    Problem *tests = read_any(arena, path, scratch, error);
    if (!tests) {
        return false;
    }
    problem->entries = tests->entries;
    problem->entry_count = tests->entry_count;
    problem->digests_path = NULL;
    if (!problem->grammar && problem->subtask_count > 1) {
        tests->subtasks[0].points = problem_points(problem);
        problem->subtasks = tests->subtasks;
        problem->subtask_count = tests->subtask_count;
    }
    return settle_unanswered(arena, problem, path, error);
}

bool package_list_inputs(Arena *arena, const char *path, ScratchSource scratch,
                         const TestEntry **entries, size_t *count, Error *error) {
    const Problem *tests = read_any(arena, path, scratch, error);
    *entries = tests ? tests->entries : NULL;
    *count = tests ? tests->entry_count : 0;
    return tests != NULL;
}

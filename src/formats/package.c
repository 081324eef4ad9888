#include "formats/package.h"

#include "base/path.h"
#include "base/text.h"

#include "formats/layout.h"
#include "formats/native/native.h"
#include "problem/problem_file.h"
#include "problem/units.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { SHOWN_NAMES = 20 };

bool package_is_at(const char *path) {
    return tree_can_open(path);
}

// Whether a test cannot be judged without an answer.
static bool needs_answers(const Problem *problem) {
    switch (problem->task) {
    case TASK_BATCH:
    case TASK_OUTPUT_ONLY:
        return true;
    case TASK_INTERACTIVE:
    case TASK_COMMUNICATION:
        return false;
    }
    abort();
}

// Warns of the inputs that have no answer, and leaves them out unless a main solution can write
// one.
static bool settle_unanswered(const Tree *tree, Problem *problem) {
    bool has_main = problem_solution(problem, SOLUTION_MAIN);
    SCOPED_BUFFER Buffer names = {0};
    size_t count = 0;
    size_t kept = 0;
    for (size_t i = 0; i < problem->entry_count; i++) {
        const TestEntry *entry = &problem->entries[i];
        bool lacks = !entry->answer_path && needs_answers(problem);
        count += lacks;
        if (lacks && count <= SHOWN_NAMES) {
            buffer_format(&names, "%s%s", names.size ? ", " : "",
                          tree_shown(tree, entry->input_path));
        }
        if (!lacks || has_main) {
            problem->entries[kept++] = *entry;
        }
    }
    if (count > SHOWN_NAMES) {
        buffer_format(&names, " and %zu more", count - SHOWN_NAMES);
    }
    problem->entry_count = kept;
    if (kept == 0) {
        error_in(tree->error, tree_shown(tree, tree->folder), "no input has an answer: %s",
                 buffer_string(&names));
        return error_remedy(tree->error, "put NAME.ans or NAME.out beside each NAME.in");
    }
    if (count > 0) {
        const char *outcome = count > 1 ? "they are left out" : "it is left out";
        if (has_main) {
            outcome = "the main solution's output is taken";
        }
        notes_add(tree->arena, &problem->notes, NOTE_WARNING, "no_answer",
                  "there is no answer for %s, so %s", buffer_string(&names), outcome);
    }
    return true;
}

// Reads a package that is to be judged as it stands.
static Problem *read_whole(Tree *tree) {
    Problem *problem = layout_read(tree);
    // A problem file, which has a `source`, says itself where its answers come from.
    if (problem && !problem->source && !settle_unanswered(tree, problem)) {
        return NULL;
    }
    return problem;
}

Problem *package_read(Arena *arena, const char *path, PackageContext context, Error *error) {
    Tree tree;
    return tree_open(arena, path, context, error, &tree) ? read_whole(&tree) : NULL;
}

static Problem *read_tests(Arena *arena, const char *path, PackageContext context, Error *error,
                           Tree *tree) {
    if (!tree_open(arena, path, context, error, tree)) {
        return NULL;
    }
    tree->tests_only = true;
    return layout_read(tree);
}

// Puts the tests from `--tests` into the subtasks of a problem that has no grammar to sort them by.
// The package's groups serve if they are as many as the subtasks; otherwise all tests share the
// points.
static void settle_subtasks(const Tree *tree, Problem *problem, const Problem *tests) {
    if (problem->subtask_count == 1) {
        for (size_t i = 0; i < problem->entry_count; i++) {
            TestEntry *entry = &problem->entries[i];
            entry->subtasks = (SubtaskSet){0};
            if (!entry->sample) {
                subtasks_add(&entry->subtasks, 0);
            }
        }
        return;
    }
    if (problem->subtask_count == tests->subtask_count) {
        notes_add(tree->arena, &problem->notes, NOTE_ASSUMED, "tests_by_group",
                  "the %zu groups of %s are taken for the problem's subtasks, in order",
                  tests->subtask_count, tree->origin);
        return;
    }
    double points = problem_points(problem);
    problem->subtask_count = 0;
    problem->scoring = SCORING_TEST;
    problem_add_subtask(tree->arena, problem, points, SCORING_TEST);
    for (size_t i = 0; i < problem->solution_count; i++) {
        Expectation *expected = &problem->solutions[i].expected;
        expected->by_subtask = NULL;
        expected->has_score &= expected->low >= points;
    }
    settle_subtasks(tree, problem, tests);
    notes_add(tree->arena, &problem->notes, NOTE_ASSUMED, "tests_share_points",
              "without `input`, nothing says which subtasks the tests of %s belong to, so they "
              "share the %s points equally and no partial score is expected",
              tree->origin, figure_points(points).text);
}

bool package_replace_tests(Arena *arena, Problem *problem, const char *path, PackageContext context,
                           Error *error) {
    Tree tree;
    const Problem *tests = read_tests(arena, path, context, error, &tree);
    if (!tests) {
        return false;
    }
    problem->entries = tests->entries;
    problem->entry_count = tests->entry_count;
    problem->digests_path = NULL;
    for (size_t i = 0; i < problem->entry_count; i++) {
        TestEntry *entry = &problem->entries[i];
        entry->weight = 1;
        entry->limits = (Limits){0};
        entry->checker = NULL;
        entry->validator_arguments = NULL;
    }
    for (size_t i = 0; i < tests->notes.count; i++) {
        if (tests->notes.items[i].kind != NOTE_ASSUMED) {
            notes_append(arena, &problem->notes,
                         &(Notes){.items = &tests->notes.items[i], .count = 1});
        }
    }
    if (!problem->grammar) {
        settle_subtasks(&tree, problem, tests);
    }
    return settle_unanswered(&tree, problem);
}

bool package_list_inputs(Arena *arena, const char *path, PackageContext context,
                         const TestEntry **entries, size_t *count, Error *error) {
    Tree tree;
    const Problem *tests = read_tests(arena, path, context, error, &tree);
    *entries = tests ? tests->entries : NULL;
    *count = tests ? tests->entry_count : 0;
    return tests != NULL;
}

static bool is_problem_file(const char *name) {
    return strcasecmp(path_extension(name), ".yaml") == 0 ||
           strcasecmp(path_extension(name), ".yml") == 0;
}

// Whether a folder has tests or a marker, unlike one that holds only statements or programs.
static bool may_be_task(const Tree *tree) {
    SCOPED_ARENA Arena scratch = {0};
    Pairs pairs;
    return !layout_find_pairs(tree, &scratch, &pairs) || pairs.count || pairs.stray_count ||
           pairs.marked_count;
}

// Reads one entry of a folder of tasks. If the entry is no task, `task->problem` is left null.
static bool read_task(const Tree *tree, const FolderEntry *entry, Task *task, Notes *notes) {
    Arena *arena = tree->arena;
    Tree inner = tree_enter(tree, entry->name);
    bool packed = entry->kind == FILE_REGULAR && unpack_accepts(entry->name);
    *task = (Task){inner.name, NULL};
    if (entry->kind == FILE_REGULAR && is_problem_file(entry->name)) {
        task->problem = native_read(tree, inner.folder);
        task->name = task->problem ? task->problem->name : NULL;
        return task->problem != NULL;
    }
    if (entry->kind != FILE_FOLDER && !packed) {
        return true;
    }
    // A link may not leave an archive. In the user's own folder, it adds a task from elsewhere.
    if (tree_is_archive(tree) && !tree_holds(tree, inner.folder)) {
        return false;
    }
    if ((packed || entry->is_link) &&
        !tree_open(arena, inner.folder, tree->context, tree->error, &inner)) {
        return false;
    }
    if (!may_be_task(&inner)) {
        notes_add(arena, notes, NOTE_WARNING, "not_a_task", "%s holds no tests, so it is no task",
                  tree_shown(tree, path_join(arena, tree->folder, entry->name)));
        return true;
    }
    if (packed) {
        task->name = inner.name;
    }
    task->problem = read_whole(&inner);
    return task->problem != NULL;
}

static bool add_task(const Tree *tree, Task task, Task **tasks, size_t *count) {
    for (size_t i = 0; i < *count; i++) {
        if (strcmp(text_folded(tree->arena, task.name),
                   text_folded(tree->arena, (*tasks)[i].name)) == 0) {
            error_in(tree->error, tree->origin, "two of its tasks are named %s", task.name);
            return error_remedy(tree->error, "move one of them elsewhere");
        }
    }
    *ARENA_PUSH(tree->arena, *tasks, *count) = task;
    return true;
}

// Moves `tree` down through folders that only wrap another, as in contest.zip/Day1/Tasks, until it
// is at one problem (`is_one`) or at the folder whose `listing` is the tasks.
static bool find_tasks(Tree *tree, Listing *listing, bool *is_one) {
    for (size_t depth = 0;; depth++) {
        if (!tree_list(tree, tree->folder, listing)) {
            return false;
        }
        *is_one = layout_is_one_problem(tree);
        if (*is_one || depth == TREE_DEPTH_LIMIT || listing->count != 1 ||
            listing->entries[0].kind != FILE_FOLDER || listing->entries[0].is_link) {
            return true;
        }
        Tree inner = tree_enter(tree, listing->entries[0].name);
        Tree trial = inner;
        bool wraps = strcasecmp(inner.name, "tasks") == 0 || (depth == 0 && tree_is_archive(tree));
        if (!wraps && layout_read(&trial)) {
            return true;
        }
        *tree = inner;
    }
}

bool package_read_tasks(Arena *arena, const char *path, PackageContext context, Task **tasks,
                        size_t *count, Notes *notes, Error *error) {
    Tree tree;
    Listing listing;
    bool is_one = false;
    *tasks = NULL;
    *count = 0;
    if (file_kind(path) == FILE_REGULAR && is_problem_file(path)) {
        Problem *problem = problem_read(arena, path, error);
        *ARENA_PUSH(arena, *tasks, *count) = (Task){problem ? problem->name : NULL, problem};
        return problem != NULL;
    }
    if (!tree_open(arena, path, context, error, &tree) || !find_tasks(&tree, &listing, &is_one)) {
        return false;
    }
    if (is_one) {
        Problem *problem = read_whole(&tree);
        return problem && add_task(&tree, (Task){tree.name, problem}, tasks, count);
    }
    for (size_t i = 0; i < listing.count; i++) {
        Task task;
        if (!read_task(&tree, &listing.entries[i], &task, notes) ||
            (task.problem && !add_task(&tree, task, tasks, count))) {
            tree_locate_error(&tree);
            return false;
        }
    }
    if (*count == 0) {
        error_in(error, path, "there are no tasks here");
        return error_remedy(error, "give each task a folder, such as SUM with Test01/SUM.INP and "
                                   "Test01/SUM.OUT in it");
    }
    return true;
}

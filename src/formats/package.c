#include "formats/package.h"

#include "base/path.h"
#include "base/text.h"

#include "base/translate.h"
#include "formats/layout.h"
#include "problem/bundled.h"
#include "problem/problem_file.h"
#include "problem/units.h"

#include <stdlib.h>

enum { SHOWN_NAMES = 20 };

bool package_is_at(const char *path) {
    return tree_can_open(path);
}

// Whether a test cannot be judged without an answer.
static bool needs_answers(const Problem *problem) {
    switch (problem->task) {
    case TASK_BATCH:
        return true;
    case TASK_OUTPUT_ONLY:
        return !problem->checker.program.path;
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
    if (has_main && problem->rules.main_writes_answers) {
        return true;
    }
    SCOPED_BUFFER Buffer names = {0};
    size_t count = 0;
    size_t kept = 0;
    for (size_t i = 0; i < problem->entry_count; i++) {
        const TestEntry *entry = &problem->entries[i];
        bool lacks = entry->kind == ENTRY_FILE && !entry->answer_path && needs_answers(problem);
        count += lacks;
        if (lacks && count <= SHOWN_NAMES) {
            buffer_format(&names, "%s%s", names.size ? ", " : "",
                          entry->input_path ? tree_shown(tree, entry->input_path) : entry->name);
        }
        if (!lacks || has_main) {
            problem->entries[kept++] = *entry;
        }
    }
    if (count > SHOWN_NAMES) {
        buffer_format(&names, _(" and %zu more"), count - SHOWN_NAMES);
    }
    problem->entry_count = kept;
    if (kept == 0) {
        error_in(tree->error, tree_shown(tree, tree->folder), _("no input has an answer: %s"),
                 buffer_string(&names));
        return error_remedy(tree->error, _("put NAME.ans or NAME.out beside each NAME.in"));
    }
    // Where a package has its tests made, answers are expected to be missing.
    if (count > 0 && !(has_main && notes_have(&problem->notes, "tests_made"))) {
        const char *outcome = ngettext_("it is left out", "they are left out", count);
        if (has_main) {
            outcome = _("the main solution's output is taken");
        }
        notes_add(tree->arena, &problem->notes, NOTE_WARNING, "no_answer",
                  _("there is no answer for %s, so %s"), buffer_string(&names), outcome);
    }
    return true;
}

Problem *package_read_tree(Tree *tree) {
    Problem *problem = layout_read(tree);
    // A problem file, which has a `source`, says itself where its answers come from.
    if (problem && !problem->source && !settle_unanswered(tree, problem)) {
        return NULL;
    }
    return problem;
}

Problem *package_read(Arena *arena, const char *path, PackageContext context, Error *error) {
    Tree tree;
    return tree_open(arena, path, context, error, &tree) ? package_read_tree(&tree) : NULL;
}

bool package_open_within(const Tree *tree, const char *path, Tree *inner) {
    if (!tree_is_archive(tree) || file_kind(path) != FILE_FOLDER) {
        return tree_open(tree->arena, path, tree->context, tree->error, inner);
    }
    *inner = tree_enter(tree, path_name(path));
    inner->folder = path;
    inner->notes = (Notes){0};
    return true;
}

bool package_may_be_solutions(const Tree *tree, const char *name) {
    return !tree->error->line && bundled_find(tree->arena, name) && !layout_has_any_marker(tree);
}

Problem *package_read_file(Arena *arena, const char *path, Error *error) {
    const char *bundled = bundled_find(arena, path);
    if (bundled || file_kind(path) != FILE_MISSING) {
        return problem_read(arena, bundled ? bundled : path, error);
    }
    error_set(error, FAULT_INPUT, _("there is no problem file, folder or archive `%s`"), path);
    error_remedy(error, _("give its path, or name a bundled problem: %s"),
                 text_list(arena, bundled_problems(arena)));
    return NULL;
}

Problem *package_read_any(Arena *arena, const char *path, PackageContext context, Error *error) {
    if (package_is_at(path)) {
        Tree tree;
        if (!tree_open(arena, path, context, error, &tree)) {
            return NULL;
        }
        Problem *problem = package_read_tree(&tree);
        if (problem || !package_may_be_solutions(&tree, path)) {
            return problem;
        }
    }
    return package_read_file(arena, path, error);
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
                  _("the %zu groups of %s are taken for the problem's subtasks, in order"),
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
              _("without `input`, nothing says which subtasks the tests of %s belong to, so they "
                "share the %s points equally and no partial score is expected"),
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
        entry->groups = (SubtaskSet){0};
    }
    problem->rules.main_writes_answers = tests->rules.main_writes_answers;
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
    for (size_t i = 0; tests && i < tests->entry_count; i++) {
        const TestEntry *entry = &tests->entries[i];
        if (!entry->input_path || entry->header.size || entry->footer.size) {
            error_in(error, path, _("test %s is generated, and is no file of this package"),
                     entry->name);
            return error_remedy(error,
                                _("write its tests out with `setjudge gen`, and give that folder"));
        }
    }
    *entries = tests ? tests->entries : NULL;
    *count = tests ? tests->entry_count : 0;
    return tests != NULL;
}

// The tests of a task: the files of input/ and output/, or else what gen/GEN makes.
#include "base/translate.h"
#include "formats/cms/reading.h"

#include "base/path.h"
#include "base/text.h"
#include "formats/cms/codenames.h"
#include "formats/common/name_table.h"

#include <string.h>

// input/ or output/.
typedef struct {
    const char *kind; // "input" or "output": the folder's name, and the start of each file's
    const char *path;
    Listing listing;
    NameTable names; // from a name, in lower case, to its place in the listing
} TestFolder;

typedef struct {
    CmsTask *task;
    TestFolder inputs;
    TestFolder outputs;
    bool follows_gen;     // gen/GEN describes these tests
    CmsProgram generator; // found when the first test needs it
    size_t made_count;    // of the inputs that are not in input/
    size_t stale_count;   // of the outputs whose inputs are generated again
} TestReading;

static bool open_folder(const CmsTask *task, const char *kind, TestFolder *folder) {
    Arena *arena = task->tree->arena;
    folder->kind = kind;
    if (!reader_list(task->tree, kind, &folder->path, &folder->listing)) {
        return false;
    }
    folder->names = name_table_new(arena, folder->listing.count);
    for (size_t i = 0; i < folder->listing.count; i++) {
        name_table_add(&folder->names, text_folded(arena, folder->listing.entries[i].name), i);
    }
    return true;
}

// The place in the listing of a test's file, or SIZE_MAX.
static size_t find_file(Arena *arena, const TestFolder *folder, size_t test) {
    return name_table_find(&folder->names, arena_format(arena, "%s%zu.txt", folder->kind, test));
}

// Sets `path` to a test's file, or to null if the folder lacks it.
static bool take_file(const Tree *tree, const TestFolder *folder, size_t test, const char **path) {
    size_t index = find_file(tree->arena, folder, test);
    *path = NULL;
    if (index == SIZE_MAX) {
        return true;
    }
    const FolderEntry *entry = &folder->listing.entries[index];
    *path = path_join(tree->arena, folder->path, entry->name);
    return (entry->kind == FILE_REGULAR && !entry->is_link) || tree_holds(tree, *path);
}

bool cms_states_scoring(const CmsTask *task) {
    return node_get(task->root, "score_type") && node_get(task->root, "score_type_parameters") &&
           node_get(task->root, "n_input");
}

static bool lacks_input(const TestReading *reading, size_t test, const char *reason) {
    const Tree *tree = reading->task->tree;
    error_in(tree->error, tree->folder, _("input/input%zu.txt is missing, and %s"), test, reason);
    return error_remedy(
        tree->error, _("make input/ and output/ first, with task-maker or cmsMake for instance"));
}

// task-maker reads this file in place of gen/GEN, which it then writes only for CMS to count from.
static bool has_cases_file(const Tree *tree) {
    return reader_has_beside(tree, (const char *const[]){"gen/cases.gen", NULL});
}

static bool count_tests(TestReading *reading, size_t *count) {
    CmsTask *task = reading->task;
    Error *error = task->tree->error;
    const Node *stated = cms_value(task, "n_input", NULL);
    long long number = (long long)task->gen.test_count;
    if (stated && !node_integer(stated, 1, TEST_COUNT_LIMIT, &number, error)) {
        return false;
    }
    *count = (size_t)number;
    reading->follows_gen = task->gen.path && *count == task->gen.test_count;
    if (stated && task->gen.path && !reading->follows_gen && !cms_states_scoring(task)) {
        error_at(error, stated->phrase.place,
                 ngettext_("`n_input` is %zu, but gen/GEN has %zu test",
                           "`n_input` is %zu, but gen/GEN has %zu tests", task->gen.test_count),
                 *count, task->gen.test_count);
        return error_remedy(error, _("make them agree, or remove `n_input`"));
    }
    if (!stated && !task->gen.path) {
        while (*count < TEST_COUNT_LIMIT &&
               find_file(task->tree->arena, &reading->inputs, *count) != SIZE_MAX) {
            ++*count;
        }
        cms_note(task, NOTE_ASSUMED, "test_count",
                 _("task.yaml has no `n_input`, so the tests are the %zu from input/input0.txt on"),
                 *count);
    }
    if (*count == 0 && has_cases_file(task->tree)) {
        return lacks_input(reading, 0, _("gen/cases.gen, which makes it, is not supported"));
    }
    if (*count == 0) {
        error_in(error, task->path, _("the task has no tests"));
        return error_remedy(error,
                            _("add input/input0.txt and output/output0.txt, or list tests in "
                              "gen/GEN"));
    }
    return true;
}

// Gives a generator or validator the file of constraints that task-maker lets it open.
static bool add_constraints(const Tree *tree, Tool *tool) {
    static const char *const names[] = {"gen/limiti.yaml", "gen/constraints.yaml", NULL};
    for (Words name = names; *name; name++) {
        const char *path = NULL;
        if (!tree_find(tree, tree->folder, *name, &path) ||
            (path && !reader_give_file(tree, tool, path_name(*name), path))) {
            return false;
        }
    }
    return true;
}

static bool find_generator(TestReading *reading, size_t test) {
    static const char *const stems[] = {"gen/generator", "gen/generatore", NULL};
    CmsTask *task = reading->task;
    const Tree *tree = task->tree;
    CmsProgram *generator = &reading->generator;
    if (generator->file) {
        return true;
    }
    if (has_cases_file(tree)) {
        return lacks_input(reading, test, _("gen/cases.gen, which makes it, is not supported"));
    }
    if (!cms_find_program(task, stems, generator)) {
        return false;
    }
    if (!generator->file) {
        return lacks_input(reading, test,
                           _("there is no gen/generator or gen/generatore to make it"));
    }
    if (generator->obstacle) {
        return lacks_input(reading, test,
                           arena_format(tree->arena, _("the generator %s %s"),
                                        cms_short_path(task, generator->file),
                                        generator->obstacle));
    }
    return add_constraints(tree, &generator->tool);
}

// Takes an input that input/ lacks from the test's line of gen/GEN.
static bool make_input(TestReading *reading, size_t test, TestEntry *entry) {
    const Tree *tree = reading->task->tree;
    if (!reading->follows_gen) {
        return lacks_input(reading, test, _("no line of a gen/GEN makes it"));
    }
    const GenTest *line = &reading->task->gen.tests[test];
    reading->made_count++;
    if (line->copied) {
        if (!tree_find(tree, tree->folder, line->copied, &entry->input_path)) {
            return false;
        }
        if (!entry->input_path || file_kind(entry->input_path) != FILE_REGULAR) {
            error_at(tree->error, line->place, _("there is no file `%s`"), line->copied);
            return error_remedy(tree->error, _("give its path from the task's folder"));
        }
        return true;
    }
    if (tree->tests_only) {
        return lacks_input(reading, test, _("only tests that exist can be taken from a package"));
    }
    if (!find_generator(reading, test)) {
        return false;
    }
    entry->kind = ENTRY_PROGRAM;
    entry->generator = reading->generator.tool;
    entry->generator.arguments = line->arguments;
    entry->generator.has_literal_arguments = true;
    // Another compiler or Python may give other bytes than those that the output was made for.
    reading->stale_count += entry->answer_path != NULL;
    entry->answer_path = NULL;
    return true;
}

static bool read_test(TestReading *reading, size_t test) {
    CmsTask *task = reading->task;
    const Tree *tree = task->tree;
    Problem *problem = task->problem;
    TestEntry *entry =
        problem_add_entry(tree->arena, problem, ENTRY_FILE, codename_of(tree->arena, test));
    if (!take_file(tree, &reading->inputs, test, &entry->input_path) ||
        !take_file(tree, &reading->outputs, test, &entry->answer_path) ||
        (!entry->input_path && !make_input(reading, test, entry))) {
        return false;
    }
    if (problem->task == TASK_OUTPUT_ONLY) {
        entry->output_name = arena_format(tree->arena, "output_%s.txt", entry->name);
    }
    if (reading->follows_gen) {
        // Without `#ST:`, all tests are in the first subtask.
        const char *number =
            arena_format(tree->arena, "%zu", MAX(task->gen.tests[test].subtask, 1));
        entry->validator_arguments = words_join(tree->arena, (const char *[]){number, NULL}, NULL);
    }
    // Leaving the test out would change every score.
    if (!entry->answer_path && !tree->tests_only && problem->task != TASK_COMMUNICATION &&
        !problem_solution(problem, SOLUTION_MAIN)) {
        error_in(tree->error, tree->folder,
                 _("test %zu has no answer, and no official solution can write one"), test);
        return error_remedy(
            tree->error, _("add input/input%zu.txt with output/output%zu.txt, or sol/solution.cpp"),
            test, test);
    }
    return true;
}

// Any file of input/ counts as an input.
static const char *answer_of(Arena *arena, const char *name) {
    return slice_starts_with(slice_of(name), "input")
               ? arena_format(arena, "output/output%s", name + strlen("input"))
               : "";
}

static bool read_validator(CmsTask *task) {
    static const char *const stems[] = {"gen/validator", "gen/valida", NULL};
    Problem *problem = task->problem;
    CmsProgram validator;
    if (!cms_find_program(task, stems, &validator)) {
        return false;
    }
    if (validator.obstacle) {
        cms_note(task, NOTE_WARNING, "validator_not_run",
                 _("%s %s, so the inputs are not validated"), cms_short_path(task, validator.file),
                 validator.obstacle);
    } else if (validator.file) {
        *ARENA_PUSH(task->tree->arena, problem->validators, problem->validator_count) =
            validator.tool;
        return add_constraints(task->tree, problem->validators);
    }
    return true;
}

bool cms_read_tests(CmsTask *task) {
    TestReading reading = {.task = task};
    size_t count = 0;
    if (!open_folder(task, "input", &reading.inputs) ||
        !open_folder(task, "output", &reading.outputs) || !count_tests(&reading, &count)) {
        return false;
    }
    for (size_t test = 0; test < count; test++) {
        if (!read_test(&reading, test)) {
            return false;
        }
    }
    if (reading.made_count > 0) {
        cms_note(task, NOTE_ASSUMED, "tests_made",
                 _("input/ lacks %zu of the %zu tests, which are made as gen/GEN says"),
                 reading.made_count, count);
    }
    if (reading.stale_count > 0) {
        cms_note(task, NOTE_WARNING, "unread_files",
                 ngettext_("not used: %zu file of output/ whose input is generated anew",
                           "not used: %zu files of output/ whose input is generated anew",
                           reading.stale_count),
                 reading.stale_count);
    }
    return unused_name_inputs(task->tree, task->problem, "input", answer_of) &&
           (task->tree->tests_only || read_validator(task));
}

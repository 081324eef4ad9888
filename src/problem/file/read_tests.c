#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "problem/file/reader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { ENTRY_LIMIT = 10000, FILLED_LIMIT = 10000 };

static bool is_input_name(const char *name) {
    const char *extension = path_extension(name);
    return name[0] != '.' &&
           (strcasecmp(extension, ".in") == 0 || strcasecmp(extension, ".inp") == 0);
}

// NAME.ans or NAME.out beside NAME.in, or null.
static const char *answer_beside(Arena *arena, const char *input) {
    int stem = (int)(path_extension(input) - input);
    const char *found = file_find_any_case(arena, arena_format(arena, "%.*s.ans", stem, input));
    return found ? found : file_find_any_case(arena, arena_format(arena, "%.*s.out", stem, input));
}

static bool prints_answers(TaskKind task) {
    switch (task) {
    case TASK_BATCH:
    case TASK_OUTPUT_ONLY:
        return true;
    case TASK_INTERACTIVE:
    case TASK_COMMUNICATION:
        break;
    }
    return false;
}

static bool add_sample(ProblemReader *reader, const Node *node, const char *path) {
    Arena *arena = reader->arena;
    const char *stem = path_stem(arena, path);
    TestEntry *entry = problem_add_entry(arena, reader->problem, ENTRY_FILE,
                                         arena_format(arena, "sample-%s", stem));
    entry->sample = true;
    entry->input_path = path;
    entry->answer_path = answer_beside(arena, path);
    if (!entry->answer_path && prints_answers(reader->problem->task)) {
        error_at(reader->error, node->phrase.place, _("the sample %s has no answer"), path);
        return error_remedy(reader->error, _("save the statement's output beside it as %s.ans"),
                            stem);
    }
    return true;
}

static bool read_samples(ProblemReader *reader) {
    const Node *node = node_get(reader->root, "samples");
    const char *folder = NULL;
    Listing listing;
    if (!node) {
        return true;
    }
    if (!reader_path(reader, node, &folder) ||
        !folder_list(reader->arena, folder, &listing, reader->error)) {
        error_move_to(reader->error, node->phrase.place);
        return false;
    }
    for (size_t i = 0; i < listing.count; i++) {
        const FolderEntry *file = &listing.entries[i];
        if (file->kind == FILE_REGULAR && is_input_name(file->name) &&
            !add_sample(reader, node, path_join(reader->arena, folder, file->name))) {
            return false;
        }
    }
    if (reader->problem->entry_count == 0) {
        notes_add(reader->arena, &reader->problem->notes, NOTE_WARNING, "no_samples",
                  _("%s holds no NAME.in with NAME.ans, so there are no samples"), folder);
    }
    return true;
}

static bool read_shapes(ProblemReader *reader, const Node *node, Recipe *recipe) {
    size_t count = 0;
    const Node *list = node_items(node, &count);
    bool by_variable = node && node->kind == NODE_MAP;
    if (by_variable) {
        list = node->items;
        count = node->count;
    }
    ShapeChoice *choices = ARENA_NEW(reader->arena, ShapeChoice, count);
    for (size_t i = 0; i < count; i++) {
        if (!node_expect(&list[i], NODE_TEXT, "shape: {a: sorted}", reader->error)) {
            return false;
        }
        Phrase everything = {"", list[i].phrase.place};
        choices[i] = (ShapeChoice){by_variable ? list[i].key : everything, list[i].phrase};
    }
    if (count == 0) {
        return true;
    }
    recipe->shapes =
        shapes_parse(reader->arena, reader->problem->grammar, choices, count, reader->error);
    return recipe->shapes != NULL;
}

static bool needs_grammar(ProblemReader *reader, const Node *node) {
    if (reader->problem->grammar) {
        return true;
    }
    error_at(reader->error, node->phrase.place, _("tests cannot be generated without `input`"));
    return error_remedy(reader->error,
                        _("describe the input, or give this entry a `run` or a `file`"));
}

// A word, or a number that caps the sizes.
static bool read_size(ProblemReader *reader, const Node *size, Recipe *recipe) {
    enum { LARGEST_CAP = 50000000 };
    static const char *const sizes[] = {
        [SIZE_LARGEST] = "largest", [SIZE_SMALLEST] = "smallest", [SIZE_RANDOM] = "random", NULL};
    int choice = SIZE_LARGEST;
    long long cap = 0;
    bool is_number = size && size->kind == NODE_TEXT && char_is_digit(size->phrase.text[0]);
    bool read = is_number ? node_integer(size, 1, LARGEST_CAP, &cap, reader->error)
                          : !size || node_choice(size, sizes, &choice, reader->error);
    recipe->size = (SizeChoice)choice;
    recipe->size_cap = (size_t)cap;
    return read;
}

static bool read_seed(ProblemReader *reader, const Node *seed, TestEntry *entry) {
    if (!seed) {
        return true;
    }
    if (!node_expect(seed, NODE_TEXT, "seed: 7", reader->error)) {
        return false;
    }
    char *end = NULL;
    errno = 0;
    entry->seed = strtoull(seed->phrase.text, &end, 10);
    entry->has_seed = true;
    if (char_is_digit(seed->phrase.text[0]) && !*end && !errno) {
        return true;
    }
    error_at(reader->error, seed->phrase.place, _("`%s` is not a seed"), seed->phrase.text);
    return error_remedy(reader->error, _("write a whole number from 0 to 2^64 - 1, in digits"));
}

static bool read_recipe(ProblemReader *reader, const Node *node, TestEntry *entry) {
    const Problem *problem = reader->problem;
    if (entry->subtask == 0) {
        entry->subtask = problem->subtask_count;
    }
    return needs_grammar(reader, node) &&
           reader_facts(reader, node_get(node, "where"),
                        problem->subtasks[entry->subtask - 1].facts, &entry->recipe.narrow) &&
           read_shapes(reader, node_get(node, "shape"), &entry->recipe) &&
           read_size(reader, node_get(node, "size"), &entry->recipe);
}

static bool refuse_keys(ProblemReader *reader, const Node *node, const char *kind,
                        const char *const *keys) {
    for (; *keys; keys++) {
        const Node *extra = node_get(node, *keys);
        if (extra) {
            error_at(reader->error, extra->key.place, _("`%s` does not go with `%s`"), *keys, kind);
            return error_remedy(reader->error, _("remove one of the two"));
        }
    }
    return true;
}

// A stated answer is the test's. One that only lies beside the input leaves that to the main
// solution. Either is held against it.
static bool read_answer(ProblemReader *reader, const Node *answer, TestEntry *entry) {
    if (answer && !reader_path(reader, answer, &entry->answer_path)) {
        return false;
    }
    if (prints_answers(reader->problem->task)) {
        const char *beside = is_input_name(path_name(entry->input_path))
                                 ? answer_beside(reader->arena, entry->input_path)
                                 : NULL;
        entry->held_answer_path = answer ? entry->answer_path : beside;
    }
    return true;
}

// Reads where the entry's inputs come from: a `file`, a generator to `run`, or else the grammar.
static bool read_origin(ProblemReader *reader, const Node *node, TestEntry *entry) {
    static const char *const not_with_file[] = {"run",  "count", "where", "shape",
                                                "size", "seed",  NULL};
    static const char *const not_with_run[] = {"shape", "size", NULL};
    const Node *file = node_get(node, "file");
    const Node *run = node_get(node, "run");
    const Node *answer = node_get(node, "answer");
    if (answer && !file) {
        error_at(reader->error, answer->key.place, _("`answer` names the answer to a `file`"));
        return error_remedy(reader->error, _("for a promise, write `where: answer = \"YES\"`"));
    }
    if (file) {
        entry->kind = ENTRY_FILE;
        if (!refuse_keys(reader, node, "file", not_with_file) ||
            !reader_path(reader, file, &entry->input_path)) {
            return false;
        }
        entry->name = path_stem(reader->arena, entry->input_path);
        return read_answer(reader, answer, entry);
    }
    if (run) {
        entry->kind = ENTRY_PROGRAM;
        if (!refuse_keys(reader, node, "run", not_with_run) ||
            !reader_facts(reader, node_get(node, "where"), NULL, &entry->recipe.narrow) ||
            !reader_command(reader, run, (const char *[]){"seed", "i", NULL}, &entry->generator)) {
            return false;
        }
        entry->name = path_stem(reader->arena, entry->generator.path);
        return true;
    }
    return read_recipe(reader, node, entry);
}

// Entries with no `name` may end up with the same default one. Their numbers then carry on: two
// entries of two tests each give test-01 to test-04.
static bool read_name(ProblemReader *reader, const Node *name, TestEntry *entry) {
    if (name) {
        entry->name = name->phrase.text;
    }
    if (name && (!path_is_plain_name(entry->name) || strcasecmp(entry->name, "sample") == 0)) {
        error_at(reader->error, name->phrase.place, _("`%s` cannot name a test"), entry->name);
        return error_remedy(reader->error,
                            _("use a short name without slashes, other than `sample`"));
    }
    for (const TestEntry *other = reader->problem->entries; other < entry; other++) {
        if (other->count == 0 || strcasecmp(other->name, entry->name) != 0) {
            continue;
        }
        if (name) {
            error_at(reader->error, name->phrase.place, _("an earlier entry is named `%s` too"),
                     entry->name);
            return error_remedy(reader->error, _("give each entry its own name"));
        }
        entry->first_number = other->first_number + other->count;
    }
    return true;
}

static bool read_entry(ProblemReader *reader, const Node *node) {
    static const char *const keys[] = {"name", "subtask", "count",  "where", "shape", "size",
                                       "run",  "file",    "answer", "seed",  NULL};
    Problem *problem = reader->problem;
    TestEntry *entry = problem_add_entry(reader->arena, problem, ENTRY_GRAMMAR, "test");
    entry->place = node->phrase.place;
    if (node->kind == NODE_TEXT && strcmp(node->phrase.text, "default") == 0) {
        entry->kind = ENTRY_DEFAULT;
        return needs_grammar(reader, node);
    }
    const Node *subtask = node_get(node, "subtask");
    const Node *count = node_get(node, "count");
    long long number = 1;
    if (!node_expect_keys(node, keys, reader->error) ||
        (count && !node_integer(count, 1, TEST_COUNT_LIMIT, &number, reader->error)) ||
        (subtask && !reader_subtask_number(reader, subtask->phrase, problem->subtask_count,
                                           &entry->subtask))) {
        return false;
    }
    entry->count = (size_t)number;
    size_t made_for = entry->subtask ? entry->subtask : problem->subtask_count;
    subtasks_add(&entry->subtasks, made_for - 1);
    return read_origin(reader, node, entry) && read_seed(reader, node_get(node, "seed"), entry) &&
           read_name(reader, node_get(node, "name"), entry);
}

static bool read_test_count(ProblemReader *reader) {
    Problem *problem = reader->problem;
    const Node *node = node_get(reader->root, "test_count");
    long long count = 0;
    if (node && !node_integer(node, 1, FILLED_LIMIT, &count, reader->error)) {
        return false;
    }
    problem->test_count = (size_t)count;
    if (node && problem->test_count < problem->subtask_count) {
        error_at(reader->error, node->phrase.place, _("there are more subtasks than tests"));
        return error_remedy(reader->error, _("ask for at least %zu"), problem->subtask_count);
    }
    return true;
}

static bool check_promises(ProblemReader *reader) {
    if (prints_answers(reader->problem->task) || !problem_has_promises(reader->problem)) {
        return true;
    }
    error_at(reader->error, node_get(reader->root, "input")->key.place,
             _("there is a promise about `answer`, but solutions to this kind of task print none"));
    return error_remedy(reader->error, _("hold the promise with a `validator` program"));
}

bool reader_tests(ProblemReader *reader) {
    Problem *problem = reader->problem;
    const Node *node = node_get(reader->root, "tests");
    if (!read_samples(reader) || !read_test_count(reader)) {
        return false;
    }
    if (!node && problem->grammar) {
        TestEntry *entry = problem_add_entry(reader->arena, problem, ENTRY_DEFAULT, "test");
        entry->place = node_get(reader->root, "input")->key.place;
    }
    size_t count = 0;
    const Node *list = node_items(node, &count);
    size_t tests = 0;
    for (size_t i = 0; i < count; i++) {
        if (!read_entry(reader, &list[i])) {
            return false;
        }
        tests += problem->entries[problem->entry_count - 1].count;
        if (tests > TEST_COUNT_LIMIT || i == ENTRY_LIMIT) {
            error_at(reader->error, list[i].phrase.place, _("more than %d tests or %d entries"),
                     TEST_COUNT_LIMIT, ENTRY_LIMIT);
            return error_remedy(reader->error, _("to try many inputs, use `setjudge stress`"));
        }
    }
    return check_promises(reader);
}

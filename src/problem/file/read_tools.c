#include "problem/file/reader.h"

#include <string.h>

static const char *const comparisons[] = {
    [COMPARE_TOKENS] = "tokens", [COMPARE_LINES] = "lines", [COMPARE_EXACT] = "exact", NULL};

static bool read_program(ProblemReader *reader, const Node *map, const char *const *protocols,
                         Tool *tool) {
    static const char *const keys[] = {"program", "protocol", "partial", NULL};
    if (!node_expect_keys(map, keys, reader->error)) {
        return false;
    }
    const Node *program = reader_require(reader, map, "program", "check.cpp");
    const Node *protocol = node_get(map, "protocol");
    const Node *partial = node_get(map, "partial");
    int choice = PROTOCOL_TESTLIB;
    bool gives_partial = false;
    bool read = program && (!partial || node_flag(partial, &gives_partial, reader->error)) &&
                (!protocol || node_choice(protocol, protocols, &choice, reader->error)) &&
                reader_path(reader, program, &tool->path);
    tool->protocol = (Protocol)choice;
    reader->problem->checker.partial |= gives_partial;
    return read;
}

static bool read_comparison(ProblemReader *reader, const Node *node, Checker *checker) {
    static const char *const keys[] = {"compare", "ignore_case", "float", "program", NULL};
    Error *error = reader->error;
    const Node *compare = node->kind == NODE_TEXT ? node : node_get(node, "compare");
    const Node *ignore_case = node_get(node, "ignore_case");
    const Node *tolerance = node_get(node, "float");
    int choice = COMPARE_TOKENS;
    if ((node->kind != NODE_TEXT && !node_expect_keys(node, keys, error)) ||
        (compare && !node_choice(compare, comparisons, &choice, error)) ||
        (ignore_case && !node_flag(ignore_case, &checker->ignore_case, error)) ||
        (tolerance && !node_real(tolerance, 0, 1e9, &checker->absolute_tolerance, error))) {
        return false;
    }
    checker->comparison = (Comparison)choice;
    checker->tolerant = tolerance != NULL;
    checker->relative_tolerance = checker->absolute_tolerance;
    if (choice == COMPARE_EXACT && tolerance) {
        error_at(error, tolerance->key.place, "`exact` compares bytes, so `float` cannot apply");
        return error_remedy(error, "use `compare: lines` or `compare: tokens`");
    }
    return true;
}

static bool read_checker(ProblemReader *reader) {
    static const char *const protocols[] = {[PROTOCOL_TESTLIB] = "testlib",
                                            [PROTOCOL_KATTIS] = "kattis",
                                            [PROTOCOL_THEMIS] = "themis",
                                            NULL};
    const Node *node = node_get(reader->root, "checker");
    Checker *checker = &reader->problem->checker;
    if (node_get(node, "program") || node_get(node, "protocol") || node_get(node, "partial")) {
        return read_program(reader, node, protocols, &checker->program);
    }
    if (node && strchr(node->phrase.text, '.')) {
        error_at(reader->error, node->phrase.place, "a checker program needs its protocol");
        return error_remedy(reader->error,
                            "write {program: %s, protocol: testlib}, or kattis or "
                            "themis",
                            node->phrase.text);
    }
    return !node || read_comparison(reader, node, checker);
}

static bool read_interactor(ProblemReader *reader) {
    static const char *const protocols[] = {
        [PROTOCOL_TESTLIB] = "testlib", [PROTOCOL_KATTIS] = "kattis", NULL};
    const Node *node = node_get(reader->root, "interactor");
    if (!node) {
        return true;
    }
    if (node_get(reader->root, "files")) {
        error_at(reader->error, node->key.place, "an interactive problem cannot have `files`");
        return error_remedy(reader->error,
                            "remove `files`: the two programs talk over the streams");
    }
    reader->problem->task = TASK_INTERACTIVE;
    return read_program(reader, node, protocols, &reader->problem->interactor);
}

static bool read_validators(ProblemReader *reader) {
    Problem *problem = reader->problem;
    size_t count = 0;
    const Node *list = node_items(node_get(reader->root, "validator"), &count);
    for (size_t i = 0; i < count; i++) {
        Tool *validator = ARENA_PUSH(reader->arena, problem->validators, problem->validator_count);
        if (!reader_path(reader, &list[i], &validator->path)) {
            return false;
        }
    }
    return true;
}

static bool read_repair(ProblemReader *reader, const Node *node, Tool *repair) {
    if (node && !reader->problem->grammar) {
        error_at(reader->error, node->key.place, "there is no `input` to draw the tests to repair");
        return error_remedy(reader->error, "describe the input's lines under `input:`");
    }
    return reader_command(reader, node, (const char *[]){"seed", NULL}, repair);
}

// Subtasks that say nothing of their inputs all get the same tests. One of them is the full
// problem.
static void note_unrestricted_subtasks(ProblemReader *reader) {
    Problem *problem = reader->problem;
    size_t last = problem->subtask_count;
    while (last > 0 && subtask_is_restricted(&problem->subtasks[last - 1])) {
        last--;
    }
    for (size_t number = 1; number < last && problem->grammar; number++) {
        if (!subtask_is_restricted(&problem->subtasks[number - 1])) {
            notes_add(reader->arena, &problem->notes, NOTE_WARNING, "subtask_takes_all",
                      "subtask %zu has no `where`, so every test counts in it, as in subtask %zu; "
                      "if facts cannot state its inputs, give it a `validator`",
                      number, last);
        }
    }
}

static bool read_subtask_tools(ProblemReader *reader) {
    size_t count = 0;
    const Node *list = node_items(node_get(reader->root, "subtasks"), &count);
    for (size_t i = 0; i < count; i++) {
        Subtask *subtask = &reader->problem->subtasks[i];
        if (!reader_command(reader, node_get(&list[i], "validator"), (const char *[]){NULL},
                            &subtask->validator) ||
            !read_repair(reader, node_get(&list[i], "repair"), &subtask->repair)) {
            return false;
        }
    }
    note_unrestricted_subtasks(reader);
    return true;
}

bool reader_tools(ProblemReader *reader) {
    return read_validators(reader) &&
           read_repair(reader, node_get(reader->root, "repair"), &reader->problem->repair) &&
           read_subtask_tools(reader) && read_checker(reader) && read_interactor(reader);
}

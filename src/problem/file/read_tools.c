#include "base/translate.h"
#include "problem/file/reader.h"
#include "problem/process_limit.h"
#include "problem/subtask_arguments.h"

#include <string.h>

static const char *const comparisons[] = {
    [COMPARE_TOKENS] = "tokens", [COMPARE_LINES] = "lines", [COMPARE_EXACT] = "exact", NULL};

// The `program` of a checker, interactor or manager: its source, and any arguments.
static bool read_command(ProblemReader *reader, const Node *map, const char *example, Tool *tool) {
    const Node *program = reader_require(reader, map, "program", example);
    if (!program || !node_expect(program, NODE_TEXT, example, reader->error)) {
        return false;
    }
    // The whole text may be the name of a file or folder.
    if (reader_path(reader, program, &tool->path)) {
        return true;
    }
    return strchr(program->phrase.text, ' ') &&
           reader_command(reader, program, subtask_placeholders, tool);
}

static bool read_partial(ProblemReader *reader, const Node *map) {
    const Node *partial = node_get(map, "partial");
    bool gives_partial = false;
    if (partial && !node_flag(partial, &gives_partial, reader->error)) {
        return false;
    }
    reader->problem->checker.partial |= gives_partial;
    return true;
}

static bool read_program(ProblemReader *reader, const Node *map, bool is_checker, Tool *tool) {
    static const char *const keys[] = {"program", "protocol", "partial", NULL};
    static const Protocol protocols[] = {PROTOCOL_TESTLIB, PROTOCOL_KATTIS, PROTOCOL_CMS,
                                         PROTOCOL_THEMIS};
    const char *const names[] = {"testlib", "kattis", "cms", is_checker ? "themis" : NULL, NULL};
    const Node *protocol = node_get(map, "protocol");
    int choice = 0;
    bool read = node_expect_keys(map, keys, reader->error) && read_partial(reader, map) &&
                (!protocol || node_choice(protocol, names, &choice, reader->error)) &&
                read_command(reader, map, "check.cpp", tool);
    tool->protocol = protocols[choice];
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
        error_at(error, tolerance->key.place, _("`exact` compares bytes, so `float` cannot apply"));
        return error_remedy(error, _("use `compare: lines` or `compare: tokens`"));
    }
    return true;
}

static bool read_checker(ProblemReader *reader) {
    const Node *node = node_get(reader->root, "checker");
    Checker *checker = &reader->problem->checker;
    if (node_get(node, "program") || node_get(node, "protocol") || node_get(node, "partial")) {
        return read_program(reader, node, true, &checker->program);
    }
    if (node && strchr(node->phrase.text, '.')) {
        error_at(reader->error, node->phrase.place, _("a checker program needs its protocol"));
        return error_remedy(reader->error,
                            _("write {program: %s, protocol: testlib}, or kattis, cms or themis"),
                            node->phrase.text);
    }
    return !node || read_comparison(reader, node, checker);
}

static bool refuse_files(ProblemReader *reader, const Node *node) {
    if (!node_get(reader->root, "files")) {
        return true;
    }
    error_at(reader->error, node->key.place, _("an interactive problem cannot have `files`"));
    return error_remedy(reader->error, _("remove `files`: the two programs talk over the streams"));
}

// With a `checker`, the manager prints an output for that to rule on. `checker: tokens` only states
// the default, as the template does.
static void use_manager(ProblemReader *reader, Manager manager) {
    Problem *problem = reader->problem;
    problem->task = TASK_COMMUNICATION;
    problem->manager = manager;
    const Node *checker = node_get(reader->root, "checker");
    bool is_default =
        !checker || (checker->kind == NODE_TEXT && problem->checker.comparison == COMPARE_TOKENS);
    problem->rules.compares_interactor_output = !is_default;
}

static bool read_interactor(ProblemReader *reader) {
    const Node *node = node_get(reader->root, "interactor");
    Tool tool = {0};
    if (!node) {
        return true;
    }
    if (!refuse_files(reader, node) || !read_program(reader, node, false, &tool)) {
        return false;
    }
    // What CMS has for an interactor is a manager.
    if (tool.protocol == PROTOCOL_CMS) {
        use_manager(reader, (Manager){.program = tool, .process_count = 1, .uses_streams = true});
    } else {
        reader->problem->task = TASK_INTERACTIVE;
        reader->problem->interactor = tool;
    }
    return true;
}

static bool read_manager(ProblemReader *reader) {
    static const char *const keys[] = {"program", "processes", "io", "protocol", "partial", NULL};
    enum { STREAMS, FIFOS };
    static const char *const ways[] = {[STREAMS] = "streams", [FIFOS] = "fifos", NULL};
    Error *error = reader->error;
    const Node *node = node_get(reader->root, "manager");
    if (!node) {
        return true;
    }
    if (node_get(reader->root, "interactor")) {
        error_at(error, node->key.place,
                 _("a problem cannot have both `manager` and `interactor`"));
        return error_remedy(error, _("remove one of them"));
    }
    if (node->kind == NODE_TEXT) {
        error_at(error, node->phrase.place, _("a manager is named under `program`"));
        return error_remedy(error, _("write {program: %s, processes: 1}"), node->phrase.text);
    }
    const Node *processes = node_get(node, "processes");
    const Node *io = node_get(node, "io");
    const Node *protocol = node_get(node, "protocol");
    Tool tool = {.protocol = PROTOCOL_CMS};
    long long count = 1;
    int way = STREAMS;
    int only_choice = 0;
    if (!refuse_files(reader, node) || !node_expect_keys(node, keys, error) ||
        (processes && !node_integer(processes, 1, PROCESS_LIMIT, &count, error)) ||
        (io && !node_choice(io, ways, &way, error)) ||
        (protocol && !node_choice(protocol, (const char *[]){"cms", NULL}, &only_choice, error)) ||
        !read_partial(reader, node) || !read_command(reader, node, "manager.cpp", &tool)) {
        return false;
    }
    use_manager(reader, (Manager){tool, (size_t)count, .uses_streams = way == STREAMS});
    return true;
}

// `type` may repeat what `interactor` or `manager` implies, but not contradict it.
static bool read_type(ProblemReader *reader) {
    static const char *const names[] = {"batch", "interactive", "communication", "output-only",
                                        NULL};
    static const char *const tool_keys[] = {NULL, "interactor", "manager", NULL};
    const Node *node = node_get(reader->root, "type");
    int type = 0;
    if (!node) {
        return true;
    }
    if (!node_choice(node, names, &type, reader->error)) {
        return false;
    }
    if (tool_keys[type]) {
        return reader_require(reader, reader->root, tool_keys[type], "{program: FILE}");
    }
    if (reader->problem->task != TASK_BATCH) {
        error_at(reader->error, node->phrase.place,
                 _("a task of the type `%s` cannot have an `interactor` or a `manager`"),
                 names[type]);
        return error_remedy(reader->error, _("remove `type`, or that program"));
    }
    if (strcmp(names[type], "output-only") == 0) {
        reader->problem->task = TASK_OUTPUT_ONLY;
    }
    return true;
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
        error_at(reader->error, node->key.place,
                 _("there is no `input` to draw the tests to repair"));
        return error_remedy(reader->error, _("describe the input's lines under `input:`"));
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
            notes_add(
                reader->arena, &problem->notes, NOTE_WARNING, "subtask_takes_all",
                _("subtask %zu has no `where`, so every test counts in it, as in subtask %zu; "
                  "if facts cannot state its inputs, give it a `validator`"),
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
           read_subtask_tools(reader) && read_checker(reader) && read_interactor(reader) &&
           read_manager(reader) && read_type(reader);
}

// A DMOJ or VNOJ problem: init.yml, with its files beside it or in an archive.
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "formats/common/name_table.h"
#include "formats/dmoj/dmoj.h"
#include "formats/dmoj/reading.h"
#include "problem/units.h"

#include <string.h>

// DMOJ counts memory in KiB, but a `memory_limit` below LEAST_KILOBYTES can only be meant in MiB.
enum { LEAST_KILOBYTES = 16384, DEFAULT_OUTPUT_LIMIT = 25165824 };

typedef struct {
    const Tree *tree;
    DmojFiles files;
    Problem *problem;
    DmojScope root;
    NameTable batched; // the entries of batches, by their files
    size_t *batches;   // the subtask of each batch
    size_t batch_count;
    SubtaskSet barrier; // the subtasks worth nothing so far: failing one ends the judging
    bool in_pretests;
    bool last_is_open; // the last subtask is no batch, so the next single case may join it
    bool has_programs; // a checker or an interactor, which may give partial credit
    // The interactor or manager, which gives each case its points unless a checker does; or null.
    const Tool *partner;
    // The last case's `checker` and points, and the Checker made from them.
    const Node *last_checker;
    double last_points;
    const Checker *checker;
} Reading;

// A case is worth 1 point unless it says otherwise, and a pretest is worth nothing. DMOJ takes the
// points only from a pretest that is in no batch.
static bool read_points(const Reading *reading, const DmojScope *scope, double *points) {
    if (reading->in_pretests && !dmoj_get(scope, "batched")) {
        *points = 0;
        return true;
    }
    const Node *node = dmoj_get(scope, "points");
    *points = 1;
    return !node || node_real(node, 0, MOST_POINTS, points, reading->tree->error);
}

// After an interactor or a manager, VNOJ runs a case's checker unless it is absent or the bare word
// `standard`.
static bool settle_check_after_interactor(const Reading *reading, const DmojScope *scope) {
    const Node *node = dmoj_get(scope, "checker");
    bool checked = node && strcmp(node->phrase.text, "standard") != 0;
    PackageRules *rules = &reading->problem->rules;
    if (reading->checker && checked != rules->compares_interactor_output) {
        return reader_refuse(
            reading->tree, scope->map,
            _("an interactor or manager with a `checker` for only some of the cases"));
    }
    rules->compares_interactor_output = checked;
    return true;
}

static bool choose_checker(Reading *reading, const DmojScope *scope, double points,
                           TestEntry *entry) {
    const Tree *tree = reading->tree;
    const Node *node = dmoj_get(scope, "checker");
    const Node *own_points = dmoj_get(scope, "points");
    if (tree->tests_only) {
        return true;
    }
    if (own_points && !node_real(own_points, 0, MOST_POINTS, &points, tree->error)) {
        return false;
    }
    if (reading->partner && !settle_check_after_interactor(reading, scope)) {
        return false;
    }
    // Cases in a row usually have the same checker and points, and then share one Checker.
    if (!reading->checker || node != reading->last_checker || points != reading->last_points) {
        Checker *checker = ARENA_NEW(tree->arena, Checker, 1);
        if (!dmoj_checker(tree, node, points, checker)) {
            return false;
        }
        if (reading->partner && reading->partner->protocol == PROTOCOL_TESTLIB &&
            !checker->program.path) {
            checker->score_scale = points;
        }
        if (!reading->checker) {
            reading->problem->checker = *checker;
        }
        reading->has_programs |= reading->partner || checker->program.path;
        reading->checker = checker;
        reading->last_checker = node;
        reading->last_points = points;
    }
    entry->checker = reading->checker;
    return true;
}

// The index of an earlier entry with the same files and settings, or else the index that this one
// will get. Batches often repeat the cases of earlier ones, and those need to run only once.
static size_t find_repeat(Reading *reading, const DmojScope *scope, const TestEntry *entry) {
    const char *key = arena_format(
        reading->tree->arena, "%s\n%s\n%p\n%g\n%lld", entry->input_path,
        entry->answer_path ? entry->answer_path : "", (const void *)dmoj_get(scope, "checker"),
        entry->checker ? entry->checker->score_scale : 0, (long long)entry->limits.output_bytes);
    return name_table_add(&reading->batched, key, reading->problem->entry_count);
}

// The input's name without its extension, unless that is a number, as in sum.in.1.
static const char *case_name(Arena *arena, const char *input) {
    const char *extension = path_extension(input);
    bool numbered = *extension && char_is_digit(extension[1]);
    size_t length = numbered ? strlen(input) : (size_t)(extension - input);
    return reader_test_name(arena, arena_copy(arena, (Slice){input, length}));
}

// Reads an `output_limit_length` that a case or its batch has in place of the problem's.
static bool read_own_output_limit(const Reading *reading, const DmojScope *scope, Limits *limits) {
    const Node *node = dmoj_get(scope, "output_limit_length");
    long long bytes = 0;
    if (!node || reading->tree->tests_only ||
        node == dmoj_get(&reading->root, "output_limit_length")) {
        return true;
    }
    if (!node_integer(node, 1, 1024 * GIB, &bytes, reading->tree->error)) {
        return false;
    }
    limits->output_bytes = bytes;
    return true;
}

static void note_empty_input(const Reading *reading, const Node *output) {
    Notes *notes = &reading->problem->notes;
    if (!notes_have(notes, "empty_input")) {
        notes_add(reading->tree->arena, notes, NOTE_ASSUMED, "empty_input",
                  _("a case%s%s has no `in`; as on DMOJ, every such case gets an empty input"),
                  output ? _(" with the answer ") : "", output ? output->phrase.text : "");
    }
}

// Reads where a case's input and answer come from. DMOJ runs the generator unless there are both
// `in` and `out`. It reads `in`, prints the input, and writes the answer to standard error.
static bool read_case_data(const Reading *reading, const DmojScope *scope, TestEntry *entry) {
    const Tree *tree = reading->tree;
    const Node *input = dmoj_get(scope, "in");
    const Node *output = dmoj_get(scope, "out");
    const Node *generator = input && output ? NULL : dmoj_get(scope, "generator");
    const char **input_path = generator ? &entry->generator_input_path : &entry->input_path;
    if ((input && !dmoj_find_data(&reading->files, input, input_path)) ||
        (output && !dmoj_find_data(&reading->files, output, &entry->answer_path))) {
        return false;
    }
    const Node *named = input ? input : output;
    entry->name = named ? case_name(tree->arena, named->phrase.text) : "empty";
    if (output && reading->problem->task == TASK_OUTPUT_ONLY) {
        entry->output_name = output->phrase.text;
    }
    if (!generator) {
        if (!input) {
            note_empty_input(reading, output);
            entry->input_path = "/dev/null";
        }
        if (!output) {
            entry->answer_path = "/dev/null"; // without `out`, DMOJ expects an empty output
        }
        return true;
    }
    if (tree->tests_only) {
        error_at(tree->error, generator->key.place, _("`--tests` takes only tests that are files"));
        return error_remedy(tree->error,
                            _("write these with `setjudge gen`, and name that folder"));
    }
    if (!named) {
        entry->name = arena_format(tree->arena, "case%zu", reading->problem->entry_count + 1);
    }
    // VNOJ gives the generator `in`. DMOJ has a key for that, and refuses the two together.
    const Node *given = dmoj_get(scope, "generator_in");
    if (given && input) {
        return reader_refuse(tree, given, _("`generator_in` together with `in`"));
    }
    if (given && !dmoj_find_data(&reading->files, given, &entry->generator_input_path)) {
        return false;
    }
    entry->kind = ENTRY_PROGRAM;
    entry->generator_answers = true;
    return dmoj_generator(tree, generator, dmoj_get(scope, "generator_args"), &entry->generator);
}

static bool read_binary_data(const Reading *reading, const DmojScope *scope) {
    const Node *node = dmoj_get(scope, "binary_data");
    PackageRules *rules = &reading->problem->rules;
    bool is_binary = false;
    if (node && !node_flag(node, &is_binary, reading->tree->error)) {
        return false;
    }
    if (reading->problem->entry_count > 0 && is_binary != rules->binary_tests) {
        return reader_refuse(reading->tree, scope->map,
                             _("`binary_data` for only some of the cases"));
    }
    rules->binary_tests = is_binary;
    rules->adds_final_newline = !is_binary;
    return true;
}

static bool read_case(Reading *reading, const DmojScope *scope, double points, bool in_batch) {
    Problem *problem = reading->problem;
    TestEntry entry = {.kind = ENTRY_FILE, .weight = in_batch || points == 0 ? 1 : points};
    if (!read_case_data(reading, scope, &entry) || !read_binary_data(reading, scope) ||
        !read_own_output_limit(reading, scope, &entry.limits) ||
        !choose_checker(reading, scope, points, &entry)) {
        return false;
    }
    bool is_generated = entry.kind == ENTRY_PROGRAM;
    if (is_generated && entry.checker->program.protocol == PROTOCOL_THEMIS) {
        return reader_refuse(reading->tree, scope->map,
                             _("a generated case with a checker of type `themis`"));
    }
    size_t index =
        in_batch && !is_generated ? find_repeat(reading, scope, &entry) : problem->entry_count;
    if (index == problem->entry_count) {
        *problem_add_entry(reading->tree->arena, problem, entry.kind, NULL) = entry;
    }
    subtasks_add(&problem->entries[index].subtasks, problem->subtask_count - 1);
    return true;
}

static Subtask *start_subtask(Reading *reading, double points, Scoring scoring) {
    Subtask *subtask = reader_add_subtask(reading->tree, reading->problem, points, scoring);
    if (subtask) {
        subtask->gates = reading->barrier;
    }
    if (subtask && points == 0) {
        subtasks_add(&reading->barrier, reading->problem->subtask_count - 1);
    }
    return subtask;
}

static bool read_dependencies(Reading *reading, const DmojScope *scope, Subtask *subtask) {
    size_t count = 0;
    const Node *list = node_items(dmoj_get(scope, "dependencies"), &count);
    for (size_t i = 0; i < count; i++) {
        long long batch = 0;
        if (!node_integer(&list[i], 1, (long long)reading->batch_count, &batch,
                          reading->tree->error)) {
            return error_remedy(reading->tree->error,
                                _("`dependencies` names earlier batches, counting from 1"));
        }
        subtasks_add(&subtask->gates, reading->batches[batch - 1]);
    }
    return true;
}

static bool read_batch(Reading *reading, const DmojScope *scope, const Node *list, double points) {
    const Tree *tree = reading->tree;
    Subtask *subtask = start_subtask(reading, points, SCORING_SUBTASK);
    if (!subtask || !node_expect(list, NODE_LIST, "[{in: 1.in, out: 1.out}]", tree->error) ||
        !read_dependencies(reading, scope, subtask)) {
        return false;
    }
    *ARENA_PUSH(tree->arena, reading->batches, reading->batch_count) =
        reading->problem->subtask_count - 1;
    reading->last_is_open = false;
    for (size_t i = 0; i < list->count; i++) {
        const Node *item = &list->items[i];
        double own = 0;
        if (!node_expect(item, NODE_MAP, "{in: 1.in, out: 1.out}", tree->error) ||
            !read_points(reading, &(DmojScope){item, scope}, &own)) {
            return false;
        }
        if (node_get(item, "batched") || (own != points && !tree->tests_only)) {
            return reader_refuse(tree, item,
                                 own != points ? _("a case with other `points` than its batch")
                                               : _("a batch within a batch"));
        }
        if (!read_case(reading, &(DmojScope){item, scope}, points, true)) {
            return false;
        }
    }
    return true;
}

// Reads a case that is in no batch. Such cases in a row make one subtask, as long as all of them
// have points or none has.
static bool read_single(Reading *reading, const DmojScope *scope, double points) {
    Problem *problem = reading->problem;
    Subtask *last = reading->last_is_open ? &problem->subtasks[problem->subtask_count - 1] : NULL;
    if (last && (last->points == 0) == (points == 0)) {
        last->points += points;
    } else if (!start_subtask(reading, points, points == 0 ? SCORING_SUBTASK : SCORING_TEST)) {
        return false;
    }
    reading->last_is_open = true;
    return read_case(reading, scope, points, false);
}

static bool read_cases(Reading *reading, const Node *list) {
    for (size_t i = 0; list && i < list->count; i++) {
        DmojScope scope = {&list->items[i], &reading->root};
        const Node *batched = node_get(scope.map, "batched");
        double points = 0;
        if (!node_expect(scope.map, NODE_MAP, "{in: 1.in, out: 1.out, points: 10}",
                         reading->tree->error)) {
            return false;
        }
        if (!read_points(reading, &scope, &points)) {
            return false;
        }
        bool read = batched ? read_batch(reading, &scope, batched, points)
                            : read_single(reading, &scope, points);
        if (!read) {
            return false;
        }
    }
    return true;
}

static size_t count_batched(const Node *list) {
    size_t count = 0;
    for (size_t i = 0; list && i < list->count; i++) {
        const Node *batched = node_get(&list->items[i], "batched");
        count += batched ? batched->count : 0;
    }
    return count;
}

static bool read_all_cases(Reading *reading) {
    const Tree *tree = reading->tree;
    const Node *pretests = dmoj_get(&reading->root, "pretest_test_cases");
    const Node *cases = dmoj_get(&reading->root, "test_cases");
    if (pretests && !node_expect(pretests, NODE_LIST, "[{in: 1.in, out: 1.out}]", tree->error)) {
        return false;
    }
    bool listed = cases && cases->kind == NODE_LIST;
    if (!listed && !reading->files.archive.top) {
        error_at(tree->error, (cases ? cases : reading->root.map)->phrase.place,
                 _("there is no list of `test_cases`, and no `archive` to find them in"));
        return error_remedy(tree->error, _("list them: test_cases: [{in: 1.in, out: 1.out}]"));
    }
    if (!listed) {
        cases = dmoj_match_cases(&reading->files.archive, cases);
        if (!cases) {
            return false;
        }
    }
    reading->batched = name_table_new(tree->arena, count_batched(pretests) + count_batched(cases));
    reading->in_pretests = true;
    if (!read_cases(reading, pretests)) {
        return false;
    }
    reading->in_pretests = false;
    if (!read_cases(reading, cases)) {
        return false;
    }
    if (reading->problem->entry_count == 0) {
        error_at(tree->error, reading->root.map->phrase.place, _("there are no test cases"));
        return error_remedy(tree->error, _("list them under `test_cases`"));
    }
    reader_settle_gates(reading->problem, reading->has_programs);
    return true;
}

static bool open_archive(Reading *reading) {
    const Tree *tree = reading->tree;
    const Node *name = dmoj_get(&reading->root, "archive");
    const char *path = NULL;
    if (!name) {
        return true;
    }
    if (!dmoj_find_data(&reading->files, name, &path)) {
        return error_remedy(tree->error, _("put the archive beside init.yml"));
    }
    bool opened = tree_open(tree->arena, path, tree->context, tree->error, &reading->files.archive);
    reading->files.archive.origin = tree_shown(tree, path);
    return opened;
}

static bool read_limits(const Reading *reading) {
    Error *error = reading->tree->error;
    Limits *limits = &reading->problem->limits;
    const Node *time = dmoj_get(&reading->root, "time_limit");
    const Node *memory = dmoj_get(&reading->root, "memory_limit");
    const Node *output = dmoj_get(&reading->root, "output_limit_length");
    long long size = 0;
    long long bytes = DEFAULT_OUTPUT_LIMIT;
    if ((time && !units_parse_time(time->phrase, LONGEST_TIME_LIMIT, &limits->time_us, error)) ||
        (memory && !node_integer(memory, 1, GIB, &size, error)) ||
        (output && !node_integer(output, 1, 1024 * GIB, &bytes, error))) {
        return false;
    }
    if (memory) {
        limits->memory_bytes = size * (size < LEAST_KILOBYTES ? MIB : KIB);
    }
    limits->output_bytes = bytes;
    if (!time || !memory) {
        notes_add(reading->tree->arena, &reading->problem->notes, NOTE_ASSUMED, "dmoj_limits",
                  _("a DMOJ problem keeps its limits on the site, so they are %s and %s unless an "
                    "option sets them"),
                  figure_time(limits->time_us).text, figure_size(limits->memory_bytes).text);
    }
    return true;
}

// A checker in the protocol of Themis opens the input and the output by name. Without `file_io`,
// those are the names of the first case's files.
static void name_files_for_checker(const Tree *tree, Problem *problem) {
    if (problem->checker.program.protocol != PROTOCOL_THEMIS || problem->input_file ||
        problem->output_file) {
        return;
    }
    problem->input_file = arena_string(tree->arena, path_name(problem->entries[0].input_path));
    problem->output_file = arena_string(tree->arena, path_name(problem->entries[0].answer_path));
    problem->streams_too = true;
}

static bool read_file_io(const Reading *reading) {
    const Tree *tree = reading->tree;
    DmojScope files = {dmoj_get(&reading->root, "file_io"), NULL};
    if (!files.map) {
        return true;
    }
    return node_expect(files.map, NODE_MAP, "{input: A.INP, output: A.OUT}", tree->error) &&
           reader_file_name(tree, dmoj_get(&files, "input"), &reading->problem->input_file) &&
           reader_file_name(tree, dmoj_get(&files, "output"), &reading->problem->output_file);
}

static bool read_task(Reading *reading) {
    Problem *problem = reading->problem;
    if (!reading->tree->tests_only &&
        !dmoj_read_task(&reading->files, reading->root.map, problem)) {
        return false;
    }
    if (problem->interactor.path) {
        reading->partner = &problem->interactor;
    }
    if (problem->manager.program.path) {
        reading->partner = &problem->manager.program;
    }
    return true;
}

static bool read_rules(const Reading *reading) {
    const Node *unbuffered = dmoj_get(&reading->root, "unbuffered");
    PackageRules *rules = &reading->problem->rules;
    if (unbuffered && !node_flag(unbuffered, &rules->unbuffered, reading->tree->error)) {
        return false;
    }
    rules->solution_build.flag_sets = dmoj_flag_sets(reading->tree->arena, rules->unbuffered);
    return true;
}

Problem *dmoj_read(const Tree *tree, const char *marker_path) {
    Reading reading = {.tree = tree, .files.tree = tree, .problem = reader_new_problem(tree)};
    if (!reader_yaml(tree, tree->folder, path_name(marker_path), &reading.root.map) ||
        !reading.root.map) {
        return NULL;
    }
    if (!dmoj_check_keys(tree, reading.root.map, &reading.problem->notes)) {
        return NULL;
    }
    if (!read_rules(&reading) || !read_limits(&reading) || !read_file_io(&reading) ||
        !open_archive(&reading)) {
        return NULL;
    }
    if (!read_task(&reading) || !read_all_cases(&reading)) {
        return NULL;
    }
    name_files_for_checker(tree, reading.problem);
    return reading.problem;
}

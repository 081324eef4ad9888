// Makes each test's input, and finds out whether it is valid and which subtasks it belongs to.
#include "base/text.h"
#include "judge/stages.h"

#include <stdlib.h>
#include <string.h>

enum { SHOWN_INVALID = 10 };

typedef struct {
    Judging *judging;
    TestRef *refs;
    Digest *rules; // per problem: everything that validity and membership depend on
} Inputs;

static void add_tool(Digest *key, const Toolbox *toolbox, const Tool *tool) {
    digest_add(key, program_info(toolbox_find(toolbox, tool))->digest);
    digest_add_number(key, tool->protocol);
    digest_add_list(key, tool->arguments);
}

static Digest rules_of(const Engine *engine, const ProblemResult *judged) {
    const Problem *problem = judged->problem;
    Digest key = engine->build;
    digest_add_number(&key, problem->scoring);
    for (size_t s = 0; s < problem->subtask_count && problem->grammar; s++) {
        digest_add(&key, region_digest(&judged->subtasks[s].region));
    }
    for (size_t i = 0; i < problem->validator_count; i++) {
        add_tool(&key, &judged->toolbox, &problem->validators[i]);
    }
    return key;
}

static Digest recipe_key(const Engine *engine, TestRef ref) {
    const Test *test = ref.test;
    Digest key = engine->build;
    digest_add_number(&key, (int64_t)test->seed);
    if (test->entry->kind == ENTRY_PROGRAM) {
        add_tool(&key, &ref.judged->toolbox, &test->entry->generator);
        return key;
    }
    digest_add(&key, region_digest(&ref.judged->subtasks[test->made_for - 1].region));
    digest_add(&key, test->recipe->narrow ? facts_digest(test->recipe->narrow) : (Digest){0});
    digest_add(&key, test->recipe->shapes ? shapes_digest(test->recipe->shapes) : (Digest){0});
    digest_add_number(&key, test->recipe->size);
    digest_add_text(&key, test->recipe->name);
    return key;
}

static bool generate(Worker *worker, TestRef ref, Buffer *bytes, const char **fault) {
    Test *test = ref.test;
    if (test->entry->kind == ENTRY_PROGRAM) {
        return tool_generate(worker, &ref.judged->toolbox, &test->entry->generator, test->seed,
                             bytes, fault);
    }
    const Region *region = &ref.judged->subtasks[test->made_for - 1].region;
    const Input *input =
        input_generate(&worker->scratch, region, test->recipe, test->seed, &worker->error);
    if (!input) {
        if (!worker->error.line) {
            error_move_to(&worker->error, test->entry->place);
        }
        return error_prefix(&worker->error, "test %s: ", test->name);
    }
    bytes->size = 0;
    input_print(input, bytes);
    arena_reset(&worker->scratch);
    return true;
}

static bool obtain(Worker *worker, TestRef ref, const char **fault) {
    Test *test = ref.test;
    BlobBuffer *slot = &worker->input;
    if (test->entry->kind == ENTRY_FILE) {
        return blob_read(worker, test->entry->input_path, slot, &test->input);
    }
    Digest key = recipe_key(worker->engine, ref);
    if (blob_recall(worker, key, &test->input)) {
        return true;
    }
    slot->digest = (Digest){0};
    if (!generate(worker, ref, &slot->bytes, fault) ||
        (!*fault && !blob_save(worker, buffer_slice(&slot->bytes), &test->input))) {
        return false;
    }
    if (!*fault) {
        slot->digest = test->input.digest;
        blob_remember(worker, key, &test->input);
    }
    return true;
}

static void write_survey(Worker *worker, const ProblemResult *judged, const Input *input) {
    SubtaskSet members = input ? problem_membership(judged->problem, input) : (SubtaskSet){0};
    worker->record.size = 0;
    buffer_add(&worker->record, (Slice){(const char *)&members, sizeof members});
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        const SubtaskTests *subtask = &judged->subtasks[s];
        if (subtasks_have(&members, s)) {
            Span *seen = ARENA_NEW(&worker->scratch, Span, subtask->measure_count);
            gauge_read(subtask->gauge, input, seen);
            buffer_add(&worker->record,
                       (Slice){(const char *)seen, subtask->measure_count * sizeof *seen});
        }
    }
}

// Validates the input, and leaves its subtasks and measures in the worker's record.
static bool survey(Worker *worker, TestRef ref, const char **fault) {
    const Problem *problem = ref.judged->problem;
    const Test *test = ref.test;
    if (!blob_load(worker, &test->input, &worker->input)) {
        return false;
    }
    const char *path =
        test->input.path ? test->input.path : arena_format(&worker->scratch, "%s.in", test->name);
    Source source = {path, buffer_slice(&worker->input.bytes)};
    const Input *input = NULL;
    if (problem->grammar &&
        !(input = input_read(&worker->scratch, problem->grammar, &source, NULL, &worker->error))) {
        *fault = error_render(&worker->scratch, &worker->error);
        return true;
    }
    if (input && test->recipe->narrow && !input_meets(input, test->recipe->narrow)) {
        *fault = "it does not meet the `where` of its entry";
        return true;
    }
    write_survey(worker, ref.judged, input);
    return tool_validate(worker, &ref.judged->toolbox, problem, test->entry->validator_arguments,
                         source.text, fault);
}

static bool classify(Worker *worker, const Inputs *inputs, TestRef ref, const char **fault) {
    const Problem *problem = ref.judged->problem;
    Test *test = ref.test;
    test->members = test->entry->subtasks;
    if (!problem->grammar && problem->validator_count == 0) {
        return true;
    }
    Digest key = inputs->rules[ref.judged - inputs->judging->results->problems];
    digest_add(&key, test->input.digest);
    digest_add(&key, test->recipe->narrow ? facts_digest(test->recipe->narrow) : (Digest){0});
    digest_add_list(&key, test->entry->validator_arguments);
    // Reading a small input again is quicker than looking it up.
    bool stored = problem->validator_count > 0 || test->input.size > 4 * KIB;
    Slice found;
    if (!stored || !store_get(worker->store, key, &found)) {
        if (!survey(worker, ref, fault) || *fault) {
            return *fault != NULL;
        }
        found = buffer_slice(&worker->record);
        if (stored) {
            store_put(worker->store, key, found);
        }
    }
    if (problem->grammar) {
        memcpy(&test->members, found.data, sizeof test->members);
    }
    if (inputs->judging->options->purpose == PURPOSE_CHECK) {
        Slice spans = slice_part(found, sizeof test->members, found.size);
        test->spans = (const Span *)arena_copy(&worker->kept, spans);
    }
    return true;
}

static bool make_input(Worker *worker, void *context, size_t index) {
    const Inputs *inputs = context;
    TestRef ref = inputs->refs[index];
    Test *test = ref.test;
    const char *fault = NULL;
    if (!obtain(worker, ref, &fault) || (!fault && !classify(worker, inputs, ref, &fault))) {
        return false;
    }
    if (test->entry->sample) {
        test->members = (SubtaskSet){0};
    } else if (!fault && test->made_for && !subtasks_have(&test->members, test->made_for - 1)) {
        fault =
            arena_format(&worker->scratch,
                         "its entry says subtask %zu, but by the facts it does not belong there",
                         test->made_for);
    }
    test->fault = fault ? arena_string(&worker->kept, fault) : NULL;
    return !test->entry->answer_path ||
           (test->has_answer =
                blob_read(worker, test->entry->answer_path, &worker->answer, &test->answer));
}

static bool is_redundant(const ProblemResult *judged, size_t kept, const Test *test) {
    for (size_t i = 0; test->entry->kind == ENTRY_DEFAULT && i < kept; i++) {
        if (!judged->tests[i].entry->sample &&
            digest_equal(judged->tests[i].input.digest, test->input.digest)) {
            return true;
        }
    }
    return false;
}

static void keep_valid(Arena *arena, ProblemResult *judged) {
    const Problem *problem = judged->problem;
    size_t kept = 0;
    size_t invalid = 0;
    judged->counted_in = ARENA_NEW(arena, SubtaskSet, judged->test_count);
    for (size_t t = 0; t < judged->test_count; t++) {
        const Test *test = &judged->tests[t];
        if (test->fault && invalid++ < SHOWN_INVALID) {
            notes_add(arena, &judged->notes, NOTE_FINDING, "invalid_test",
                      "test %s is invalid, and is left out: %s", test->name, test->fault);
        }
        if (test->fault || is_redundant(judged, kept, test)) {
            continue;
        }
        judged->counted_in[kept] = problem_counted_in(problem, test->members);
        for (size_t s = 0; s < problem->subtask_count; s++) {
            judged->subtasks[s].test_count += subtasks_have(&judged->counted_in[kept], s);
        }
        judged->tests[kept++] = *test;
    }
    if (invalid > SHOWN_INVALID) {
        notes_add(arena, &judged->notes, NOTE_FINDING, "invalid_test", "%zu more invalid test%s",
                  invalid - SHOWN_INVALID, text_plural(invalid - SHOWN_INVALID));
    }
    judged->test_count = kept;
}

bool stage_inputs(Judging *judging) {
    Results *results = judging->results;
    size_t count = 0;
    Inputs inputs = {judging, judging_tests(judging, &count),
                     ARENA_NEW(judging->arena, Digest, results->problem_count)};
    for (size_t p = 0; p < results->problem_count; p++) {
        inputs.rules[p] = rules_of(judging->engine, &results->problems[p]);
    }
    engine_begin(judging->engine, "making tests", count);
    if (!engine_each(judging->engine, count, make_input, &inputs, judging->error)) {
        return false;
    }
    engine_relax(judging->engine);
    for (size_t p = 0; p < results->problem_count; p++) {
        keep_valid(judging->arena, &results->problems[p]);
    }
    return true;
}

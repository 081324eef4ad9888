// Makes each test's input, and finds out whether it is valid and which subtasks it belongs to.
//
// The functions that take `fault` fail only when the judge is at fault. For a bad test they succeed
// and set `*fault` to what is wrong with it.
#include "base/text.h"
#include "judge/stages/shortfalls.h"
#include "judge/stages/stages.h"

#include <string.h>

enum {
    SHOWN_INVALID = 10,
    QUICK_TO_PARSE = 4 * KIB, // parsing an input up to this size costs less than a look-up
};

typedef struct {
    Judging *judging;
    TestRef *refs;
    Digest *rule_digests; // per problem: see rules_digest
} InputJobs;

static void digest_add_tool(Digest *key, const Toolbox *toolbox, const Tool *tool) {
    digest_add(key, program_info(toolbox_find(toolbox, tool))->digest);
    digest_add_number(key, tool->protocol);
    digest_add_number(key, tool->time_us);
    digest_add_number(key, tool->memory_bytes);
    digest_add_list(key, tool->arguments);
    for (size_t i = 0; i < tool->file_count; i++) {
        digest_add_text(key, tool->files[i].name);
        digest_add_bytes(key, tool->files[i].data);
    }
}

// Covers all in the problem that decides whether an input is valid, and in which subtasks.
static Digest rules_digest(const Engine *engine, const ProblemResult *judged) {
    const Problem *problem = judged->problem;
    Digest key = engine->build;
    digest_add_number(&key, problem->scoring);
    digest_add_number(&key, (int64_t)problem->subtask_count);
    for (size_t s = 0; s < problem->subtask_count && problem->grammar; s++) {
        digest_add(&key, region_digest(&judged->subtasks[s].region));
    }
    for (size_t i = 0; i < problem->validator_count; i++) {
        digest_add_tool(&key, &judged->toolbox, &problem->validators[i]);
    }
    return key;
}

// Covers all that a generated input depends on.
static Digest input_key(const Engine *engine, TestRef ref) {
    const Test *test = ref.test;
    Digest key = engine->build;
    digest_add_number(&key, (int64_t)test->seed);
    if (test->entry->kind == ENTRY_PROGRAM) {
        digest_add_tool(&key, &ref.judged->toolbox, &test->entry->generator);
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
    shortfall_measure(worker, test, region, input);
    bytes->size = 0;
    input_print(input, bytes);
    arena_reset(&worker->scratch);
    return true;
}

// Reads a test's input file or answer file. One that gains a final newline no longer has the bytes
// of the user's file, so it is kept in the cache.
static bool read_test_file(Worker *worker, TestRef ref, const char *path, BlobBuffer *buffer,
                           Blob *blob) {
    if (!blob_read(worker, path, buffer, blob)) {
        return false;
    }
    Buffer *bytes = &buffer->bytes;
    if (bytes->size == 0) {
        return true;
    }
    ref.test->has_nul_bytes |= memchr(bytes->data, '\0', bytes->size) != NULL;
    if (!ref.judged->problem->rules.adds_final_newline || bytes->data[bytes->size - 1] == '\n') {
        return true;
    }
    buffer_add_char(bytes, '\n');
    buffer->digest = digest_of(buffer_slice(bytes));
    *blob = (Blob){.digest = buffer->digest, .size = bytes->size};
    bool is_cached = blob->size > TINY_BLOB && blob_is_cached(worker, blob);
    return is_cached || blob_save(worker, buffer_slice(bytes), blob);
}

// Fills in the test's input: from its file, from the cache, or by generating it.
static bool obtain_input(Worker *worker, TestRef ref, const char **fault) {
    Test *test = ref.test;
    BlobBuffer *buffer = &worker->input;
    if (test->entry->kind == ENTRY_FILE) {
        return read_test_file(worker, ref, test->entry->input_path, buffer, &test->input);
    }
    Digest key = input_key(worker->engine, ref);
    if (shortfall_recall(worker, key, test) && blob_recall(worker, key, &test->input)) {
        return true;
    }
    buffer->digest = (Digest){0};
    if (!generate(worker, ref, &buffer->bytes, fault)) {
        return false;
    }
    if (*fault) {
        return true;
    }
    if (!blob_save(worker, buffer_slice(&buffer->bytes), &test->input)) {
        return false;
    }
    buffer->digest = test->input.digest;
    blob_remember(worker, key, &test->input);
    shortfall_remember(worker, key, test);
    return true;
}

// An input's summary, as it is stored, is the SubtaskSet that it belongs to and then, for each of
// those subtasks, one Span per measure. Without a grammar, `input` is null and the set is empty.
static void write_summary(Worker *worker, const ProblemResult *judged, const Input *input) {
    SubtaskSet members = input ? problem_membership(judged->problem, input) : (SubtaskSet){0};
    worker->record.size = 0;
    buffer_add(&worker->record, (Slice){(const char *)&members, sizeof members});
    for (size_t s = 0; s < judged->problem->subtask_count; s++) {
        const SubtaskTests *subtask = &judged->subtasks[s];
        if (subtasks_have(&members, s)) {
            Span *seen = ARENA_NEW(&worker->scratch, Span, subtask->measure_count);
            coverage_read(subtask->coverage, input, seen);
            buffer_add(&worker->record,
                       (Slice){(const char *)seen, subtask->measure_count * sizeof *seen});
        }
    }
}

// The subtasks that a test's entry puts it in. There are none for a sample.
static SubtaskSet stated_subtasks(const Test *test) {
    SubtaskSet stated = test->entry->subtasks;
    if (test->made_for) {
        stated = (SubtaskSet){0};
        subtasks_add(&stated, test->made_for - 1);
    }
    return test->entry->sample ? (SubtaskSet){0} : stated;
}

// Validates the input, and leaves its summary in `worker->record`.
static bool validate_and_summarise(Worker *worker, TestRef ref, const char **fault) {
    const Problem *problem = ref.judged->problem;
    const Test *test = ref.test;
    if (!blob_load(worker, &test->input, &worker->input)) {
        return false;
    }
    const char *path = test->entry->input_path
                           ? test->entry->input_path
                           : arena_format(&worker->scratch, "%s.in", test->name);
    Source source = {path, buffer_slice(&worker->input.bytes)};
    const Input *input = NULL;
    if (problem->grammar) {
        input = input_read(&worker->scratch, problem->grammar, &source, NULL, &worker->error);
        if (!input) {
            *fault = error_render(&worker->scratch, &worker->error);
            return true;
        }
        if (test->recipe->narrow && !input_meets(input, test->recipe->narrow)) {
            *fault = "it does not meet the `where` of its entry";
            return true;
        }
    }
    write_summary(worker, ref.judged, input);
    SubtaskSet groups = stated_subtasks(test);
    if (input && !test->made_for && !test->entry->sample) {
        groups = problem_membership(problem, input);
    }
    return tool_validate_in(worker, &ref.judged->toolbox, problem, &groups,
                            test->entry->validator_arguments, source.text, fault);
}

// Finds the summary of a valid input in the store, or else makes it.
static bool obtain_summary(Worker *worker, const InputJobs *jobs, TestRef ref, Slice *summary,
                           const char **fault) {
    const Test *test = ref.test;
    Digest key = jobs->rule_digests[ref.problem_index];
    digest_add(&key, test->input.digest);
    digest_add(&key, test->recipe->narrow ? facts_digest(test->recipe->narrow) : (Digest){0});
    digest_add_list(&key, test->entry->validator_arguments);
    if (ref.judged->problem->validator_count > 0) {
        SubtaskSet stated = stated_subtasks(test);
        digest_add_bytes(&key, (Slice){(const char *)&stated, sizeof stated});
        digest_add_number(&key, test->entry->sample);
    }
    bool worth_storing =
        ref.judged->problem->validator_count > 0 || test->input.size > QUICK_TO_PARSE;
    if (worth_storing && store_get(worker->store, key, summary)) {
        return true;
    }
    if (!validate_and_summarise(worker, ref, fault)) {
        return false;
    }
    *summary = buffer_slice(&worker->record);
    if (worth_storing && !*fault) {
        store_put(worker->store, key, *summary);
    }
    return true;
}

// Validates the input, and fills in the test's `members` and `spans`.
static bool classify(Worker *worker, const InputJobs *jobs, TestRef ref, const char **fault) {
    const Problem *problem = ref.judged->problem;
    Test *test = ref.test;
    test->members = test->entry->subtasks;
    if (!problem->grammar && problem->validator_count == 0) {
        return true;
    }
    Slice summary = {0};
    if (!obtain_summary(worker, jobs, ref, &summary, fault)) {
        return false;
    }
    if (*fault) {
        return true;
    }
    if (problem->grammar) {
        memcpy(&test->members, summary.data, sizeof test->members);
    }
    if (jobs->judging->options->purpose == PURPOSE_CHECK) {
        Slice spans = slice_part(summary, sizeof test->members, summary.size);
        test->spans = (const Span *)arena_copy(&worker->kept, spans);
    }
    return true;
}

static bool make_test(Worker *worker, void *context, size_t index) {
    const InputJobs *jobs = context;
    TestRef ref = jobs->refs[index];
    Test *test = ref.test;
    const char *fault = NULL;
    if (!obtain_input(worker, ref, &fault)) {
        return false;
    }
    if (!fault && !classify(worker, jobs, ref, &fault)) {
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
    if (test->entry->answer_path) {
        if (!read_test_file(worker, ref, test->entry->answer_path, &worker->answer,
                            &test->answer)) {
            return false;
        }
        test->has_answer = true;
    }
    return true;
}

// Whether one of the first `count` tests, other than a sample, has the same input.
static bool repeats_earlier_test(const ProblemResult *judged, size_t count, const Test *test) {
    for (size_t i = 0; i < count; i++) {
        const Test *earlier = &judged->tests[i];
        if (!earlier->entry->sample && digest_equal(earlier->input.digest, test->input.digest)) {
            return true;
        }
    }
    return false;
}

// Drops the invalid tests and the default plan's duplicates, and counts the rest by subtask.
static void keep_valid_tests(Arena *arena, ProblemResult *judged) {
    const Problem *problem = judged->problem;
    size_t kept = 0;
    size_t invalid = 0;
    judged->counted_in = ARENA_NEW(arena, SubtaskSet, judged->test_count);
    for (size_t t = 0; t < judged->test_count; t++) {
        const Test *test = &judged->tests[t];
        if (test->fault) {
            invalid++;
            if (invalid <= SHOWN_INVALID) {
                notes_add(arena, &judged->notes, NOTE_FINDING, "invalid_test",
                          "test %s is invalid, and is left out: %s", test->name, test->fault);
            }
            continue;
        }
        if (test->entry->kind == ENTRY_DEFAULT && repeats_earlier_test(judged, kept, test)) {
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
    InputJobs jobs = {.judging = judging,
                      .refs = judging_tests(judging, &count),
                      .rule_digests = ARENA_NEW(judging->arena, Digest, results->problem_count)};
    for (size_t p = 0; p < results->problem_count; p++) {
        jobs.rule_digests[p] = rules_digest(judging->engine, &results->problems[p]);
    }
    engine_begin(judging->engine, "making tests", count);
    if (!engine_each(judging->engine, count, make_test, &jobs, judging->error)) {
        return false;
    }
    engine_relax(judging->engine);
    for (size_t p = 0; p < results->problem_count; p++) {
        keep_valid_tests(judging->arena, &results->problems[p]);
        shortfalls_warn(judging->arena, &results->problems[p]);
    }
    return true;
}

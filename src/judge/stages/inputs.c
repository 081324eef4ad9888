// Makes each test's input, and finds out whether it is valid and which subtasks it belongs to.
//
// The functions that take a Candidate fail only when the judge is at fault. For a bad test they
// succeed, and set its `fault`.
#include "base/text.h"
#include "base/translate.h"
#include "judge/stages/fill.h"
#include "judge/stages/shortfalls.h"
#include "judge/stages/stages.h"
#include "judge/stages/test_files.h"
#include "judge/test_run.h"

#include <string.h>

enum {
    SHOWN_INVALID = 10,
    QUICK_TO_PARSE = 4 * KIB, // parsing an input up to this size costs less than a look-up
};

// What the tests of one problem share.
typedef struct {
    Gate gate;
    bool screens;  // see problem_screens_inputs
    Digest digest; // see rules_digest
    Filling *filling;
} InputRules;

typedef struct {
    Judging *judging;
    TestRef *refs;
    InputRules *rules; // per problem
} InputJobs;

static void digest_add_tool(Digest *key, const Toolbox *toolbox, const Tool *tool) {
    digest_add(key, tool->path ? program_info(toolbox_find(toolbox, tool))->digest : (Digest){0});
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
static Digest rules_digest(const Engine *engine, const ProblemResult *judged, const Gate *gate) {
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
    for (size_t i = 0; i < problem->group_validator_count; i++) {
        digest_add_number(&key, (int64_t)problem->group_validators[i].group);
        digest_add_tool(&key, &judged->toolbox, &problem->group_validators[i].tool);
    }
    for (size_t s = 0; s < problem->subtask_count; s++) {
        digest_add_tool(&key, &judged->toolbox, &problem->subtasks[s].validator);
    }
    if (gate->main.solution) {
        SCOPED_BUFFER Buffer trial = {0};
        trial_write(&gate->main, &trial);
        digest_add_bytes(&key, buffer_slice(&trial));
    }
    return key;
}

Digest inputs_digest(const Engine *engine, const ProblemResult *judged, const Gate *gate,
                     size_t subtask) {
    Digest key = rules_digest(engine, judged, gate);
    digest_add_number(&key, (int64_t)subtask);
    digest_add_tool(&key, &judged->toolbox, problem_repair(judged->problem, subtask + 1));
    return key;
}

// Covers all that a generated input depends on.
static Digest input_key(const Engine *engine, const InputRules *rules, TestRef ref) {
    const Test *test = ref.test;
    Digest key = engine->build;
    // One run of such a generator serves several tests, whose own seeds it is never told.
    digest_add_number(&key, test->entry->generated_file ? 0 : (int64_t)test->seed);
    if (test->entry->kind == ENTRY_PROGRAM) {
        digest_add_tool(&key, &ref.judged->toolbox, &test->entry->generator);
        digest_add_number(&key, (int64_t)test->number);
        digest_add_bytes(&key, test->entry->header);
        digest_add_bytes(&key, test->entry->footer);
        return key;
    }
    if (rules->screens) {
        digest_add(&key, rules->digest);
        digest_add_number(&key, (int64_t)test->made_for);
        digest_add_tool(&key, &ref.judged->toolbox,
                        problem_repair(ref.judged->problem, test->made_for));
    }
    digest_add(&key, region_digest(&ref.judged->subtasks[test->made_for - 1].region));
    digest_add(&key, test->recipe->narrow ? facts_digest(test->recipe->narrow) : (Digest){0});
    digest_add(&key, test->recipe->shapes ? shapes_digest(test->recipe->shapes) : (Digest){0});
    digest_add_number(&key, test->recipe->size);
    digest_add_number(&key, (int64_t)test->recipe->size_cap);
    digest_add_number(&key, test->recipe->first_plan);
    digest_add_text(&key, test->recipe->name);
    return key;
}

// An input's summary, as it is stored, is the SubtaskSet that it belongs to and then, for each of
// those subtasks, one Span per measure.
static void write_summary(Worker *worker, const ProblemResult *judged, const Candidate *candidate) {
    const SubtaskSet *members = &candidate->members;
    worker->record.size = 0;
    buffer_add(&worker->record, (Slice){(const char *)members, sizeof *members});
    for (size_t s = 0; s < judged->problem->subtask_count && candidate->input; s++) {
        const SubtaskTests *subtask = &judged->subtasks[s];
        if (subtasks_have(members, s)) {
            Span *seen = ARENA_NEW(&worker->scratch, Span, subtask->measure_count);
            coverage_read(subtask->coverage, candidate->input, seen);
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

static Demand demand_of(const Problem *problem, const Test *test) {
    bool by_members = problem->grammar && !test->made_for && !test->entry->sample;
    SubtaskSet groups = by_members ? (SubtaskSet){0} : stated_subtasks(test);
    return (Demand){.subtask = test->entry->sample ? 0 : test->made_for,
                    .narrow = test->recipe->narrow,
                    .classifies = true,
                    .stated = test->entry->subtasks,
                    .groups = groups,
                    .groups_are_members = by_members,
                    .validator_arguments = test->entry->validator_arguments,
                    .package_groups = test->entry->groups};
}

Draw inputs_draw(const ProblemResult *judged, const Test *test) {
    return (Draw){.region = &judged->subtasks[test->made_for - 1].region,
                  .recipe = test->recipe,
                  .seed = test->seed,
                  .demand = demand_of(judged->problem, test)};
}

// Leaves the input in the worker's buffer. One from the grammar is admitted as it is drawn, and so
// the candidate is filled in; otherwise only its `fault` is.
static bool generate(Worker *worker, const InputRules *rules, TestRef ref, Candidate *candidate) {
    Test *test = ref.test;
    if (test->entry->kind == ENTRY_PROGRAM) {
        Tool generator =
            generator_numbered(&worker->scratch, &test->entry->generator, test->number);
        bool done = tool_generate(worker, &ref.judged->toolbox, &generator, test->seed,
                                  &worker->input.bytes, &candidate->fault);
        test_files_frame(test->entry, &worker->input.bytes);
        return done;
    }
    Draw draw = inputs_draw(ref.judged, test);
    if (!input_draw(worker, &rules->gate, &draw, candidate, &test->drawn)) {
        return false;
    }
    if (test->drawn == DRAW_UNMADE) {
        if (!worker->error.line) {
            error_move_to(&worker->error, test->entry->place);
        }
        return error_prefix(&worker->error, _("test %s: "), test->name);
    }
    if (test->drawn == DRAW_AS_ASKED || test->drawn == DRAW_OTHER_SHAPES) {
        shortfall_measure(worker, test, draw.region, candidate->input);
    }
    return true;
}

// How an input's draw ended is stored beside it, so that its warning is given every time.
static Digest draw_end_key(Digest input_key) {
    digest_add_text(&input_key, "drawn");
    return input_key;
}

static bool recall_input(Worker *worker, const InputRules *rules, Digest key, Test *test) {
    Slice drawn = {0};
    if (rules->screens) {
        if (!store_get(worker->store, draw_end_key(key), &drawn) ||
            drawn.size != sizeof test->drawn) {
            return false;
        }
        memcpy(&test->drawn, drawn.data, sizeof test->drawn);
    }
    return shortfall_recall(worker, key, test) && blob_recall(worker, key, &test->input);
}

// Fills in the test's input: from its file, from the cache, or by generating it.
static bool obtain_input(Worker *worker, const InputRules *rules, TestRef ref,
                         Candidate *candidate) {
    Test *test = ref.test;
    BlobBuffer *buffer = &worker->input;
    if (test->entry->kind == ENTRY_FILE) {
        return test_files_read_input(worker, ref);
    }
    Digest key = input_key(worker->engine, rules, ref);
    if (test->entry->generator_answers) {
        return test_files_generate(worker, ref, key);
    }
    if (test->entry->generated_file) {
        return test_files_take_generated(worker, ref, key, &candidate->fault);
    }
    if (recall_input(worker, rules, key, test)) {
        return true;
    }
    test->shortfall = NULL;
    buffer->digest = (Digest){0};
    if (!generate(worker, rules, ref, candidate)) {
        return false;
    }
    if (candidate->fault) {
        return true;
    }
    if (!blob_save(worker, buffer_slice(&buffer->bytes), &test->input)) {
        return false;
    }
    buffer->digest = test->input.digest;
    if (candidate->unanswered && rules->gate.main.solution) {
        return true; // the main solution may answer next time, and break a promise
    }
    if (rules->screens) {
        store_put(worker->store, draw_end_key(key),
                  (Slice){(const char *)&test->drawn, sizeof test->drawn});
    }
    blob_remember(worker, key, &test->input);
    shortfall_remember(worker, key, test);
    return true;
}

static bool parse_and_admit(Worker *worker, const InputRules *rules, TestRef ref,
                            Candidate *candidate) {
    const Problem *problem = ref.judged->problem;
    const Test *test = ref.test;
    if (!blob_load(worker, &test->input, &worker->input)) {
        return false;
    }
    candidate->text = buffer_slice(&worker->input.bytes);
    if (problem->grammar) {
        const char *path = test->entry->input_path
                               ? test->entry->input_path
                               : arena_format(&worker->scratch, "%s.in", test->name);
        Source *source = ARENA_NEW(&worker->scratch, Source, 1);
        *source = (Source){path, candidate->text};
        candidate->input =
            input_read(&worker->scratch, problem->grammar, source, NULL, &worker->error);
        if (!candidate->input) {
            candidate->fault = error_render(&worker->scratch, &worker->error);
            return true;
        }
    }
    Demand demand = demand_of(problem, test);
    return input_admit(worker, &rules->gate, &demand, candidate);
}

// Finds the summary of a valid input in the store, or else makes it.
static bool obtain_summary(Worker *worker, const InputRules *rules, TestRef ref,
                           Candidate *candidate, Slice *summary) {
    const Test *test = ref.test;
    SubtaskSet stated = stated_subtasks(test);
    Digest key = rules->digest;
    digest_add(&key, test->input.digest);
    digest_add(&key, test->recipe->narrow ? facts_digest(test->recipe->narrow) : (Digest){0});
    digest_add_list(&key, test->entry->validator_arguments);
    digest_add_bytes(&key, (Slice){(const char *)&test->entry->groups, sizeof(SubtaskSet)});
    digest_add_bytes(&key, (Slice){(const char *)&stated, sizeof stated});
    digest_add_number(&key, (int64_t)test->made_for);
    digest_add_number(&key, test->entry->sample);
    bool worth_storing = rules->screens || test->input.size > QUICK_TO_PARSE;
    bool is_admitted = candidate->input != NULL;
    if (!is_admitted && worth_storing && store_get(worker->store, key, summary)) {
        return true;
    }
    if (!is_admitted && !parse_and_admit(worker, rules, ref, candidate)) {
        return false;
    }
    if (candidate->fault) {
        return true;
    }
    write_summary(worker, ref.judged, candidate);
    *summary = buffer_slice(&worker->record);
    if (worth_storing && !(candidate->unanswered && rules->gate.main.solution)) {
        store_put(worker->store, key, *summary);
    }
    return true;
}

// Validates the input, and fills in the test's `members` and `spans`.
static bool classify(Worker *worker, const InputJobs *jobs, TestRef ref, Candidate *candidate) {
    const InputRules *rules = &jobs->rules[ref.problem_index];
    Test *test = ref.test;
    test->members = test->entry->subtasks;
    if (!ref.judged->problem->grammar && !rules->screens) {
        return true;
    }
    Slice summary = {0};
    if (!obtain_summary(worker, rules, ref, candidate, &summary)) {
        return false;
    }
    if (candidate->fault) {
        return true;
    }
    memcpy(&test->members, summary.data, sizeof test->members);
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
    Candidate candidate = {0};
    test->is_made = true;
    if (!obtain_input(worker, &jobs->rules[ref.problem_index], ref, &candidate) ||
        (!candidate.fault && !classify(worker, jobs, ref, &candidate))) {
        return false;
    }
    if (test->entry->sample) {
        test->members = (SubtaskSet){0};
    }
    test->fault = candidate.fault ? arena_string(&worker->kept, candidate.fault) : NULL;
    if (test->entry->answer_path) {
        if (!test_files_read(worker, ref, test->entry->answer_path, &worker->answer,
                             &test->answer)) {
            return false;
        }
        test->has_answer = true;
    }
    return true;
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
                          _("test %s is invalid, and is left out: %s"), test->name, test->fault);
            }
            continue;
        }
        if (test->entry->kind == ENTRY_DEFAULT && !problem->test_count &&
            test_repeats_earlier(judged, kept, test)) {
            continue;
        }
        judged->counted_in[kept] = problem_counted_in(problem, test->members);
        for (size_t s = 0; s < problem->subtask_count; s++) {
            judged->subtasks[s].test_count += subtasks_have(&judged->counted_in[kept], s);
        }
        judged->tests[kept++] = *test;
    }
    if (invalid > SHOWN_INVALID) {
        notes_add(
            arena, &judged->notes, NOTE_FINDING, "invalid_test",
            ngettext_("%zu more invalid test", "%zu more invalid tests", invalid - SHOWN_INVALID),
            invalid - SHOWN_INVALID);
    }
    judged->test_count = kept;
}

static bool make_listed_tests(InputJobs *jobs) {
    Judging *judging = jobs->judging;
    size_t listed = 0;
    size_t count = 0;
    jobs->refs = judging_tests(judging, &listed);
    for (size_t i = 0; i < listed; i++) {
        if (!jobs->refs[i].test->is_made) {
            jobs->refs[count++] = jobs->refs[i];
        }
    }
    engine_begin(judging->engine, "making tests", count);
    return engine_each(judging->engine, count, make_test, jobs, judging->error);
}

bool stage_inputs(Judging *judging) {
    Results *results = judging->results;
    InputJobs jobs = {.judging = judging,
                      .rules = ARENA_NEW(judging->arena, InputRules, results->problem_count)};
    for (size_t p = 0; p < results->problem_count; p++) {
        ProblemResult *judged = &results->problems[p];
        Gate gate = test_gate(judging->arena, judged);
        jobs.rules[p] = (InputRules){gate, problem_screens_inputs(judged->problem),
                                     rules_digest(judging->engine, judged, &gate),
                                     filling_new(judging->arena, judged, judging->options->seed)};
    }
    for (bool has_more = true; has_more;) {
        if (!make_listed_tests(&jobs)) {
            return false;
        }
        has_more = false;
        for (size_t p = 0; p < results->problem_count; p++) {
            has_more |= jobs.rules[p].filling && filling_add_tests(jobs.rules[p].filling);
        }
    }
    engine_relax(judging->engine);
    for (size_t p = 0; p < results->problem_count; p++) {
        keep_valid_tests(judging->arena, &results->problems[p]);
        shortfalls_warn(judging->arena, &results->problems[p]);
    }
    return true;
}

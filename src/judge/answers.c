// Has the main solution write the answers that no file gives.
#include "base/atomic.h"
#include "judge/stages.h"

typedef struct {
    Judging *judging;
    TestRef *refs;
    atomic_size_t *first_hang; // per problem: a main solution that hangs is not tried further on
} Answers;

static Digest answer_key(Worker *worker, const Trial *trial, const Test *test) {
    Digest key = worker->engine->build;
    digest_add(&key, program_info(trial->solution)->digest);
    digest_add(&key, test->input.digest);
    digest_add_text(&key, trial->input_name);
    digest_add_text(&key, trial->output_name);
    return key;
}

static void keep_failure(Worker *worker, Test *test, Outcome outcome) {
    Outcome *kept = ARENA_NEW(&worker->kept, Outcome, 1);
    *kept = outcome;
    kept->untimed = outcome.verdict;
    kept->message = arena_string(&worker->kept, outcome.message);
    test->main_failed = kept;
}

static bool write_answer(Worker *worker, void *context, size_t index) {
    const Answers *answers = context;
    TestRef ref = answers->refs[index];
    Test *test = ref.test;
    atomic_size_t *hang = &answers->first_hang[ref.judged - answers->judging->results->problems];
    Trial trial = judging_answer_trial(&worker->scratch, ref.judged, test->entry);
    Digest key = answer_key(worker, &trial, test);
    if (index > atomic_load(hang) || (test->has_answer = blob_recall(worker, key, &test->answer))) {
        return true;
    }
    if (!blob_load(worker, &test->input, &worker->input)) {
        return false;
    }
    RunRequest request = trial_request(&trial, buffer_slice(&worker->input.bytes));
    RunResult result;
    if (!runner_run(worker->runner, ROLE_SOLUTION, &request, &result, &worker->error)) {
        return false;
    }
    Outcome outcome = trial_assess(worker, &trial, &result);
    if (outcome.verdict != VERDICT_AC) {
        keep_failure(worker, test, outcome);
        if (outcome.stopped) {
            atomic_lower(hang, index);
        }
        return true;
    }
    test->has_answer = blob_save(worker, result.output, &test->answer);
    if (test->has_answer) {
        blob_remember(worker, key, &test->answer);
    }
    return test->has_answer;
}

// Tests that ran ahead of a hang lose their answers, as they would have none on one worker.
static bool settle_failures(const Answers *answers, size_t count) {
    const Judging *judging = answers->judging;
    for (size_t i = 0; i < count; i++) {
        TestRef ref = answers->refs[i];
        if (i > atomic_load(&answers->first_hang[ref.judged - judging->results->problems])) {
            ref.test->has_answer = false;
            ref.test->main_failed = NULL;
        }
        const Outcome *failure = ref.test->main_failed;
        if (failure && judging->options->purpose != PURPOSE_CHECK) {
            error_set(judging->error,
                      judging->options->purpose == PURPOSE_TESTS ? FAULT_FINDING : FAULT_JUDGE,
                      "the main solution of %s gets %s on test %s, which is left without an "
                      "answer: %s",
                      ref.judged->problem->name, verdict_names[failure->verdict], ref.test->name,
                      failure->message);
            return error_remedy(judging->error, "mend it until `setjudge check` passes");
        }
    }
    return true;
}

bool stage_answers(Judging *judging) {
    size_t all = 0;
    size_t problem_count = judging->results->problem_count;
    Answers answers = {judging, judging_tests(judging, &all),
                       ARENA_NEW(judging->arena, atomic_size_t, problem_count)};
    for (size_t p = 0; p < problem_count; p++) {
        atomic_init(&answers.first_hang[p], SIZE_MAX);
    }
    size_t count = 0;
    for (size_t i = 0; i < all; i++) {
        TestRef ref = answers.refs[i];
        if (!ref.test->has_answer && ref.judged->problem->interactor.path) {
            ref.test->answer = (Blob){.digest = digest_of(slice_of(""))};
            ref.test->has_answer = true;
        }
        if (!ref.test->has_answer && ref.judged->main) {
            answers.refs[count++] = ref;
        }
    }
    engine_begin(judging->engine, "writing answers", count);
    return engine_each(judging->engine, count, write_answer, &answers, judging->error) &&
           settle_failures(&answers, count);
}

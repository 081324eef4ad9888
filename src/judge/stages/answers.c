// Has the main solution write the answers that no file gives, and holds it against those that the
// problem file names.
#include "base/atomic.h"
#include "base/translate.h"
#include "judge/run_excerpts.h"
#include "judge/stages/stages.h"
#include "judge/test_run.h"
#include "trial/checker.h"
#include "trial/tasks/task_type.h"

typedef struct {
    Judging *judging;
    TestRef *refs; // the tests that need an answer
    size_t count;
    // Per problem: the first of `refs` on which the main solution ran out of time, or SIZE_MAX.
    // It is not run on later ones, where it would likely take as long again.
    atomic_size_t *first_timeout;
} AnswerJobs;

static Trial answer_trial(Arena *arena, const ProblemResult *judged, const Test *test) {
    return trial_for_answers(test_trial_on(arena, judged, test, judged->main), judged->main);
}

static Digest answer_key(Worker *worker, const Trial *trial, const Test *test) {
    Digest key = worker->engine->build;
    digest_add(&key, program_info(trial->solution)->digest);
    digest_add(&key, test->input.digest);
    digest_add_text(&key, trial->input_name);
    digest_add_text(&key, trial->output_name);
    if (trial->task_program) {
        worker->record.size = 0;
        trial_write_tool(&trial->task_tool, &worker->record);
        digest_add_bytes(&key, buffer_slice(&worker->record));
        digest_add(&key, program_info(trial->task_program)->digest);
        digest_add_number(&key, (int64_t)trial->process_count);
        digest_add_number(&key, trial->solution_uses_fifos);
    }
    return key;
}

static bool is_after_timeout(const AnswerJobs *jobs, size_t index) {
    return index > atomic_load(&jobs->first_timeout[jobs->refs[index].problem_index]);
}

static void keep_failure(Worker *worker, Test *test, Outcome outcome) {
    Outcome *kept = ARENA_NEW(&worker->kept, Outcome, 1);
    *kept = outcome;
    kept->untimed = outcome.verdict;
    kept->message = arena_string(&worker->kept, outcome.message);
    test->main_failed = kept;
}

// For a main solution that is the outputs themselves.
static void take_answer(Worker *worker, Test *test, const HandedOutput *output) {
    if (!output->refusal.known) {
        test->answer = output->blob;
        test->has_answer = true;
    } else if (output->refusal.verdict != VERDICT_SK) {
        keep_failure(worker, test, output->refusal);
    }
}

static bool write_answer(Worker *worker, void *context, size_t index) {
    const AnswerJobs *jobs = context;
    if (is_after_timeout(jobs, index)) {
        return true;
    }
    TestRef ref = jobs->refs[index];
    Test *test = ref.test;
    if (ref.judged->main_outputs) {
        take_answer(worker, test, &ref.judged->main_outputs[test - ref.judged->tests]);
        return true;
    }
    Trial trial = answer_trial(&worker->scratch, ref.judged, test);
    Digest key = answer_key(worker, &trial, test);
    if (blob_recall(worker, key, &test->answer)) {
        test->has_answer = true;
        return true;
    }
    if (!blob_load(worker, &test->input, &worker->input)) {
        return false;
    }
    Evaluation evaluation = {0};
    if (!task_type(trial.task)
             ->write_answer(worker, &trial, buffer_slice(&worker->input.bytes), &evaluation)) {
        return false;
    }
    Outcome outcome = evaluation.outcome;
    if (outcome.verdict != VERDICT_AC) {
        TrialData data = {.input = buffer_slice(&worker->input.bytes), .output = evaluation.output};
        outcome.excerpts = run_excerpts(&worker->kept, &trial, data, outcome.verdict);
        keep_failure(worker, test, outcome);
        if (outcome.stopped) {
            atomic_lower(&jobs->first_timeout[ref.problem_index], index);
        }
        return true;
    }
    if (!blob_save(worker, evaluation.output, &test->answer)) {
        return false;
    }
    blob_remember(worker, key, &test->answer);
    test->has_answer = true;
    return true;
}

// Other workers may have answered later tests before the timeout was seen. Those answers are
// dropped, so that the results are the same for any number of workers.
static void drop_answers_after_timeout(const AnswerJobs *jobs) {
    for (size_t i = 0; i < jobs->count; i++) {
        if (is_after_timeout(jobs, i)) {
            jobs->refs[i].test->has_answer = false;
            jobs->refs[i].test->main_failed = NULL;
        }
    }
}

// Has the checker rule on the main solution's output, with the entry's file as the answer.
static bool hold_answer(Worker *worker, void *context, size_t index) {
    const AnswerJobs *jobs = context;
    TestRef ref = jobs->refs[index];
    Test *test = ref.test;
    const TestEntry *entry = test->entry;
    Blob written = test->answer;
    Blob held;
    if (!blob_read(worker, entry->held_answer_path, &worker->answer, &held)) {
        return false;
    }
    bool was_written = test->has_answer;
    if (entry->answer_path) {
        if (test->main_failed) {
            test->disagreement = verdict_names[test->main_failed->verdict];
        }
        test->answer = held;
        test->main_failed = NULL;
        test->has_answer = true;
    }
    if (!was_written || digest_equal(held.digest, written.digest)) {
        return true;
    }
    Slice answer = {arena_copy(&worker->scratch, buffer_slice(&worker->answer.bytes)), held.size};
    if (!blob_load(worker, &test->input, &worker->input) ||
        !blob_load(worker, &written, &worker->answer)) {
        return false;
    }
    Trial trial = answer_trial(&worker->scratch, ref.judged, test);
    TrialData data = {buffer_slice(&worker->input.bytes), answer,
                      buffer_slice(&worker->answer.bytes)};
    Outcome outcome = {.verdict = VERDICT_AC};
    ruling_apply(checker_run(worker, &trial, &data), &outcome);
    if (outcome.verdict != VERDICT_AC) {
        test->disagreement = arena_format(
            &worker->kept, "%s%s%s", verdict_names[outcome.verdict], outcome.message ? ": " : "",
            outcome.message ? translate_message(&worker->kept, outcome.message) : "");
    }
    return true;
}

static bool hold_answers(AnswerJobs *jobs) {
    Judging *judging = jobs->judging;
    AnswerJobs held = {.judging = judging};
    for (size_t i = 0; i < jobs->count; i++) {
        if (jobs->refs[i].test->entry->held_answer_path) {
            *ARENA_PUSH(judging->arena, held.refs, held.count) = jobs->refs[i];
        }
    }
    if (held.count &&
        !engine_each(judging->engine, held.count, hold_answer, &held, judging->error)) {
        return false;
    }
    // Where the problem is not what is being judged, its faults do not decide the exit code.
    Purpose purpose = judging->options->purpose;
    bool is_finding = purpose == PURPOSE_CHECK || purpose == PURPOSE_TESTS;
    for (size_t i = 0; i < held.count; i++) {
        const Test *test = held.refs[i].test;
        if (test->disagreement) {
            notes_add(judging->arena, &held.refs[i].judged->notes,
                      is_finding ? NOTE_FINDING : NOTE_WARNING, "answer_disagrees",
                      _("the main solution disagrees with %s on test %s, where it would get %s"),
                      test->entry->held_answer_path, test->name, test->disagreement);
        }
    }
    return true;
}

static bool require_main_passed(const AnswerJobs *jobs) {
    Error *error = jobs->judging->error;
    Fault fault = jobs->judging->options->purpose == PURPOSE_TESTS ? FAULT_FINDING : FAULT_JUDGE;
    for (size_t i = 0; i < jobs->count; i++) {
        TestRef ref = jobs->refs[i];
        const Outcome *failure = ref.test->main_failed;
        if (failure) {
            error_set(error, failure->verdict == VERDICT_JE ? FAULT_JUDGE : fault,
                      _("the main solution of %s gets %s on test %s, which is left without an "
                        "answer: %s"),
                      ref.judged->problem->name, verdict_names[failure->verdict], ref.test->name,
                      translate_message(jobs->judging->arena, failure->message));
            return error_remedy(error, _("mend it until `setjudge check` passes"));
        }
    }
    return true;
}

bool stage_answers(Judging *judging) {
    size_t test_count = 0;
    size_t problem_count = judging->results->problem_count;
    AnswerJobs jobs = {.judging = judging,
                       .refs = judging_tests(judging, &test_count),
                       .first_timeout = ARENA_NEW(judging->arena, atomic_size_t, problem_count)};
    for (size_t p = 0; p < problem_count; p++) {
        atomic_init(&jobs.first_timeout[p], SIZE_MAX);
    }
    for (size_t i = 0; i < test_count; i++) {
        TestRef ref = jobs.refs[i];
        bool has_main = ref.judged->main || ref.judged->main_outputs;
        if (ref.test->entry->held_answer_path && has_main) {
            ref.test->has_answer = false; // until hold_answer puts the stated one back
            jobs.refs[jobs.count++] = ref;
        } else if (ref.test->has_answer) {
            continue;
        } else if (!ref.judged->wants_main) {
            ref.test->answer = (Blob){.digest = digest_of(slice_of(""))};
            ref.test->has_answer = true;
        } else if (has_main) {
            jobs.refs[jobs.count++] = ref;
        }
    }
    engine_begin(judging->engine, "writing answers", jobs.count);
    if (!engine_each(judging->engine, jobs.count, write_answer, &jobs, judging->error)) {
        return false;
    }
    drop_answers_after_timeout(&jobs);
    if (!hold_answers(&jobs)) {
        return false;
    }
    // `check` goes on, and reports the failure among the main solution's runs.
    return judging->options->purpose == PURPOSE_CHECK || require_main_passed(&jobs);
}

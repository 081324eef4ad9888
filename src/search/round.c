#include "search/round.h"

#include "problem/units.h"
#include "search/fast/screen.h"
#include "trial/tasks/evaluate.h"
#include "trial/tasks/task_type.h"

// A start costs little beside an input of this size, and only an ordinary run holds a program to
// its exact memory limit.
enum { LARGE_INPUT = 64 * KIB };

static bool seek_answer(Worker *worker, const StressSetup *setup, ReferenceBudget *budget,
                        RoundResult *result) {
    worker->answer.bytes.size = 0;
    worker->answer.digest = (Digest){0};
    if (!setup->trusted) {
        result->answered = true;
        return true;
    }
    AnswerSource source = ANSWER_NONE;
    if (budget && !reference_answer(worker, setup, budget, &source)) {
        return false;
    }
    result->answered = source != ANSWER_NONE;
    result->by_fallback = source == ANSWER_BY_FALLBACK;
    return true;
}

// Without an answer, a task that needs one compares the output with an empty one, which shows
// nothing. An interactor's refusal needs no answer, and stands.
static bool is_refused_for_no_answer(const Trial *trial, Verdict verdict) {
    return verdict == VERDICT_WA && task_type(trial->task)->needs_answers;
}

static RoundEnd end_of(const Trial *trial, Verdict verdict, bool answered) {
    if (!answered && (verdict == VERDICT_AC || is_refused_for_no_answer(trial, verdict))) {
        return ROUND_UNANSWERED;
    }
    return verdict == VERDICT_AC ? ROUND_PASSED : ROUND_FAILED;
}

// A run that ended after the limit also says what is wrong with its output. Without an answer,
// nothing is known to be.
static void drop_comparison(Arena *arena, const Trial *trial, Outcome *outcome) {
    if (outcome->verdict == VERDICT_TLE && is_refused_for_no_answer(trial, outcome->untimed)) {
        outcome->message =
            arena_format(arena, "took %s; the limit is %s", figure_time(outcome->cpu_us).text,
                         figure_time(trial->limits.time_us).text);
    }
}

// Says how the round ended, from the result's outcome and whether it was answered.
static bool conclude(Worker *worker, const Trial *trial, RoundResult *result) {
    if (result->outcome.verdict == VERDICT_JE) {
        return error_set(&worker->error, FAULT_JUDGE, "%s", result->outcome.message);
    }
    if (!result->answered) {
        drop_comparison(&worker->scratch, trial, &result->outcome);
    }
    result->end = end_of(trial, result->outcome.verdict, result->answered);
    return true;
}

static bool play(Worker *worker, const StressSetup *setup, ReferenceBudget *budget,
                 RoundResult *result) {
    *result = (RoundResult){0};
    if (!seek_answer(worker, setup, budget, result)) {
        return false;
    }
    Trial trial = result->answered ? setup->trial : screen_without_answer(setup->trial);
    result->outcome = trial_run(worker, &trial, buffer_slice(&worker->input.bytes),
                                buffer_slice(&worker->answer.bytes), &result->output);
    return conclude(worker, &trial, result);
}

RoundEnd round_end_without_input(InputEnd end) {
    if (end == INPUT_OUTSIDE) {
        return ROUND_OUTSIDE;
    }
    return end == INPUT_UNMADE ? ROUND_UNMADE : ROUND_REJECTED;
}

bool round_play_input(Worker *worker, const StressSetup *setup, ReferenceBudget *budget,
                      RoundResult *result) {
    RoundInput made;
    if (!round_input_admit(worker, setup, setup->subtask, &made)) {
        return false;
    }
    if (made.end != INPUT_MADE) {
        *result = (RoundResult){.end = round_end_without_input(made.end), .reason = made.reason};
        return true;
    }
    return play(worker, setup, budget, result);
}

// Batches

static void load(BlobBuffer *buffer, Slice bytes) {
    buffer->digest = (Digest){0};
    buffer->bytes.size = 0;
    buffer_add(&buffer->bytes, bytes);
}

bool round_batch_failed(const RoundBatch *batch) {
    return batch->played > 0 && batch->ends[batch->played - 1] == ROUND_FAILED;
}

static bool is_over(const RoundBatch *batch) {
    return batch->played == batch->count || round_batch_failed(batch) ||
           (batch->deadline && clock_now() >= batch->deadline);
}

static bool play_next(Worker *worker, const StressSetup *setup, ReferenceBudget *budget,
                      RoundBatch *batch) {
    arena_reset(&worker->scratch);
    load(&worker->input, batch->inputs[batch->played]);
    if (!play(worker, setup, budget, &batch->last)) {
        return false;
    }
    batch->ends[batch->played++] = batch->last.end;
    return true;
}

// Ends the next round, which an ordinary run did not pass, unless its answer turns out to be false.
static bool settle(Worker *worker, const StressSetup *setup, const Answer *answer,
                   const Screened *screened, RoundBatch *batch, bool *stands) {
    Slice input = batch->inputs[batch->played];
    Slice output = {arena_copy(&worker->scratch, screened->output), screened->output.size};
    if (!reference_confirm(worker, setup, input, answer, stands)) {
        return false;
    }
    if (!*stands) {
        return true;
    }
    batch->last = (RoundResult){.outcome = screened->outcome,
                                .answered = answer->source != ANSWER_NONE,
                                .by_fallback = answer->source == ANSWER_BY_FALLBACK,
                                .output = output};
    if (!conclude(worker, &setup->trial, &batch->last)) {
        return false;
    }
    load(&worker->input, input);
    load(&worker->answer, answer->text);
    batch->ends[batch->played++] = batch->last.end;
    return true;
}

// Plays the next `count` inputs together. If one of their answers is false, none counts as played.
static bool play_together(Worker *worker, const StressSetup *setup, ReferenceBudget *budget,
                          RoundBatch *batch, size_t count) {
    SCOPED_ARENA Arena arena = {0};
    size_t first = batch->played;
    const Slice *inputs = batch->inputs + first;
    Answer *answers = ARENA_NEW(&arena, Answer, count);
    if (budget && !reference_answer_all(worker, setup, budget, inputs, count, &arena, answers)) {
        return false;
    }
    Slice *texts = ARENA_NEW(&arena, Slice, count);
    for (size_t i = 0; i < count; i++) {
        texts[i] = answers[i].text;
    }
    bool stands = true;
    for (size_t at = 0; at < count && stands && !is_over(batch); at = batch->played - first) {
        Screening screening = {&setup->trial, setup->programs[STRESS_TESTED],
                               inputs + at,   texts + at,
                               count - at,    batch->deadline};
        Screened screened;
        if (!screen_inputs(worker, &screening, &screened)) {
            return false;
        }
        for (size_t end = at + screened.passed; at < end; at++) {
            batch->ends[batch->played++] = texts[at].data ? ROUND_PASSED : ROUND_UNANSWERED;
        }
        if (screened.failed && !settle(worker, setup, &answers[at], &screened, batch, &stands)) {
            return false;
        }
    }
    batch->played = stands ? batch->played : first;
    return true;
}

bool round_play_batch(Worker *worker, const StressSetup *setup, ReferenceBudget *budget,
                      RoundBatch *batch) {
    batch->played = 0;
    while (!is_over(batch)) {
        size_t end = batch->played;
        if (stress_setup_is_fast(setup)) {
            while (end < batch->count && batch->inputs[end].size < LARGE_INPUT) {
                end++;
            }
        }
        size_t count = end - batch->played;
        if (!(count > 1 ? play_together(worker, setup, budget, batch, count)
                        : play_next(worker, setup, budget, batch))) {
            return false;
        }
    }
    return true;
}

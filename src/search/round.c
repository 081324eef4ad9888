#include "search/round.h"

#include "problem/units.h"
#include "search/round_input.h"
#include "trial/tasks/evaluate.h"
#include "trial/tasks/task_type.h"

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
    round_end_last_line(setup, &worker->answer.bytes);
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

static bool play(Worker *worker, const StressSetup *setup, ReferenceBudget *budget, RoundInput made,
                 RoundResult *result) {
    *result = (RoundResult){.reason = made.reason};
    switch (made.end) {
    case INPUT_MADE:
        break;
    case INPUT_OUTSIDE:
        result->end = ROUND_OUTSIDE;
        return true;
    case INPUT_REFUSED:
        result->end = ROUND_REJECTED;
        return true;
    case INPUT_UNMADE:
        result->end = ROUND_UNMADE;
        return true;
    }
    Slice input = buffer_slice(&worker->input.bytes);
    if (!seek_answer(worker, setup, budget, result)) {
        return false;
    }
    Trial trial = setup->trial;
    if (!result->answered) {
        trial.checker_program = NULL; // it might take the empty answer for a fault of the judge
        trial.compares_interactor_output = false;
    }
    result->outcome =
        trial_run(worker, &trial, input, buffer_slice(&worker->answer.bytes), &result->output);
    if (result->outcome.verdict == VERDICT_JE) {
        return error_set(&worker->error, FAULT_JUDGE, "%s", result->outcome.message);
    }
    if (!result->answered) {
        drop_comparison(&worker->scratch, &trial, &result->outcome);
    }
    result->end = end_of(&trial, result->outcome.verdict, result->answered);
    return true;
}

bool round_play_input(Worker *worker, const StressSetup *setup, ReferenceBudget *budget,
                      RoundResult *result) {
    RoundInput made;
    return round_input_admit(worker, setup, setup->subtask, &made) &&
           play(worker, setup, budget, made, result);
}

bool round_play(Worker *worker, const StressSetup *setup, ReferenceBudget *budget, size_t round,
                RoundResult *result) {
    RoundInput made;
    return round_input_make(worker, setup, round, &made) &&
           play(worker, setup, budget, made, result);
}

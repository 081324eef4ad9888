#include "search/round.h"

#include "problem/units.h"
#include "search/round_input.h"
#include "trial/tasks/evaluate.h"
#include "trial/tasks/task_type.h"

// Follows PackageRules.adds_final_newline.
static void end_last_line(const StressSetup *setup, Buffer *text) {
    if (setup->adds_final_newline && text->size && text->data[text->size - 1] != '\n') {
        buffer_add_char(text, '\n');
    }
}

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
    end_last_line(setup, &worker->answer.bytes);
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

bool round_play_input(Worker *worker, const StressSetup *setup, ReferenceBudget *budget,
                      RoundResult *result) {
    end_last_line(setup, &worker->input.bytes);
    Slice input = buffer_slice(&worker->input.bytes);
    const char *fault = NULL;
    *result = (RoundResult){.end = ROUND_REJECTED};
    if (!tool_validate(worker, &setup->toolbox, setup->problem, NULL, input, &fault)) {
        return false;
    }
    if (fault) {
        result->reason = fault;
        return true;
    }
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

bool round_play(Worker *worker, const StressSetup *setup, ReferenceBudget *budget, size_t round,
                RoundResult *result) {
    InputEnd end = INPUT_MADE;
    if (!round_input_make(worker, setup, round, &end)) {
        return false;
    }
    if (end == INPUT_OUTSIDE) {
        *result = (RoundResult){.end = ROUND_OUTSIDE};
        return true;
    }
    if (end == INPUT_UNMADE) {
        *result = (RoundResult){.end = ROUND_UNMADE,
                                .reason = arena_string(&worker->scratch, worker->error.cause)};
        return true;
    }
    return round_play_input(worker, setup, budget, result);
}

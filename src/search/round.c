#include "search/round.h"

#include "search/round_input.h"
#include "trial/tasks/evaluate.h"
#include "trial/tasks/task_type.h"

static bool seek_answer(Worker *worker, const StressSetup *setup, ReferenceBudget *budget,
                        RoundResult *result) {
    worker->answer.bytes.size = 0;
    worker->answer.digest = (Digest){0};
    if (!task_type(setup->trial.task)->needs_answers) {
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

static RoundEnd end_of(Verdict verdict, bool answered) {
    // Without an answer, the output was compared with an empty one, which shows nothing.
    if (!answered && (verdict == VERDICT_AC || verdict == VERDICT_WA)) {
        return ROUND_UNANSWERED;
    }
    return verdict == VERDICT_AC ? ROUND_PASSED : ROUND_FAILED;
}

bool round_play_input(Worker *worker, const StressSetup *setup, ReferenceBudget *budget,
                      RoundResult *result) {
    Slice input = buffer_slice(&worker->input.bytes);
    const char *fault = NULL;
    *result = (RoundResult){.end = ROUND_REJECTED};
    if (!tool_validate(worker, &setup->toolbox, setup->problem, NULL, input, &fault)) {
        return false;
    }
    if (fault) {
        return true;
    }
    if (!seek_answer(worker, setup, budget, result)) {
        return false;
    }
    Trial trial = setup->trial;
    if (!result->answered) {
        trial.checker_program = NULL; // it might take the empty answer for a fault of the judge
    }
    result->outcome =
        trial_run(worker, &trial, input, buffer_slice(&worker->answer.bytes), &result->output);
    if (result->outcome.verdict == VERDICT_JE) {
        return error_set(&worker->error, FAULT_JUDGE, "%s", result->outcome.message);
    }
    result->end = end_of(result->outcome.verdict, result->answered);
    return true;
}

bool round_play(Worker *worker, const StressSetup *setup, ReferenceBudget *budget, size_t round,
                RoundResult *result) {
    bool usable = false;
    if (!round_input_make(worker, setup, round, &usable)) {
        return false;
    }
    if (!usable) {
        *result = (RoundResult){.end = ROUND_REJECTED};
        return true;
    }
    return round_play_input(worker, setup, budget, result);
}

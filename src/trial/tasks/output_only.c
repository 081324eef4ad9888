// An output-only task: the inputs are public, and a contestant hands in the outputs. The jury's
// solutions may still be programs, which are run as in a batch task.
#include "trial/tasks/output_only.h"

#include "trial/checker.h"
#include "trial/tasks/task_type.h"

Outcome output_only_check(Worker *worker, const Trial *trial, const TrialData *data) {
    Outcome outcome = outcome_handed_in(VERDICT_AC, NULL);
    outcome.credit = 1;
    outcome.host = worker->engine->host;
    ruling_apply(checker_run(worker, trial, data), &outcome);
    outcome.untimed = outcome.verdict;
    worker->tally.runs++;
    worker->tally.bytes += (int64_t)(data->input.size + data->output.size);
    return outcome;
}

static bool evaluate(Worker *worker, const Trial *trial, Slice input, Slice answer,
                     Evaluation *evaluation) {
    return batch_task.evaluate(worker, trial, input, answer, evaluation);
}

static bool write_answer(Worker *worker, const Trial *trial, Slice input, Evaluation *evaluation) {
    return batch_task.write_answer(worker, trial, input, evaluation);
}

const TaskType output_only_task = {
    .solution_build = task_build_solution,
    .needs_answers = true,
    .checker_may_do_without = true,
    .audits_answers = false,
    .has_output = true,
    .takes_outputs = true,
    .evaluate = evaluate,
    .write_answer = write_answer,
};

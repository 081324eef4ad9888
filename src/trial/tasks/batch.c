// A batch task: the solution reads an input and writes an output, which is then checked.
#include "trial/checker.h"
#include "trial/tasks/task_type.h"

static bool run_solution(Worker *worker, const Trial *trial, Slice input, Evaluation *evaluation) {
    RunRequest request = trial_request(trial, input);
    RunResult result;
    if (!runner_run(worker->runner, ROLE_SOLUTION, &request, &result, &worker->error)) {
        return false;
    }
    evaluation->run = result;
    evaluation->output = result.output;
    evaluation->outcome = trial_assess(worker, trial, &result);
    return true;
}

static bool evaluate(Worker *worker, const Trial *trial, Slice input, Slice answer,
                     Evaluation *evaluation) {
    if (!run_solution(worker, trial, input, evaluation)) {
        return false;
    }
    if (evaluation->outcome.verdict == VERDICT_AC) {
        TrialData data = {input, answer, evaluation->output};
        ruling_apply(checker_run(worker, trial, &data), &evaluation->outcome);
    }
    return true;
}

const TaskType batch_task = {
    .solution_build = task_build_solution,
    .tool = NULL,
    .tool_role = NULL,
    .needs_answers = true,
    .audits_answers = true,
    .has_output = true,
    .evaluate = evaluate,
    .write_answer = run_solution,
};

#include "trial/tasks/task_type.h"

#include "base/translate.h"

#include <stdlib.h>

const TaskType *task_type(TaskKind kind) {
    switch (kind) {
    case TASK_BATCH:
        return &batch_task;
    case TASK_OUTPUT_ONLY:
        return &output_only_task;
    case TASK_INTERACTIVE:
        return &interactive_task;
    case TASK_COMMUNICATION:
        return &communication_task;
    }
    abort();
}

bool task_wants_answers(const Problem *problem) {
    const TaskType *type = task_type(problem->task);
    if (type->needs_answers && !type->checker_may_do_without) {
        return true;
    }
    bool uses_answers =
        type->needs_answers || (type->can_use_answers && type->can_use_answers(problem));
    // A checker program may rule without an answer, but a built-in comparison cannot.
    return uses_answers &&
           (!problem->checker.program.path || problem_solution(problem, SOLUTION_MAIN));
}

bool task_require_programs(const Problem *problem, const char *command, Error *error) {
    if (!task_type(problem->task)->takes_outputs) {
        return true;
    }
    error_in(error, problem->path,
             _("`%s` does not apply to an output-only task: its inputs are fixed, and no "
               "contestant's program is run"),
             command);
    return error_remedy(error, _("score outputs with `setjudge judge` or `setjudge check`"));
}

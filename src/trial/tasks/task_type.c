#include "trial/tasks/task_type.h"

#include <stdlib.h>

const TaskType *task_type(TaskKind kind) {
    switch (kind) {
    case TASK_BATCH:
    case TASK_OUTPUT_ONLY:
        return &batch_task;
    case TASK_INTERACTIVE:
        return &interactive_task;
    case TASK_COMMUNICATION:
        return &communication_task;
    }
    abort();
}

bool task_wants_answers(const Problem *problem) {
    const TaskType *type = task_type(problem->task);
    return type->needs_answers || (type->can_use_answers && type->can_use_answers(problem) &&
                                   problem_solution(problem, SOLUTION_MAIN));
}

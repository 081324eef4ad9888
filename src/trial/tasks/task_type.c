#include "trial/tasks/task_type.h"

#include <stdlib.h>

const TaskType *task_type(TaskKind kind) {
    switch (kind) {
    case TASK_BATCH:
        return &batch_task;
    case TASK_INTERACTIVE:
        return &interactive_task;
    }
    abort();
}

#include "trial/told_subtask.h"

#include "problem/subtask_arguments.h"

static void tell(Arena *arena, Trial *trial, size_t subtask) {
    const Problem *problem = trial->subtasks.problem;
    trial->checker.program = tool_for_subtask(arena, &trial->checker.program, problem, subtask);
    trial->task_tool = tool_for_subtask(arena, &trial->task_tool, problem, subtask);
}

void trial_tell_subtask(Arena *arena, Trial *trial, const SubtaskSet *members) {
    size_t first = 0;
    for (size_t s = trial->subtasks.problem->subtask_count; s > 0; s--) {
        first = subtasks_have(members, s - 1) ? s : first;
    }
    tell(arena, trial, first);
}

// Without a grammar or a validator, nothing says what a subtask takes. The input is then taken to
// be in the one that the search keeps to, or else in the last, which is the whole problem.
static bool belongs(Worker *worker, const SubtaskFinder *finder, size_t index, Slice text,
                    const Input *input, bool *fits) {
    const Problem *problem = finder->problem;
    const Subtask *subtask = &problem->subtasks[index];
    *fits = !input || !subtask->facts || input_meets(input, subtask->facts);
    if (!subtask->validator.path) {
        size_t assumed = finder->assumed ? finder->assumed : problem->subtask_count;
        *fits = input ? *fits : index + 1 == assumed;
        return true;
    }
    const char *fault = NULL;
    if (*fits && !tool_validate_by(worker, &finder->toolbox, &subtask->validator, text, &fault)) {
        return false;
    }
    *fits = *fits && !fault;
    return true;
}

bool trial_find_subtask(Worker *worker, Trial *trial, Slice text) {
    if (!tool_takes_subtask(&trial->checker.program) && !tool_takes_subtask(&trial->task_tool)) {
        return true;
    }
    SCOPED_ARENA Arena arena = {0};
    const Problem *problem = trial->subtasks.problem;
    Source source = {"the input", {arena_copy(&arena, text), text.size}};
    Error ignored;
    const Input *input =
        problem->grammar ? input_read(&arena, problem->grammar, &source, NULL, &ignored) : NULL;
    bool fits = false;
    size_t number = 0;
    while (!fits && number < problem->subtask_count) {
        if (!belongs(worker, &trial->subtasks, number++, text, input, &fits)) {
            return false;
        }
    }
    tell(&worker->scratch, trial, fits ? number : 0);
    return true;
}

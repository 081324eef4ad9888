#include "problem/contest.h"

#include "base/text.h"

#include <string.h>

Contest contest_of_problem(Arena *arena, const char *name, Problem *problem) {
    Contest contest = {.name = name, .stem = problem->name, .is_one_problem = true};
    *ARENA_PUSH(arena, contest.tasks, contest.task_count) =
        (Task){.name = name, .path = problem->path, .problem = problem};
    return contest;
}

const Task *contest_find(const Contest *contest, const char *name) {
    SCOPED_ARENA Arena arena = {0};
    const char *key = text_folded(&arena, name);
    for (const Task *task = contest->tasks; task < contest->tasks + contest->task_count; task++) {
        if (strcmp(key, text_folded(&arena, task->name)) == 0) {
            return task;
        }
    }
    return NULL;
}

double contest_points(const Contest *contest) {
    double points = 0;
    for (size_t i = 0; i < contest->task_count; i++) {
        if (contest->tasks[i].problem) {
            points += problem_points(contest->tasks[i].problem);
        }
    }
    return points_round(points);
}

size_t contest_sound_count(const Contest *contest) {
    size_t count = 0;
    for (size_t i = 0; i < contest->task_count; i++) {
        count += !contest->tasks[i].error;
    }
    return count;
}

void task_fail(Arena *arena, Task *task, const Error *error) {
    Error *copy = ARENA_NEW(arena, Error, 1);
    *copy = *error;
    task->error = copy;
}

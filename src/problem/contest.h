// A contest: named problems, each of which stands or fails by itself. A problem that is given alone
// is held as a contest of one, so that commands have a single way to work.
#pragma once

#include "problem/problem.h"

enum { TASK_LIMIT = 1000 }; // of the problems that a contest file lists

// One of the problems of a contest.
typedef struct {
    const char *name;   // as tables show it: that of its folder or file, unless the contest says
    const char *path;   // as it was listed or found
    Problem *problem;   // null if it could not be read
    const Error *error; // why it could not be read, or later why the work on it failed; or null
} Task;

typedef struct {
    const char *name;
    const char *stem; // of its folder or file, for naming what is made from it
    const char *file; // its contest.yaml, or null
    bool is_one_problem;
    Task *tasks;
    size_t task_count;
    Notes notes; // about no one task, such as what in its folder is no task
} Contest;

// A contest that is only this problem.
Contest contest_of_problem(Arena *arena, const char *name, Problem *problem);
// The task with this name in any letter case, or null.
const Task *contest_find(const Contest *contest, const char *name);
// The points of all tasks that could be read.
double contest_points(const Contest *contest);
// How many tasks have no error.
size_t contest_sound_count(const Contest *contest);
// Records a copy of the error as the task's.
void task_fail(Arena *arena, Task *task, const Error *error);

// The whole job: from problems and solutions to Results. It builds the programs, makes the tests
// and their answers and runs the solutions (stages/), then looks for faults in what it saw
// (audit/).
#pragma once

#include "engine/remote_job.h"
#include "judge/options.h"
#include "judge/results.h"

// A problem, and the solutions to judge on it.
typedef struct {
    const Problem *problem;
    const Solution *solutions;
    size_t solution_count;
} Assignment;

// The results point into the arena and into the engine.
bool judge_run(Engine *engine, Arena *arena, const JudgeOptions *options,
               const Assignment *assignments, size_t count, Results *results, Error *error);

// Does one of a judging's runs on behalf of another machine.
RemoteJobHandler remote_job_run;

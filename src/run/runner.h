// Runs one confined program and measures it. Each worker has a Runner of its own, which starts its
// supervisors when first needed, on the cores that the calling thread is bound to.
//
// A function here fails only when the judge is at fault. Whatever a program does is a RunResult.
// That and RunRequest are in execute/run_request.h.
#pragma once

#include "run/execute/run_request.h"
#include "run/toolchain.h"

typedef struct Runner Runner;

Runner *runner_new(Toolchain *toolchain);
void runner_free(Runner *runner);
Toolchain *runner_toolchain(const Runner *runner);
// Runs one program to its end.
bool runner_run(Runner *runner, RunRole role, const RunRequest *request, RunResult *result,
                Error *error);
// Runs a solution and an interactor with each one's output piped to the other's input. Both
// arrays are indexed by RunRole.
bool runner_interact(Runner *runner, const RunRequest requests[2], RunResult results[2],
                     Error *error);
// Runs all the programs of an interaction. `results` is in the order of its requests.
bool runner_run_together(Runner *runner, const Interaction *interaction, RunResult *results,
                         Error *error);

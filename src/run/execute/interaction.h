// Runs the processes of a solution and an interactor or manager at once, with two pipes between
// each process and that tool.
#pragma once

#include "run/execute/role_runner.h"

// `runners` and `results` are in the order of `interaction->requests`. After a failure, the caller
// abandons every runner.
bool interaction_run(const Interaction *interaction, RoleRunner *const *runners,
                     SandboxFactory *sandboxes, RunResult *results, Error *error);

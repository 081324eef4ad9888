// Runs a solution and an interactor at once, with each one's output piped to the other's input.
#pragma once

#include "run/execute/role_runner.h"

// All three arrays are indexed by RunRole. After a failure, the caller abandons both runners.
bool interaction_run(RoleRunner runners[RUN_ROLE_COUNT], SandboxFactory *sandboxes,
                     const RunRequest requests[RUN_ROLE_COUNT], RunResult results[RUN_ROLE_COUNT],
                     Error *error);

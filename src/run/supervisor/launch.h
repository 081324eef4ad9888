// Starts one program, with its streams and its resource limits.
#pragma once

#include "run/supervisor/supervisor.h"

// Returns once the child's exec has succeeded. On failure, the reason is in the run's reply.
bool launch_program(Supervisor *supervisor, SupervisedRun *run);

// Follows a running program: measures it about every 10 ms, keeps its standard error, serves its
// paused calls, and kills it when it passes a limit.
#pragma once

#include "run/supervisor/supervisor.h"

// Returns when the program and its descendants have ended, with the run's reply filled in.
void watch_program(const Supervisor *supervisor, SupervisedRun *run);

// Answers the calls that the seccomp filter pauses: those that name a file, those by which a
// program can signal itself, and forks.
#pragma once

#include "run/supervisor/supervisor.h"

// Serves one paused call. Call it when the listener is readable.
void listener_answer(const Supervisor *supervisor, SupervisedRun *run);

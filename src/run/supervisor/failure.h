// How the supervisor tells the judge that it could not do its work.
#pragma once

#include "run/protocol/protocol.h"

// Records errno and the step that failed, such as "start a process", and returns false.
bool failure_set(SupervisorFailure *failure, const char *step);

// What a supervisor does once: building its sandbox at the start, and removing it at the end.
#pragma once

#include "run/supervisor/supervisor.h"

// Builds the sandbox, enters it and installs the seccomp filter.
bool supervisor_open(Supervisor *supervisor, const SetupRequest *setup, SupervisorFailure *failure);
// Lowers the limit on open files. Call this only after sending the SetupReply: the kernel refuses
// to send a descriptor while more of them are in transit, over all of the user's processes, than
// the sender's limit.
void supervisor_limit_descriptors(const Supervisor *supervisor);
// Removes what the supervisor left on disk.
void supervisor_close(Supervisor *supervisor);

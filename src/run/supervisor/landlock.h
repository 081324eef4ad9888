// Isolation by Landlock, for machines without user namespaces. Each program is confined just before
// its exec; the supervisor is not.
#pragma once

#include "run/supervisor/supervisor.h"

// Checks that the kernel has Landlock, and opens the paths that programs may read.
bool landlock_open(Supervisor *supervisor, const char *const *paths, size_t count, int newest_abi,
                   SupervisorFailure *failure);
// Before a run, in the supervisor: makes the rules, if they can be made in advance.
bool landlock_prepare(Supervisor *supervisor, const LaunchRequest *request,
                      SupervisorFailure *failure);
// In the child: confines it. Sets errno on failure.
bool landlock_enter(const Supervisor *supervisor, const LaunchRequest *request);

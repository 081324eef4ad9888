// Isolation by namespaces. The supervisor enters them once, and its programs inherit them.
#pragma once

#include "run/supervisor/supervisor.h"

// Forks, and returns in the child, which is the first process of new namespaces. The parent waits
// for the child and exits.
bool namespaces_enter(SupervisorFailure *failure);
// Replaces the root folder with one that holds only `paths`, a few devices and the home folder.
bool namespaces_build_root(Supervisor *supervisor, const char *const *paths, size_t count,
                           SupervisorFailure *failure);
// Sets the work folder's size for a run.
bool namespaces_size_folder(Supervisor *supervisor, const LaunchRequest *request,
                            SupervisorFailure *failure);

// Installs the seccomp filters. What they allow is in make_filters.c.
#pragma once

#include "run/supervisor/supervisor.h"

// Installs the filter that the supervisor and all its programs share, and sets `listener`.
bool filter_install(Supervisor *supervisor, SupervisorFailure *failure);
// In the child: adds a filter under which it can signal only itself.
bool filter_signals(SyscallToken token);

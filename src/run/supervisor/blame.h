// Tells a run that the machine spoilt from one that failed by itself.
#pragma once

#include "run/supervisor/supervisor.h"

// Sets the failure in a finished run's reply if its end may be due to a hard `ulimit` of the user's
// shell or to a signal from outside, so that it does not become a verdict.
void blame_the_machine(const Supervisor *supervisor, const SupervisedRun *run);

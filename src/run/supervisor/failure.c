#include "run/supervisor/failure.h"

#include <errno.h>
#include <stdio.h>

bool failure_set(SupervisorFailure *failure, const char *step) {
    failure->number = errno;
    snprintf(failure->step, sizeof failure->step, "%s", step);
    return false;
}

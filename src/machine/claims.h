// Lets jobs that run at the same time keep to different CPUs.
//
// A job marks each CPU that it uses by a read lock on one byte of a file that all jobs can open.
// The file's contents do not matter, and are never read. Locks need no permission to write, so jobs
// of different users see each other, and the kernel drops them when a job ends, however it ends.
#pragma once

#include <stddef.h>

// Every Linux has it, and every user can open it.
#define CLAIMS_FILE "/proc/cpuinfo"

// Chooses a CPU for each of `worker_count` workers, and marks them. `candidates` are in order of
// preference. The workers get different ones while there are enough, and among those, the ones with
// the fewest workers of other jobs.
//
// Returns a descriptor that holds the marks until it is closed. If the file cannot be opened, that
// is -1, and the choice is made as if there were no other job.
int claims_take(const char *path, const unsigned *candidates, size_t candidate_count,
                unsigned *chosen, size_t worker_count);

// Which logical CPU each worker runs on.
#pragma once

#include "base/arena.h"
#include "base/error.h"

typedef struct Topology Topology;

typedef struct {
    // The usable logical CPUs, best first: one per core of the fastest kind, spread over sockets
    // and caches; then slower cores; then the SMT siblings.
    const unsigned *cpus;
    size_t cpu_count;
    size_t fast_cores; // cores of the fastest kind
    size_t cores;
    size_t sockets;
    size_t numa_nodes;
    size_t l3_caches;
    size_t machine_cpus; // online, whether usable or not
    double quota;        // the container's limit in CPUs, or 0
    const char *model;
    Topology *topology;
} Placement;

// Looks at the CPUs that this process may use.
bool placement_open(Arena *arena, Placement *placement, Error *error);
void placement_close(Placement *placement);
// One worker per fast core, within the quota.
size_t placement_default_workers(const Placement *placement);
// Chooses the CPUs for that many workers, away from those of other jobs where it can, and holds
// them until placement_close. Call it once. `ranks_here` is how many processes of this job, each
// with that many workers, share these CPUs.
const unsigned *placement_claim(Arena *arena, Placement *placement, size_t workers,
                                size_t ranks_here);
// Pins the calling thread. Where that is forbidden, the thread stays free.
void placement_bind(const Placement *placement, unsigned cpu);
// "AMD EPYC: 1 socket, 8 cores, 16 threads, 1 NUMA node, 2 L3 caches".
char *placement_describe(Arena *arena, const Placement *placement);

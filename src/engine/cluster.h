// The other machines of an MPI job, as the engine sees them. src/cluster supplies the functions, so
// that the engine itself needs no MPI.
#pragma once

#include "engine/engine.h"

typedef struct WorkSource WorkSource;

struct Cluster {
    // Starts the other machines' engines, once this one is ready. Adds their kinds of CPU to
    // `engine->machine`, and warnings about them to `engine->notes`.
    bool (*join)(Cluster *cluster, Engine *engine, const EngineOptions *options, Error *error);
    // Starts sending the source's jobs to them, and returns at once.
    void (*begin)(Cluster *cluster, const WorkSource *source);
    // Waits until the source is empty and every job that was sent has been answered.
    bool (*finish)(Cluster *cluster, Error *error);
    // Frees the collector's memory. The results from other machines point into it, so they are not
    // valid after this.
    void (*leave)(Cluster *cluster);
    size_t worker_count; // on the other machines
    // Records the other machines' results. It runs no programs: its tally and progress are theirs.
    Worker *collector;
};

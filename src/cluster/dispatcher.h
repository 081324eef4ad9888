// Rank 0's side of an MPI job: a thread that sends batches of jobs from a WorkSource to the other
// ranks' workers and records their results, while rank 0's own workers take jobs from the same
// source.
#pragma once

#include "cluster/transport.h"
#include "engine/work_source.h"

typedef struct Dispatcher Dispatcher;

// The transport is the dispatcher's until it is closed.
Dispatcher *dispatcher_open(Transport *transport, const RankLayout *layout, RankLost *lost);
// The value for `EngineOptions.cluster`.
Cluster *dispatcher_cluster(Dispatcher *dispatcher);
// Tells the other ranks to end.
void dispatcher_close(Dispatcher *dispatcher);

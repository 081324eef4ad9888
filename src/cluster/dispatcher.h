// Rank 0's side of a job: a thread that hands batches of a feed to the other ranks' workers and
// takes in their results, while this rank's own workers draw on the same feed.
#pragma once

#include "cluster/transport.h"
#include "engine/work_source.h"

typedef struct Dispatcher Dispatcher;

// The transport is the dispatcher's until it is closed.
Dispatcher *dispatcher_open(Transport *transport, const RankLayout *layout, RankLost *lost);
// For EngineOptions.
Cluster *dispatcher_cluster(Dispatcher *dispatcher);
// Tells the other ranks to end.
void dispatcher_close(Dispatcher *dispatcher);

// Every rank but 0: an engine whose workers do the batches of jobs that rank 0 sends.
#pragma once

#include "cluster/transport.h"

// Returns when rank 0 says that the command is over.
void remote_worker_serve(Transport *transport, const RankLayout *layout, RankLost *lost);

// Tells a build that the machine spoilt from a compile error. The supervisor has already blamed the
// inherited limits that it can see; it cannot see what befell a compiler's own children.
#pragma once

#include "run/protocol/protocol.h"

// Why the machine is to blame for a failed build, or null. `printed` is all that the compiler said.
const char *machine_trouble(const LaunchReply *reply, Slice printed, int64_t output_limit);

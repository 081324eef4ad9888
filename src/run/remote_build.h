// Has another machine do a build and put the result into this one's cache, where program_build then
// finds it. Only a machine with the very same compiler and flags takes one on. Nothing here is ever
// an error: a build that does not come back is simply done here, and any error met then.
#pragma once

#include "base/wire.h"
#include "run/program.h"

// Appends a request for the other machine; nothing if the cache has it already.
void remote_build_request(Toolchain *toolchain, const BuildRequest *build, Buffer *request);
// On the other machine: appends the built program, or nothing.
void remote_build_serve(Toolchain *toolchain, Wire *request, Buffer *reply);
// Stores the reply's program in this machine's cache.
void remote_build_receive(Toolchain *toolchain, Slice reply);

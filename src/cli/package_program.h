// Runs a program that a package needs in order to be read at all, such as the gen/data.py of a TPS
// task. That is before any engine is open, so it has a toolchain of its own.
#pragma once

#include "base/buffer.h"
#include "run/toolchain.h"

// Builds and runs it confined, and leaves what it prints, at most `limit` bytes, in `output`.
bool package_program_run(const ToolchainOptions *options, const char *path, size_t limit,
                         Buffer *output, Error *error);

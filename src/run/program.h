// Turns a source into a Program that a Runner can run. Builds are confined, and cached by
// everything that can change them: source, included headers, flags and compiler. BuildRequest and
// ProgramInfo are in build/build_request.h.
#pragma once

#include "base/buffer.h"
#include "run/build/build_request.h"
#include "run/runner.h"

// Builds a program, or finds it in the cache. It lives as long as the toolchain. A compile error
// is a result. A missing compiler is a FAULT_JUDGE, and an unreadable source a FAULT_INPUT.
const Program *program_build(Runner *runner, const BuildRequest *request, Error *error);
// If the program is not in the cache and a precompiled header could serve it, gives that header's
// key. This compiles nothing.
bool program_wants_header(Toolchain *toolchain, const BuildRequest *request, Digest *key);
const ProgramInfo *program_info(const Program *program);
// Appends a compiled program as bytes that program_unpack takes on another machine.
bool program_pack(const Program *program, Buffer *out, Error *error);
// The same program, with the same digest, under this toolchain and in its cache.
const Program *program_unpack(Toolchain *toolchain, Slice packed, Error *error);
// The program with that digest if the cache has it whole, else null.
const Program *program_recall(Toolchain *toolchain, Digest digest);

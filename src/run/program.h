// Turns a source into a Program that a Runner can run. Builds are confined, and cached by
// everything that can change them: source, included headers, flags and compiler. BuildRequest and
// ProgramInfo are in build/build_request.h.
#pragma once

#include "base/buffer.h"
#include "run/build/build_request.h"
#include "run/runner.h"

typedef struct {
    bool compiles;     // the sources can be read, and the cache lacks their program
    bool wants_header; // a precompiled header could serve that compile
    Digest header;     // its key
} BuildForecast;

// Builds a program, or finds it in the cache. It lives as long as the toolchain. A compile error
// is a result. A missing compiler is a FAULT_JUDGE, and an unreadable source a FAULT_INPUT.
const Program *program_build(Runner *runner, const BuildRequest *request, Error *error);
// Looks ahead to what program_build would do, and compiles nothing.
BuildForecast program_forecast(Toolchain *toolchain, const BuildRequest *request);
const ProgramInfo *program_info(const Program *program);
// The digest of what a compiled program runs: equal for sources that compile to the same code.
bool program_code_digest(const Program *program, Digest *digest, Error *error);
// Appends the executable of a compiled program. One that an interpreter runs has none.
bool program_executable(const Program *program, Buffer *out, Error *error);
// Appends a compiled program as bytes that program_unpack takes on another machine.
bool program_pack(const Program *program, Buffer *out, Error *error);
// The same program, with the same digest, under this toolchain and in its cache.
const Program *program_unpack(Toolchain *toolchain, Slice packed, Error *error);
// The program with that digest if the cache has it whole, else null.
const Program *program_recall(Toolchain *toolchain, Digest digest);

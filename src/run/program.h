// From source to something that runs. Builds are confined, and cached by everything that can
// change them: source, included headers, flags and compiler.
#pragma once

#include "base/buffer.h"
#include "run/runner.h"

typedef struct {
    const char *path;     // a source file, or a folder that holds the sources of one program
    const char *language; // a key of languages.yaml, or null to go by the extension
    bool sanitize;        // with ASan and UBSan, where the language has them
} BuildRequest;

typedef struct {
    Digest digest; // changes whenever the program's behaviour may
    bool compiled; // false for a compile error
    const char *language;
    const char *messages;     // the compiler's, printable and bounded; or ""
    const char *windows_hint; // a note that names a Windows habit in the source, or null
} ProgramInfo;

// Builds a program, or finds it in the cache. It lives as long as the toolchain. A compile error
// is a result. A missing compiler is a FAULT_JUDGE, and an unreadable source a FAULT_INPUT.
const Program *program_build(Runner *runner, const BuildRequest *request, Error *error);
const ProgramInfo *program_info(const Program *program);
// Appends a compiled program as bytes that program_unpack takes on another machine.
bool program_pack(const Program *program, Buffer *out, Error *error);
// The same program, with the same digest, under this toolchain and in its cache.
const Program *program_unpack(Toolchain *toolchain, Slice packed, Error *error);
// The program with that digest if the cache has it whole, else null.
const Program *program_recall(Toolchain *toolchain, Digest digest);

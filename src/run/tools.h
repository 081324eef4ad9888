// Finds a language's compiler and interpreter on this machine, and what they need to read.
#pragma once

#include "language/language.h"
#include "run/sandbox.h"

typedef struct {
    const char *compiler;    // the first word of `compile`, or null
    const char *sanitizer;   // of `sanitize`; null also if it is missing
    const char *interpreter; // of `run`, or null
    Words environment;       // for all three
    View view;
    Digest digest; // changes when one of them is replaced
} Tools;

// Starts a process only to ask a shim for the real tool, and keeps the answer in `entry_folder`.
// A missing tool is a FAULT_JUDGE that names its package.
bool tools_find(Arena *arena, const Language *language, const char *entry_folder, Tools *tools,
                Error *error);
// The first line that a tool prints when given the arguments, or null. It runs unconfined.
const char *tool_ask(Arena *arena, const char *path, Words arguments);
// The error for a command that is not installed.
bool tool_missing(const Language *language, const char *command, Error *error);

// Edits a program that compiles on Windows and not here, such as one with <Math.h> or `uses
// windows`. Only what the compiler has complained of is edited, so a program that compiles is never
// touched. Every line keeps its number, and the user's files stay as they are.
#pragma once

#include "base/buffer.h"
#include "run/source/source_files.h"

// Replaces `sources->files` with edited copies, given the compiler's messages on them. Names each
// habit in `notes`, as windows_hints_add does. False if there was nothing to edit.
bool windows_mend(Arena *arena, Sources *sources, const char *messages, Buffer *notes);

// Makes file names work in any letter case, as on Windows. The seccomp filter pauses each call that
// names a file. If a program opens "post.inp" and the file is "POST.INP", the supervisor adds the
// missing name as a hard link and lets the call go on. A program that opens no file pays nothing.
//
// Nothing here grants access: the call is still checked by the sandbox.
#pragma once

#include "run/supervisor/supervisor.h"

// Serves one paused call. Call it when the listener is readable.
void file_names_answer(const Supervisor *supervisor, SupervisedRun *run);
// For when a program's calls cannot be seen: writes the input file in advance, under its likely
// names, such as "POST.INP", "post.inp" and "Post.inp".
void file_names_write_input(const Supervisor *supervisor, SupervisedRun *run);

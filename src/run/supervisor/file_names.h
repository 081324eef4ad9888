// Makes file names work in any letter case, as on Windows. The seccomp filter pauses each call that
// names a file. If a program opens "post.inp" and the file is "POST.INP", the supervisor adds the
// missing name as a hard link and lets the call go on. A program that opens no file pays nothing.
//
// Nothing here grants access: the call is still checked by the sandbox.
#pragma once

#include "run/supervisor/supervisor.h"

#include <linux/seccomp.h>

// The flags of a call that opens nothing.
enum { NOT_OPENING = -1 };

// A paused call that names a file.
typedef struct {
    char name[PATH_MAX];
    int flags;     // of an open; else NOT_OPENING
    bool has_name; // false if the program's memory cannot be read
} FileCall;

void file_names_read_call(const Supervisor *supervisor, SupervisedRun *run,
                          const struct seccomp_notif *notice, FileCall *call);
// Makes the file that the call names exist, if it should. Returns the call's result, or -1 to let
// the kernel carry the call out. May change `call->name`.
long file_names_prepare(const Supervisor *supervisor, SupervisedRun *run,
                        const struct seccomp_notif *notice, FileCall *call);
// For when a program's calls cannot be seen: writes the input file in advance, under its likely
// names, such as "POST.INP", "post.inp" and "Post.inp".
void file_names_write_input(const Supervisor *supervisor, SupervisedRun *run);

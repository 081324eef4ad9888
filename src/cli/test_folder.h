// Writes a problem's tests into a folder that may hold an earlier set, and the user's own files.
//
// Each file is marked with a digest of its name and bytes, so one that the user has edited or
// renamed no longer counts as ours. The mark is an extended attribute, which leaves nothing but
// tests in the folder. On a file system without those, it is a line of a hidden file.
#pragma once

#include "cli/session.h"

// Asks the guard about the files whose names are known before any test is made.
bool test_folder_check(Session *session, const char *folder, const Problem *problem);
// Writes NAME.in and NAME.ans, and removes marked files that are no longer tests. An unmarked file
// that is in the way is moved into a hidden subfolder; any other stays. Both are named in the
// problem's notes. `removed` is set to how many files were removed.
bool test_folder_write(Session *session, const char *folder, ProblemResult *judged,
                       size_t *removed);

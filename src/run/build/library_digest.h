// Digests of the files outside a program that its compiler or interpreter may read. A file counts
// by its name, size and time of last change.
#pragma once

#include "base/digest.h"

// Adds a file, or a folder with all that is below it. Links are followed.
void library_digest_tree(Digest *key, const char *path);
// Adds only a folder's own entries. That is quick, and shows a library being installed or removed.
void library_digest_top(Digest *key, const char *path);

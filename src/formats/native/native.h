// setjudge's own format: a problem file, here found inside a folder or an archive.
#pragma once

#include "formats/common/format.h"

extern const Format native_format;

// Reads a problem file in the tree. One in the user's own folder may name any path, and one from an
// archive only paths within that archive. Fails through `tree->error`.
Problem *native_read(const Tree *tree, const char *path);
// Fails if the problem names a file outside the archive that it came in.
bool native_stays_in_archive(const Tree *tree, Problem *problem);

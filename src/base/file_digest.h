// The digest of a file on disk.
#pragma once

#include "base/digest.h"
#include "base/error.h"

// A large file is mapped, which saves copying it to fresh memory. Fails as file_read does.
bool file_digest(const char *path, size_t limit, Digest *digest, Error *error);

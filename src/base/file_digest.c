#include "base/file_digest.h"

#include "base/file.h"

bool file_digest(const char *path, size_t limit, Digest *digest, Error *error) {
    SCOPED_BUFFER Buffer bytes = {0};
    Slice mapping = file_map(path, 256 * KIB, limit);
    if (!mapping.size && !file_read(path, limit, &bytes, error)) {
        return false;
    }
    *digest = digest_of(mapping.size ? mapping : buffer_slice(&bytes));
    file_unmap(&mapping);
    return true;
}

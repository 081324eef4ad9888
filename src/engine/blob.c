#include "engine/blob.h"

#include "base/file.h"
#include "base/file_digest.h"
#include "base/text.h"
#include "base/translate.h"
#include "problem/problem.h"

#include <fcntl.h>
#include <sys/stat.h>

enum { DOS_END_OF_FILE = 0x1a, WORTH_MAPPING = 256 * KIB };

static const char *cached_path(Worker *worker, Digest digest) {
    return arena_format(&worker->scratch, "%s/blobs/%s", worker->engine->cache->folder,
                        digest_hex(digest).text);
}

static bool read_file(Worker *worker, const char *path, bool is_users_file, BlobBuffer *buffer) {
    buffer->digest = (Digest){0};
    if (!file_read(path, TEST_SIZE_LIMIT, &buffer->bytes, &worker->error)) {
        return false;
    }
    if (is_users_file) {
        text_normalize(&buffer->bytes);
        size_t size = buffer->bytes.size;
        if (size > 0 && buffer->bytes.data[size - 1] == DOS_END_OF_FILE) {
            buffer->bytes.size--;
        }
    }
    buffer->digest = digest_of(buffer_slice(&buffer->bytes));
    return true;
}

static Blob describe(Worker *worker, Slice bytes, Digest digest, const char *path) {
    return (Blob){digest, bytes.size, path,
                  bytes.size <= TINY_BLOB ? arena_copy(&worker->kept, bytes) : NULL};
}

bool blob_read(Worker *worker, const char *path, BlobBuffer *buffer, Blob *blob) {
    bool read = read_file(worker, path, true, buffer);
    *blob = describe(worker, buffer_slice(&buffer->bytes), buffer->digest, path);
    return read;
}

bool blob_save(Worker *worker, Slice bytes, Blob *blob) {
    *blob = describe(worker, bytes, digest_of(bytes), NULL);
    if (blob->bytes) {
        return true;
    }
    return file_write(cached_path(worker, blob->digest), bytes, 0600, &worker->error);
}

bool blob_load(Worker *worker, const Blob *blob, BlobBuffer *buffer) {
    if (blob->size <= TINY_BLOB) {
        buffer->bytes.size = 0;
        buffer->digest = blob->digest;
        buffer_add(&buffer->bytes, (Slice){blob->bytes, blob->size});
    }
    if (digest_equal(buffer->digest, blob->digest)) {
        return true;
    }
    const char *path = blob->path ? blob->path : cached_path(worker, blob->digest);
    bool read = read_file(worker, path, blob->path != NULL, buffer);
    if (read && digest_equal(buffer->digest, blob->digest)) {
        return true;
    }
    atomic_store(&worker->engine->stale, true);
    error_set(&worker->error, FAULT_JUDGE, _("%s keeps changing or vanishing while in use"), path);
    return error_remedy(&worker->error,
                        _("let whatever is changing it finish, and run this again"));
}

Slice blob_map(Worker *worker, const Blob *blob) {
    if (blob->path || blob->size < WORTH_MAPPING) {
        return (Slice){0};
    }
    Slice mapping = file_map(cached_path(worker, blob->digest), blob->size, blob->size);
    if (!digest_equal(digest_of(mapping), blob->digest)) {
        file_unmap(&mapping);
    }
    return mapping;
}

bool blob_is_cached(Worker *worker, const Blob *blob) {
    if (blob->size <= TINY_BLOB) {
        return true;
    }
    const char *path = cached_path(worker, blob->digest);
    Digest found;
    if ((worker->engine->checks_blobs_early || atomic_load(&worker->engine->stale)) &&
        !(file_digest(path, TEST_SIZE_LIMIT, &found, &worker->error) &&
          digest_equal(found, blob->digest))) {
        return false;
    }
    // The cache drops its oldest files first, so a fresh modification time keeps this one.
    return utimensat(AT_FDCWD, path, NULL, 0) == 0;
}

void blob_write(const Blob *blob, Buffer *out) {
    wire_put_digest(out, blob->digest);
    wire_put_number(out, (int64_t)blob->size);
    wire_put_bytes(out, (Slice){blob->bytes, blob->bytes ? blob->size : 0});
}

Blob blob_from_wire(Wire *wire, Arena *arena) {
    Blob blob = {.digest = wire_digest(wire)};
    blob.size = (size_t)wire_number(wire);
    Slice bytes = wire_bytes(wire);
    bool tiny = blob.size <= TINY_BLOB;
    if (bytes.size != (tiny ? blob.size : 0)) {
        wire->broken = true;
    }
    blob.bytes = tiny ? arena_copy(arena, bytes) : NULL;
    return blob;
}

bool blob_recall(Worker *worker, Digest key, Blob *blob) {
    Wire wire = {0};
    if (!store_get(worker->store, key, &wire.rest)) {
        return false;
    }
    *blob = blob_from_wire(&wire, &worker->kept);
    return !wire.broken && blob_is_cached(worker, blob);
}

void blob_remember(Worker *worker, Digest key, const Blob *blob) {
    worker->record.size = 0;
    blob_write(blob, &worker->record);
    store_put(worker->store, key, buffer_slice(&worker->record));
}

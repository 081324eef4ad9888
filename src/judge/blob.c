#include "judge/blob.h"

#include "base/file.h"
#include "base/text.h"
#include "base/wire.h"
#include "problem/problem.h"

#include <fcntl.h>
#include <sys/stat.h>

enum { DOS_END_OF_FILE = 0x1a };

static const char *cached_path(Worker *worker, Digest digest) {
    return arena_format(&worker->scratch, "%s/blobs/%s", worker->engine->cache->folder,
                        digest_hex(digest).text);
}

static bool fill(Worker *worker, const char *path, bool from_user, Slot *slot) {
    slot->digest = (Digest){0};
    if (!file_read(path, TEST_SIZE_LIMIT, &slot->bytes, &worker->error)) {
        return false;
    }
    if (from_user) {
        text_normalize(&slot->bytes);
        size_t size = slot->bytes.size;
        slot->bytes.size -= size > 0 && slot->bytes.data[size - 1] == DOS_END_OF_FILE;
    }
    slot->digest = digest_of(buffer_slice(&slot->bytes));
    return true;
}

bool blob_read(Worker *worker, const char *path, Slot *slot, Blob *blob) {
    bool read = fill(worker, path, true, slot);
    *blob = (Blob){slot->digest, slot->bytes.size, path};
    return read;
}

bool blob_save(Worker *worker, Slice bytes, Blob *blob) {
    *blob = (Blob){digest_of(bytes), bytes.size, NULL};
    return bytes.size == 0 ||
           file_write(cached_path(worker, blob->digest), bytes, 0600, &worker->error);
}

bool blob_load(Worker *worker, const Blob *blob, Slot *slot) {
    if (blob->size == 0) {
        slot->bytes.size = 0;
        slot->digest = blob->digest;
    }
    if (digest_equal(slot->digest, blob->digest)) {
        return true;
    }
    const char *path = blob->path ? blob->path : cached_path(worker, blob->digest);
    if (fill(worker, path, blob->path, slot) && digest_equal(slot->digest, blob->digest)) {
        return true;
    }
    atomic_store(&worker->engine->stale, true);
    error_set(&worker->error, FAULT_JUDGE, "%s keeps changing or vanishing while in use", path);
    return error_remedy(&worker->error, "let whatever is changing it finish, and run this again");
}

bool blob_is_cached(Worker *worker, const Blob *blob) {
    if (blob->size == 0) {
        return true;
    }
    const char *path = cached_path(worker, blob->digest);
    if (atomic_load(&worker->engine->stale)) {
        Slot slot = {0};
        bool whole = fill(worker, path, false, &slot) && digest_equal(slot.digest, blob->digest);
        buffer_free(&slot.bytes);
        return whole;
    }
    // Touching it tells the cache that it is still in use.
    return utimensat(AT_FDCWD, path, NULL, 0) == 0;
}

bool blob_recall(Worker *worker, Digest key, Blob *blob) {
    Wire wire = {0};
    if (!store_get(worker->store, key, &wire.rest)) {
        return false;
    }
    *blob = (Blob){.digest = wire_digest(&wire)};
    blob->size = (size_t)wire_number(&wire);
    return !wire.broken && blob_is_cached(worker, blob);
}

void blob_remember(Worker *worker, Digest key, const Blob *blob) {
    worker->record.size = 0;
    wire_put_digest(&worker->record, blob->digest);
    wire_put_number(&worker->record, (int64_t)blob->size);
    store_put(worker->store, key, buffer_slice(&worker->record));
}

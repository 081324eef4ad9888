// The bytes of a test's input or answer, known by their digest. They stay on disk, either in the
// cache or in the user's own file, and are checked against the digest whenever they are loaded.
#pragma once

#include "base/wire.h"
#include "engine/engine.h"

// Up to this size the bytes are kept in memory, which costs less than a file does.
enum { TINY_BLOB = 128 };

typedef struct {
    Digest digest;
    size_t size;
    const char *path;  // of the user's file, or null if the blob is in the cache
    const char *bytes; // of a tiny one
} Blob;

// A blob without its path, as one that is in the cache.
void blob_write(const Blob *blob, Buffer *out);
Blob blob_from_wire(Wire *wire, Arena *arena);

// These fail through `worker->error`.

// Reads a user's file into the slot, with LF line ends and no BOM, and describes it.
bool blob_read(Worker *worker, const char *path, BlobBuffer *slot, Blob *blob);
// Puts bytes into the cache.
bool blob_save(Worker *worker, Slice bytes, Blob *blob);
// Fills the slot. If the bytes are gone or have changed, the engine becomes `stale`.
bool blob_load(Worker *worker, const Blob *blob, BlobBuffer *slot);
// Whether the cache has the blob. Once the engine is stale, the bytes are checked too.
bool blob_is_cached(Worker *worker, const Blob *blob);

// The blob that an earlier blob_remember put under the key, if the cache still has it.
bool blob_recall(Worker *worker, Digest key, Blob *blob);
void blob_remember(Worker *worker, Digest key, const Blob *blob);

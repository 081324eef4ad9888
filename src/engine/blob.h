// A blob is the bytes of a test's input or answer, known by their digest. The bytes stay on disk,
// in the cache or in the user's own file, and are checked against the digest at every load.
#pragma once

#include "base/wire.h"
#include "engine/engine.h"

// Up to this size the bytes are kept in memory, which costs less than a file does.
enum { TINY_BLOB = 128 };

typedef struct {
    Digest digest;
    size_t size;
    const char *path;  // of the user's file, or null if the blob is in the cache
    const char *bytes; // if there are at most TINY_BLOB, else null
} Blob;

// Encodes a blob for the result store or for another machine. The path is left out, so the decoded
// blob is looked for in the cache.
void blob_write(const Blob *blob, Buffer *out);
Blob blob_from_wire(Wire *wire, Arena *arena);

// These fail through `worker->error`.

// Reads a user's file into the buffer, with LF line ends and no BOM, and fills in `blob`.
bool blob_read(Worker *worker, const char *path, BlobBuffer *buffer, Blob *blob);
// Puts bytes into the cache.
bool blob_save(Worker *worker, Slice bytes, Blob *blob);
// Loads the blob's bytes, unless the buffer holds them already. If the bytes are gone or have
// changed, the engine becomes `stale`.
bool blob_load(Worker *worker, const Blob *blob, BlobBuffer *buffer);
// Maps a large blob of the cache, which saves loading it; release it with file_unmap. Empty for any
// other blob, and for a damaged one: blob_load deals with those.
Slice blob_map(Worker *worker, const Blob *blob);
// Whether the cache has the blob. If the engine is stale or `checks_blobs_early`, the bytes are
// checked too.
bool blob_is_cached(Worker *worker, const Blob *blob);

// Finds the blob that blob_remember stored under the key. False if the cache no longer has it.
bool blob_recall(Worker *worker, Digest key, Blob *blob);
// Stores which blob a key stands for: which input a generator and a seed gave, for example.
void blob_remember(Worker *worker, Digest key, const Blob *blob);

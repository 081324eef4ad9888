// Stored results: bytes under a digest, in SQLite. Each worker has a Store of its own, and writes
// in batches, so that workers do not wait for each other. Losing any of it costs only time.
#pragma once

#include "base/buffer.h"
#include "base/digest.h"

typedef struct Store Store;

// Connects when first used.
Store *store_new(const char *cache_folder);
// Writes what is pending.
void store_free(Store *store);
// The value, valid until the store's next use. A damaged one is a miss.
bool store_get(Store *store, Digest key, Slice *value);
// Written within about 0.1 s of work, or by store_flush.
void store_put(Store *store, Digest key, Slice value);
void store_flush(Store *store);
// Why results could not be stored, or null.
const char *store_trouble(const Store *store);
// Whether the database itself is damaged, and should be deleted.
bool store_is_damaged(const Store *store);
// Deletes the database. No store of this process may be connected.
void store_delete(const char *cache_folder);

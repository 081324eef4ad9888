// Stored results, in SQLite. Each worker has a ResultStore of its own, and writes in batches, so
// that workers do not wait for each other. Losing any of it costs only time.
// A value is kept either alone, under a key, or in a group of values that are loaded together, such
// as one solution's results on all tests. All that a batch adds to a group becomes one row of the
// database. Workers must take turns to write, and this keeps a turn short however many runs it
// holds.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "base/clock.h"
#include "base/digest.h"

enum { STORE_FLUSH_INTERVAL = 250 * MILLISECOND };

typedef struct ResultStore ResultStore;

typedef struct {
    Digest key;
    Slice value;
} StoredItem;

typedef struct {
    StoredItem *items; // sorted by key
    size_t count;
} StoredGroup;

// Connects when first used.
ResultStore *store_new(const char *cache_folder);
// Writes what is pending.
void store_free(ResultStore *store);

// The value, valid until the store's next use. A damaged one is a miss.
bool store_get(ResultStore *store, Digest key, Slice *value);
void store_put(ResultStore *store, Digest key, Slice value);

// Everything in a group, with the latest value for each key.
StoredGroup store_load_group(ResultStore *store, Arena *arena, Digest group);
// Adds a value to a group.
void store_add_to_group(ResultStore *store, Digest group, Digest key, Slice value);
// Looks a key up in a loaded group.
bool stored_group_find(StoredGroup group, Digest key, Slice *value);

// Writes what is pending.
void store_flush(ResultStore *store);
// The same, if the last flush was longer ago than STORE_FLUSH_INTERVAL.
void store_flush_when_due(ResultStore *store);

// Why results could not be stored, or null.
const char *store_trouble(const ResultStore *store);
// Whether the database itself is damaged, and should be deleted.
bool store_is_damaged(const ResultStore *store);
// Deletes the database. No store of this process may be connected.
void store_delete(const char *cache_folder);

// Stored results, in SQLite. Each worker has a ResultStore of its own, and writes in batches, so
// that workers do not wait for each other. Losing any of it costs only time.
//
// A value is kept either by itself, under a key, or on a shelf with the many others that are looked
// up together with it. What one batch puts on a shelf is one row, so the cost of a write, which is
// the only thing that workers take turns at, does not grow with the number of runs.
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
} ShelfItem;

typedef struct {
    ShelfItem *items; // by key
    size_t count;
} Shelf;

// Connects when first used.
ResultStore *store_new(const char *cache_folder);
// Writes what is pending.
void store_free(ResultStore *store);

// The value, valid until the store's next use. A damaged one is a miss.
bool store_get(ResultStore *store, Digest key, Slice *value);
void store_put(ResultStore *store, Digest key, Slice value);

// Everything on a shelf, with the latest value for each key.
Shelf store_load(ResultStore *store, Arena *arena, Digest shelf);
void store_shelve(ResultStore *store, Digest shelf, Digest key, Slice value);
bool shelf_find(Shelf shelf, Digest key, Slice *value);

// Writes what has been put or shelved.
void store_flush(ResultStore *store);
// The same, if the last flush was longer ago than STORE_FLUSH_INTERVAL.
void store_flush_when_due(ResultStore *store);

// Why results could not be stored, or null.
const char *store_trouble(const ResultStore *store);
// Whether the database itself is damaged, and should be deleted.
bool store_is_damaged(const ResultStore *store);
// Deletes the database. No store of this process may be connected.
void store_delete(const char *cache_folder);

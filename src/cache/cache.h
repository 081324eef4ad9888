// The cache folder: its lock, its size cap, and clearing it. Anything in it may vanish at any time.
//
//     blobs/     generated tests and answers, named by their digest
//     programs/  compiled programs
//     results.*  stored results: see result_store.h
//     tmp/       unpacked archives and other things in use
#pragma once

#include "base/arena.h"
#include "base/error.h"

#include <stdint.h>

#define DEFAULT_CACHE_CAP (4 * GIB)

typedef struct {
    const char *folder;
    int lock;       // held shared while the cache is in use
    bool temporary; // the usual folder cannot be written, so this one goes when it is closed
    int64_t cap;    // in bytes
} Cache;

typedef struct {
    int64_t blob_bytes;
    int64_t program_bytes;
    int64_t result_bytes;
} CacheUsage;

// Opens $XDG_CACHE_HOME/setjudge, capped at $SETJUDGE_CACHE_SIZE.
bool cache_open(Arena *arena, Cache *cache, Error *error);
// If no other setjudge is using the cache, drops the least recently used entries until it fits its
// cap, and empties tmp/, where a killed setjudge may have left files.
void cache_close(Cache *cache);
CacheUsage cache_usage(const Cache *cache);
// Empties it. Fails while another setjudge is using it.
bool cache_clear(Cache *cache, Error *error);
// A new empty folder under tmp/, or null.
char *cache_scratch_folder(Arena *arena, const Cache *cache, Error *error);

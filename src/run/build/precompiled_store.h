// The precompiled headers in the cache. Each has a folder among the programs, so the cache's cap
// covers it. Safe to use from many threads, and from several processes at once.
#pragma once

#include "base/arena.h"
#include "base/digest.h"

#include <pthread.h>

typedef struct PrecompiledEntry PrecompiledEntry;

typedef struct {
    const char *programs_folder;
    const char *scratch_folder; // on the same disk

    pthread_mutex_t lock; // guards all that follows
    Arena arena;
    PrecompiledEntry *entries; // what this process knows of each header that it has looked for
    size_t entry_count;
} PrecompiledStore;

typedef enum {
    PRECOMPILED_READY,
    PRECOMPILED_UNAVAILABLE, // missing, failed, or still being made by another thread
    PRECOMPILED_CLAIMED,     // missing, and the caller must now call precompiled_store_finish
} PrecompiledState;

void precompiled_store_open(PrecompiledStore *store, const char *programs_folder,
                            const char *scratch_folder);
void precompiled_store_close(PrecompiledStore *store);
// The folder that holds a header's file, under a name such as "bits/stdc++.h.gch".
const char *precompiled_store_folder(Arena *arena, const PrecompiledStore *store, Digest key);
// Looks for a header. Its checksum is verified the first time, and a damaged one is removed. Of the
// callers that `would_make` a missing one, only the first gets the claim.
PrecompiledState precompiled_store_find(PrecompiledStore *store, Digest key, const char *file_name,
                                        bool would_make);
// Ends a claim by storing the file's bytes, which are empty if it could not be made. True if the
// header is ready now.
bool precompiled_store_finish(PrecompiledStore *store, Digest key, const char *file_name,
                              Slice bytes);

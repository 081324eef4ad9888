#include "run/build/precompiled_store.h"

#include "base/file.h"
#include "base/path.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

struct PrecompiledEntry {
    Digest key;
    bool ready;
    bool claimed; // it stays so, so that a header that cannot be made is tried only once
};

void precompiled_store_open(PrecompiledStore *store, const char *programs_folder,
                            const char *scratch_folder) {
    *store =
        (PrecompiledStore){.programs_folder = programs_folder, .scratch_folder = scratch_folder};
    pthread_mutex_init(&store->lock, NULL);
}

void precompiled_store_close(PrecompiledStore *store) {
    pthread_mutex_destroy(&store->lock);
    arena_free(&store->arena);
}

const char *precompiled_store_folder(Arena *arena, const PrecompiledStore *store, Digest key) {
    return arena_format(arena, "%s/header-%s", store->programs_folder, digest_hex(key).text);
}

// The checksum is kept as the name of an empty file beside the header.
static const char *checksum_path(Arena *arena, const char *folder, Slice bytes) {
    return path_join(arena, folder, digest_hex(digest_of(bytes)).text);
}

// Whether the cache has the header whole. If so, it is marked as used.
static bool verify(const PrecompiledStore *store, Digest key, const char *file_name) {
    SCOPED_ARENA Arena arena = {0};
    const char *folder = precompiled_store_folder(&arena, store, key);
    if (file_kind(folder) == FILE_MISSING) {
        return false;
    }
    Slice bytes = file_map(path_join(&arena, folder, file_name), 1, GIB);
    bool whole = bytes.size && file_kind(checksum_path(&arena, folder, bytes)) == FILE_REGULAR;
    file_unmap(&bytes);
    if (whole) {
        utimensat(AT_FDCWD, folder, NULL, 0);
    } else {
        folder_remove(folder);
    }
    return whole;
}

// The caller holds the lock.
static PrecompiledEntry *entry_for(PrecompiledStore *store, Digest key, const char *file_name) {
    for (size_t i = 0; i < store->entry_count; i++) {
        if (digest_equal(store->entries[i].key, key)) {
            return &store->entries[i];
        }
    }
    PrecompiledEntry *entry = ARENA_PUSH(&store->arena, store->entries, store->entry_count);
    *entry = (PrecompiledEntry){.key = key, .ready = verify(store, key, file_name)};
    return entry;
}

PrecompiledState precompiled_store_find(PrecompiledStore *store, Digest key, const char *file_name,
                                        bool would_make) {
    pthread_mutex_lock(&store->lock);
    PrecompiledEntry *entry = entry_for(store, key, file_name);
    PrecompiledState state = entry->ready ? PRECOMPILED_READY : PRECOMPILED_UNAVAILABLE;
    if (!entry->ready && !entry->claimed && would_make) {
        entry->claimed = true;
        state = PRECOMPILED_CLAIMED;
    }
    pthread_mutex_unlock(&store->lock);
    return state;
}

// Fills a new folder and renames it into place, so that no one sees a header without its checksum.
// The renaming fails if another process was first, whose header then serves.
static bool publish(const PrecompiledStore *store, Digest key, const char *file_name, Slice bytes) {
    SCOPED_ARENA Arena arena = {0};
    Error ignored;
    char *draft = path_join(&arena, store->scratch_folder, "header-XXXXXX");
    if (!folder_create(store->scratch_folder, &ignored) ||
        !folder_create(store->programs_folder, &ignored) || !mkdtemp(draft)) {
        return false;
    }
    if (file_write(path_join(&arena, draft, file_name), bytes, 0444, &ignored) &&
        file_write(checksum_path(&arena, draft, bytes), slice_of(""), 0444, &ignored) &&
        rename(draft, precompiled_store_folder(&arena, store, key)) == 0) {
        return true;
    }
    folder_remove(draft);
    return verify(store, key, file_name);
}

bool precompiled_store_finish(PrecompiledStore *store, Digest key, const char *file_name,
                              Slice bytes) {
    bool ready = bytes.size && publish(store, key, file_name, bytes);
    pthread_mutex_lock(&store->lock);
    entry_for(store, key, file_name)->ready = ready;
    pthread_mutex_unlock(&store->lock);
    return ready;
}

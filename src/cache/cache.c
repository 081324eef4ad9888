#include "cache/cache.h"

#include "base/file.h"
#include "base/install.h"
#include "base/path.h"
#include "base/translate.h"
#include "problem/units.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const result_files[] = {"results.db", "results.db-wal", "results.db-shm"};

// As a cap: keep nothing, not even empty files.
enum { KEEP_NOTHING = -1 };

// A file, or a folder that is kept or dropped whole, such as a compiled program's.
typedef struct {
    const char *path;
    int64_t bytes;
    struct timespec used;
} Entry;

typedef struct {
    Entry *items;
    size_t count;
    int64_t bytes;
} Entries;

static bool lock_folder(Arena *arena, Cache *cache, Error *error) {
    if (!cache->folder || !folder_create(cache->folder, error)) {
        return false;
    }
    const char *path = path_join(arena, cache->folder, "lock");
    cache->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (cache->lock < 0) {
        return error_system(error, FAULT_JUDGE, _("cannot write %s"), path);
    }
    flock(cache->lock, LOCK_SH);
    const char *absolute = file_real_path(arena, cache->folder);
    cache->folder = absolute ? absolute : cache->folder;
    return true;
}

bool cache_open(Arena *arena, Cache *cache, Error *error) {
    *cache = (Cache){.folder = install_user_path(arena, "XDG_CACHE_HOME", ".cache"),
                     .lock = -1,
                     .cap = DEFAULT_CACHE_CAP};
    const char *cap = getenv("SETJUDGE_CACHE_SIZE");
    if (cap && *cap && !units_parse_size((Phrase){.text = cap}, &cache->cap, error)) {
        return error_prefix(error, "SETJUDGE_CACHE_SIZE: ");
    }
    errno = 0;
    if (lock_folder(arena, cache, error)) {
        return true;
    }
    // A full disk is reported. After any other trouble, a temporary folder stands in.
    if (errno == ENOSPC || errno == EDQUOT) {
        return false;
    }
    const char *temporary = getenv("TMPDIR");
    char *folder =
        path_join(arena, temporary && *temporary ? temporary : "/tmp", "setjudge-XXXXXX");
    if (!mkdtemp(folder)) {
        error_system(error, FAULT_JUDGE, _("cannot create a cache folder"));
        return error_remedy(error, _("set XDG_CACHE_HOME to a folder that you can write to"));
    }
    cache->folder = folder;
    cache->temporary = true;
    return lock_folder(arena, cache, error);
}

static void list_entries(Arena *arena, const char *folder, Entries *entries);

static void add_entry(Arena *arena, const char *path, Entries *entries) {
    struct stat status;
    if (lstat(path, &status) != 0) {
        return;
    }
    Entries inside = {.bytes = status.st_blocks * 512};
    if (S_ISDIR(status.st_mode)) {
        list_entries(arena, path, &inside);
    }
    *ARENA_PUSH(arena, entries->items, entries->count) =
        (Entry){path, inside.bytes, status.st_mtim};
    entries->bytes += inside.bytes;
}

static void list_entries(Arena *arena, const char *folder, Entries *entries) {
    Listing listing;
    Error ignored;
    folder_list(arena, folder, &listing, &ignored);
    for (size_t i = 0; i < listing.count; i++) {
        add_entry(arena, path_join(arena, folder, listing.entries[i].name), entries);
    }
}

static CacheUsage list_cache(Arena *arena, const Cache *cache, Entries *files, Entries *results) {
    list_entries(arena, path_join(arena, cache->folder, "blobs"), files);
    int64_t blob_bytes = files->bytes;
    list_entries(arena, path_join(arena, cache->folder, "programs"), files);
    for (size_t i = 0; i < COUNT_OF(result_files); i++) {
        add_entry(arena, path_join(arena, cache->folder, result_files[i]), results);
    }
    return (CacheUsage){blob_bytes, files->bytes - blob_bytes, results->bytes};
}

CacheUsage cache_usage(const Cache *cache) {
    SCOPED_ARENA Arena arena = {0};
    return list_cache(&arena, cache, &(Entries){0}, &(Entries){0});
}

static int oldest_first(const void *a, const void *b) {
    struct timespec x = ((const Entry *)a)->used;
    struct timespec y = ((const Entry *)b)->used;
    if (x.tv_sec != y.tv_sec) {
        return x.tv_sec < y.tv_sec ? -1 : 1;
    }
    return (int)(x.tv_nsec - y.tv_nsec);
}

static void remove_oldest(Entries *entries, int64_t kept_bytes) {
    if (entries->count == 0 || entries->bytes <= kept_bytes) {
        return;
    }
    qsort(entries->items, entries->count, sizeof *entries->items, oldest_first);
    for (size_t i = 0; i < entries->count && entries->bytes > kept_bytes; i++) {
        folder_remove(entries->items[i].path);
        entries->bytes -= entries->items[i].bytes;
    }
}

// The result database may take a quarter of the cap. Its files only work together, so all of them
// stay or all go.
static void trim_to(const Cache *cache, int64_t cap) {
    SCOPED_ARENA Arena arena = {0};
    Entries files = {0};
    Entries results = {0};
    list_cache(&arena, cache, &files, &results);
    if (cap == KEEP_NOTHING || results.bytes > cap / 4) {
        remove_oldest(&results, KEEP_NOTHING);
    }
    remove_oldest(&files, cap - results.bytes);
    folder_remove(path_join(&arena, cache->folder, "tmp"));
}

void cache_close(Cache *cache) {
    if (cache->temporary) {
        folder_remove(cache->folder);
    } else if (cache->lock >= 0 && flock(cache->lock, LOCK_EX | LOCK_NB) == 0) {
        trim_to(cache, cache->cap);
    }
    file_close(&cache->lock);
}

bool cache_clear(Cache *cache, Error *error) {
    if (flock(cache->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        error_set(error, FAULT_JUDGE, _("another setjudge is using %s"), cache->folder);
        return error_remedy(error, _("wait for it to finish"));
    }
    trim_to(cache, KEEP_NOTHING);
    return true;
}

char *cache_scratch_folder(Arena *arena, const Cache *cache, Error *error) {
    const char *parent = path_join(arena, cache->folder, "tmp");
    char *folder = path_join(arena, parent, "job-XXXXXX");
    if (!folder_create(parent, error)) {
        return NULL;
    }
    if (!mkdtemp(folder)) {
        error_system(error, FAULT_JUDGE, _("cannot create a folder in %s"), parent);
        return NULL;
    }
    return folder;
}

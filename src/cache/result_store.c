#include "cache/result_store.h"

#include "base/file.h"
#include "base/path.h"
#include "base/wire.h"

#include <sqlite3.h>
#include <stdlib.h>

enum { PATIENCE = 10 * SECOND, RETRY_PAUSE = 200, WORTH_TIDYING = 64, LARGEST_ROW = 16 << 20 };

typedef enum { GET, PUT, LOAD, SHELVE, SWEEP, STATEMENTS } Statement;

struct ResultStore {
    Arena arena;
    const char *path;
    sqlite3 *database;
    sqlite3_stmt *statements[STATEMENTS];
    int status;     // of the first failure, after which the store does nothing
    Buffer pending; // rows: the statement, the key, the value with its checksum first
    Digest shelf;
    Buffer shelved; // for that shelf, and not yet a row
    Buffer value;
    int64_t flushed_at;
};

ResultStore *store_new(const char *cache_folder) {
    ResultStore *store = memory_new(1, sizeof *store);
    store->path = path_join(&store->arena, cache_folder, "results.db");
    store->flushed_at = clock_now();
    return store;
}

static bool succeeded(ResultStore *store, int status) {
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE && !store->status) {
        store->status = status;
    }
    return !store->status;
}

static int wait_while_busy(void *context, int attempts) {
    (void)context;
    clock_sleep(RETRY_PAUSE);
    return attempts < PATIENCE / RETRY_PAUSE;
}

static int set_up(ResultStore *store) {
    // A value carries its own checksum, so nothing is gained by waiting for the disk.
    static const char setup[] =
        "PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; PRAGMA cache_size = -256;"
        "CREATE TABLE IF NOT EXISTS singles (key BLOB PRIMARY KEY, value BLOB) WITHOUT ROWID;"
        "CREATE TABLE IF NOT EXISTS shelves (key BLOB, value BLOB);"
        "CREATE INDEX IF NOT EXISTS shelves_by_key ON shelves (key)";
    // Two connections that both switch to WAL can be told "busy" without the handler being asked.
    int status = SQLITE_BUSY;
    for (int64_t start = clock_now(); status == SQLITE_BUSY && clock_now() - start < PATIENCE;) {
        status = sqlite3_exec(store->database, setup, NULL, NULL, NULL);
        if (status == SQLITE_BUSY) {
            clock_sleep(RETRY_PAUSE);
        }
    }
    return status;
}

static bool connect(ResultStore *store) {
    static const char *const texts[STATEMENTS] = {
        [GET] = "SELECT value FROM singles WHERE key = ?",
        [PUT] = "REPLACE INTO singles VALUES (?, ?)",
        [LOAD] = "SELECT value FROM shelves WHERE key = ? ORDER BY rowid",
        [SHELVE] = "INSERT INTO shelves VALUES (?, ?)",
        [SWEEP] = "DELETE FROM shelves WHERE key = ? AND ? IS NOT NULL"};
    if (store->status || store->database) {
        return !store->status;
    }
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    bool ready = succeeded(store, sqlite3_open_v2(store->path, &store->database, flags, NULL)) &&
                 succeeded(store, sqlite3_busy_handler(store->database, wait_while_busy, NULL)) &&
                 succeeded(store, set_up(store));
    for (size_t i = 0; ready && i < STATEMENTS; i++) {
        ready = succeeded(
            store, sqlite3_prepare_v2(store->database, texts[i], -1, &store->statements[i], NULL));
    }
    return ready;
}

static Digest checksum(Digest key, Slice value) {
    digest_add_bytes(&key, value);
    return key;
}

// Leaves the sound values under the key, one after another, in `store->value`.
static bool select_values(ResultStore *store, Statement which, Digest key) {
    store->value.size = 0;
    if (!connect(store)) {
        return false;
    }
    sqlite3_stmt *statement = store->statements[which];
    sqlite3_bind_blob(statement, 1, &key, sizeof key, SQLITE_STATIC);
    bool found = false;
    int status = SQLITE_OK;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
        Wire row = {{sqlite3_column_blob(statement, 0), 0}, false};
        row.rest.size = (size_t)sqlite3_column_bytes(statement, 0);
        Digest stated = wire_digest(&row);
        if (!row.broken && digest_equal(stated, checksum(key, row.rest))) {
            buffer_add(&store->value, row.rest);
            found = true;
        }
    }
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
    return succeeded(store, status) && found;
}

static void add_row(ResultStore *store, Statement which, Digest key, Slice value) {
    wire_put_number(&store->pending, which);
    wire_put_digest(&store->pending, key);
    wire_put_number(&store->pending, (int64_t)(sizeof(Digest) + value.size));
    wire_put_digest(&store->pending, checksum(key, value));
    buffer_add(&store->pending, value);
}

bool store_get(ResultStore *store, Digest key, Slice *value) {
    bool found = select_values(store, GET, key);
    *value = buffer_slice(&store->value);
    return found;
}

void store_put(ResultStore *store, Digest key, Slice value) {
    add_row(store, PUT, key, value);
}

static void close_row(ResultStore *store) {
    if (store->shelved.size) {
        add_row(store, SHELVE, store->shelf, buffer_slice(&store->shelved));
    }
    store->shelved.size = 0;
}

void store_shelve(ResultStore *store, Digest shelf, Digest key, Slice value) {
    if (!digest_equal(shelf, store->shelf) || store->shelved.size > LARGEST_ROW) {
        close_row(store);
    }
    store->shelf = shelf;
    wire_put_digest(&store->shelved, key);
    wire_put_bytes(&store->shelved, value);
}

static int compare_keys(const void *a, const void *b) {
    return digest_compare(((const ShelfItem *)a)->key, ((const ShelfItem *)b)->key);
}

// The values lie in one block in the order written, so the later address is the later value.
static int compare_items(const void *a, const void *b) {
    int order = compare_keys(a, b);
    return order                                                                     ? order
           : ((const ShelfItem *)a)->value.data > ((const ShelfItem *)b)->value.data ? -1
                                                                                     : 1;
}

Shelf store_load(ResultStore *store, Arena *arena, Digest shelf) {
    Shelf all = {0};
    if (!select_values(store, LOAD, shelf)) {
        return all;
    }
    Wire wire = {{arena_copy(arena, buffer_slice(&store->value)), store->value.size}, false};
    buffer_free(&store->value);
    while (wire.rest.size && !wire.broken) {
        Digest key = wire_digest(&wire);
        *ARENA_PUSH(arena, all.items, all.count) = (ShelfItem){key, wire_bytes(&wire)};
    }
    if (all.count == 0) {
        return all;
    }
    qsort(all.items, all.count, sizeof *all.items, compare_items);
    Shelf latest = {all.items, 1};
    for (size_t i = 1; i < all.count; i++) {
        if (!digest_equal(all.items[i].key, latest.items[latest.count - 1].key)) {
            latest.items[latest.count++] = all.items[i];
        }
    }
    if (all.count > 2 * latest.count + WORTH_TIDYING) {
        add_row(store, SWEEP, shelf, (Slice){0});
        for (size_t i = 0; i < latest.count; i++) {
            store_shelve(store, shelf, latest.items[i].key, latest.items[i].value);
        }
    }
    return latest;
}

bool shelf_find(Shelf shelf, Digest key, Slice *value) {
    const ShelfItem *found = shelf.count ? bsearch(&(ShelfItem){.key = key}, shelf.items,
                                                   shelf.count, sizeof *found, compare_keys)
                                         : NULL;
    *value = found ? found->value : (Slice){0};
    return found != NULL;
}

static bool execute(ResultStore *store, const char *statement) {
    return succeeded(store, sqlite3_exec(store->database, statement, NULL, NULL, NULL));
}

void store_flush(ResultStore *store) {
    close_row(store);
    if (store->pending.size && connect(store) && execute(store, "BEGIN IMMEDIATE")) {
        for (Wire wire = {buffer_slice(&store->pending), false};
             wire.rest.size && !store->status;) {
            sqlite3_stmt *statement = store->statements[wire_number(&wire)];
            Digest key = wire_digest(&wire);
            Slice value = wire_bytes(&wire);
            sqlite3_bind_blob(statement, 1, &key, sizeof key, SQLITE_STATIC);
            sqlite3_bind_blob(statement, 2, value.data, (int)value.size, SQLITE_STATIC);
            succeeded(store, sqlite3_step(statement));
            sqlite3_reset(statement);
            sqlite3_clear_bindings(statement);
        }
        if (store->status || !execute(store, "COMMIT")) {
            execute(store, "ROLLBACK");
        }
    }
    store->pending.size = 0;
    store->flushed_at = clock_now();
}

void store_flush_when_due(ResultStore *store) {
    if (clock_now() - store->flushed_at > STORE_FLUSH_INTERVAL) {
        store_flush(store);
    }
}

void store_free(ResultStore *store) {
    if (!store) {
        return;
    }
    store_flush(store);
    for (size_t i = 0; i < STATEMENTS; i++) {
        sqlite3_finalize(store->statements[i]);
    }
    sqlite3_close(store->database);
    buffer_free(&store->pending);
    buffer_free(&store->shelved);
    buffer_free(&store->value);
    arena_free(&store->arena);
    free(store);
}

const char *store_trouble(const ResultStore *store) {
    return store->status ? sqlite3_errstr(store->status) : NULL;
}

bool store_is_damaged(const ResultStore *store) {
    return store->status == SQLITE_CORRUPT || store->status == SQLITE_NOTADB ||
           store->status == SQLITE_ERROR;
}

void store_delete(const char *cache_folder) {
    static const char *const endings[] = {"-wal", "-shm", ""};
    SCOPED_ARENA Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        folder_remove(arena_format(&arena, "%s/results.db%s", cache_folder, endings[i]));
    }
}

#include "cache/result_store.h"

#include "base/file.h"
#include "base/path.h"
#include "base/wire.h"

#include <sqlite3.h>
#include <stdlib.h>

enum {
    BUSY_TIMEOUT = 10 * SECOND,
    RETRY_PAUSE = 200,
    TOLERATED_OLD_ITEMS = 64,
    LARGEST_ROW = 16 << 20
};

typedef enum { GET, PUT, GET_GROUP, ADD_TO_GROUP, CLEAR_GROUP, STATEMENT_COUNT } Statement;

struct ResultStore {
    Arena arena;
    const char *path;
    sqlite3 *database;
    sqlite3_stmt *statements[STATEMENT_COUNT];
    int status; // of the first failure, after which the store does nothing
    // Rows that wait for a flush. Each is a Statement, a key, and a value that starts with its
    // checksum.
    Buffer pending;
    Digest group;       // the last one added to
    Buffer group_items; // added to that group, and not yet in `pending`
    Buffer value;       // of the last look-up
    int64_t flushed_at;
};

ResultStore *store_new(const char *cache_folder) {
    ResultStore *store = memory_new(1, sizeof *store);
    store->path = path_join(&store->arena, cache_folder, "results.db");
    store->flushed_at = clock_now();
    return store;
}

// Takes the status of an SQLite call, and keeps the first failure. False once any call has failed.
static bool succeeded(ResultStore *store, int status) {
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE && !store->status) {
        store->status = status;
    }
    return !store->status;
}

static int wait_while_busy(void *context, int attempts) {
    (void)context;
    clock_sleep(RETRY_PAUSE);
    return attempts < BUSY_TIMEOUT / RETRY_PAUSE;
}

static int set_up(ResultStore *store) {
    // `singles` holds the values that are kept alone, and `shelves` the groups.
    // A value carries its own checksum, so nothing is gained by waiting for the disk.
    static const char setup[] =
        "PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; PRAGMA cache_size = -256;"
        "CREATE TABLE IF NOT EXISTS singles (key BLOB PRIMARY KEY, value BLOB) WITHOUT ROWID;"
        "CREATE TABLE IF NOT EXISTS shelves (key BLOB, value BLOB);"
        "CREATE INDEX IF NOT EXISTS shelves_by_key ON shelves (key)";
    // Two connections that both switch to WAL can be told "busy" without the handler being asked.
    int status = SQLITE_BUSY;
    for (int64_t start = clock_now();
         status == SQLITE_BUSY && clock_now() - start < BUSY_TIMEOUT;) {
        status = sqlite3_exec(store->database, setup, NULL, NULL, NULL);
        if (status == SQLITE_BUSY) {
            clock_sleep(RETRY_PAUSE);
        }
    }
    return status;
}

static bool connect(ResultStore *store) {
    static const char *const texts[] = {
        [GET] = "SELECT value FROM singles WHERE key = ?",
        [PUT] = "REPLACE INTO singles VALUES (?, ?)",
        [GET_GROUP] = "SELECT value FROM shelves WHERE key = ? ORDER BY rowid",
        [ADD_TO_GROUP] = "INSERT INTO shelves VALUES (?, ?)",
        // Every write binds a key and a value, so this one takes a value that it does not need.
        [CLEAR_GROUP] = "DELETE FROM shelves WHERE key = ? AND ? IS NOT NULL"};
    _Static_assert(COUNT_OF(texts) == STATEMENT_COUNT, "every statement needs its SQL");
    if (store->status || store->database) {
        return !store->status;
    }
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    if (!succeeded(store, sqlite3_open_v2(store->path, &store->database, flags, NULL))) {
        return false;
    }
    if (!succeeded(store, sqlite3_busy_handler(store->database, wait_while_busy, NULL))) {
        return false;
    }
    bool ready = succeeded(store, set_up(store));
    for (size_t i = 0; ready && i < STATEMENT_COUNT; i++) {
        ready = succeeded(
            store, sqlite3_prepare_v2(store->database, texts[i], -1, &store->statements[i], NULL));
    }
    return ready;
}

static Digest checksum(Digest key, Slice value) {
    digest_add_bytes(&key, value);
    return key;
}

// Puts the key's values, one after another, in `store->value`, leaving out any with a wrong
// checksum. False if there are none.
static bool select_values(ResultStore *store, Statement which, Digest key) {
    store->value.size = 0;
    if (!connect(store)) {
        return false;
    }
    sqlite3_stmt *statement = store->statements[which];
    sqlite3_bind_blob(statement, 1, &key, sizeof key, SQLITE_STATIC);
    bool found = false;
    int status = sqlite3_step(statement);
    for (; status == SQLITE_ROW; status = sqlite3_step(statement)) {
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

static void queue_row(ResultStore *store, Statement which, Digest key, Slice value) {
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
    queue_row(store, PUT, key, value);
}

static void queue_group_row(ResultStore *store) {
    if (store->group_items.size) {
        queue_row(store, ADD_TO_GROUP, store->group, buffer_slice(&store->group_items));
    }
    store->group_items.size = 0;
}

void store_add_to_group(ResultStore *store, Digest group, Digest key, Slice value) {
    if (!digest_equal(group, store->group) || store->group_items.size > LARGEST_ROW) {
        queue_group_row(store);
    }
    store->group = group;
    wire_put_digest(&store->group_items, key);
    wire_put_bytes(&store->group_items, value);
}

static int compare_keys(const void *a, const void *b) {
    return digest_compare(((const StoredItem *)a)->key, ((const StoredItem *)b)->key);
}

// By key, and the newest first among equal keys. The values lie in one block in the order written,
// so the higher address is the newer value.
static int compare_items(const void *left, const void *right) {
    const StoredItem *a = left;
    const StoredItem *b = right;
    int order = compare_keys(a, b);
    if (order != 0) {
        return order;
    }
    return a->value.data > b->value.data ? -1 : 1;
}

StoredGroup store_load_group(ResultStore *store, Arena *arena, Digest group) {
    StoredGroup all = {0};
    if (!select_values(store, GET_GROUP, group)) {
        return all;
    }
    Wire wire = {{arena_copy(arena, buffer_slice(&store->value)), store->value.size}, false};
    buffer_free(&store->value);
    while (wire.rest.size && !wire.broken) {
        Digest key = wire_digest(&wire);
        *ARENA_PUSH(arena, all.items, all.count) = (StoredItem){key, wire_bytes(&wire)};
    }
    if (all.count == 0) {
        return all;
    }
    qsort(all.items, all.count, sizeof *all.items, compare_items);
    StoredGroup latest = {all.items, 1};
    for (size_t i = 1; i < all.count; i++) {
        if (!digest_equal(all.items[i].key, latest.items[latest.count - 1].key)) {
            latest.items[latest.count++] = all.items[i];
        }
    }
    // When most of the group is values that newer ones have replaced, it is written afresh.
    if (all.count > 2 * latest.count + TOLERATED_OLD_ITEMS) {
        queue_row(store, CLEAR_GROUP, group, (Slice){0});
        for (size_t i = 0; i < latest.count; i++) {
            store_add_to_group(store, group, latest.items[i].key, latest.items[i].value);
        }
    }
    return latest;
}

bool stored_group_find(StoredGroup group, Digest key, Slice *value) {
    const StoredItem *found = NULL;
    if (group.count > 0) {
        found = bsearch(&(StoredItem){.key = key}, group.items, group.count, sizeof *found,
                        compare_keys);
    }
    *value = found ? found->value : (Slice){0};
    return found != NULL;
}

static bool execute(ResultStore *store, const char *statement) {
    return succeeded(store, sqlite3_exec(store->database, statement, NULL, NULL, NULL));
}

static void write_pending(ResultStore *store) {
    if (!connect(store) || !execute(store, "BEGIN IMMEDIATE")) {
        return;
    }
    Wire rows = {buffer_slice(&store->pending), false};
    while (rows.rest.size && !store->status) {
        sqlite3_stmt *statement = store->statements[wire_number(&rows)];
        Digest key = wire_digest(&rows);
        Slice value = wire_bytes(&rows);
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

void store_flush(ResultStore *store) {
    queue_group_row(store);
    if (store->pending.size) {
        write_pending(store);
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
    for (size_t i = 0; i < STATEMENT_COUNT; i++) {
        sqlite3_finalize(store->statements[i]);
    }
    sqlite3_close(store->database);
    buffer_free(&store->pending);
    buffer_free(&store->group_items);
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

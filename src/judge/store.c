#include "judge/store.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/wire.h"

#include <sqlite3.h>
#include <stdlib.h>

enum { FLUSH_INTERVAL = 100 * MILLISECOND, PATIENCE = 10 * SECOND, RETRY_PAUSE = 200 };

struct Store {
    Arena arena;
    const char *path;
    sqlite3 *database;
    sqlite3_stmt *get;
    sqlite3_stmt *put;
    int status; // of the first failure, after which the store does nothing
    Buffer pending;
    Buffer value;
    int64_t flushed_at;
};

Store *store_new(const char *cache_folder) {
    Store *store = memory_new(1, sizeof *store);
    store->path = path_join(&store->arena, cache_folder, "results.db");
    store->flushed_at = clock_now();
    return store;
}

static bool succeeded(Store *store, int status) {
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

static int set_up(Store *store) {
    // A value carries its own checksum, so nothing is gained by waiting for the disk.
    static const char setup[] = "PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL;"
                                "CREATE TABLE IF NOT EXISTS results"
                                " (key BLOB PRIMARY KEY, value BLOB) WITHOUT ROWID";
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

static bool connect(Store *store) {
    if (store->status || store->put) {
        return !store->status;
    }
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    return succeeded(store, sqlite3_open_v2(store->path, &store->database, flags, NULL)) &&
           succeeded(store, sqlite3_busy_handler(store->database, wait_while_busy, NULL)) &&
           succeeded(store, set_up(store)) &&
           succeeded(store,
                     sqlite3_prepare_v2(store->database, "SELECT value FROM results WHERE key = ?",
                                        -1, &store->get, NULL)) &&
           succeeded(store,
                     sqlite3_prepare_v2(store->database, "REPLACE INTO results VALUES (?, ?)", -1,
                                        &store->put, NULL));
}

static Digest checksum(Digest key, Slice value) {
    digest_add_bytes(&key, value);
    return key;
}

bool store_get(Store *store, Digest key, Slice *value) {
    if (!connect(store)) {
        return false;
    }
    sqlite3_bind_blob(store->get, 1, &key, sizeof key, SQLITE_TRANSIENT); // NOLINT: SQLite's cast
    int status = sqlite3_step(store->get);
    store->value.size = 0;
    if (succeeded(store, status) && status == SQLITE_ROW) {
        const char *bytes = sqlite3_column_blob(store->get, 0);
        buffer_add(&store->value, (Slice){bytes, (size_t)sqlite3_column_bytes(store->get, 0)});
    }
    sqlite3_reset(store->get);
    Wire wire = {buffer_slice(&store->value), false};
    Digest stated = wire_digest(&wire);
    *value = wire.rest;
    return !wire.broken && digest_equal(stated, checksum(key, *value));
}

void store_put(Store *store, Digest key, Slice value) {
    wire_put_digest(&store->pending, key);
    wire_put_number(&store->pending, (int64_t)(sizeof(Digest) + value.size));
    wire_put_digest(&store->pending, checksum(key, value));
    buffer_add(&store->pending, value);
    if (clock_now() - store->flushed_at > FLUSH_INTERVAL) {
        store_flush(store);
    }
}

static bool execute(Store *store, const char *statement) {
    return succeeded(store, sqlite3_exec(store->database, statement, NULL, NULL, NULL));
}

void store_flush(Store *store) {
    if (store->pending.size && connect(store) && execute(store, "BEGIN IMMEDIATE")) {
        for (Wire wire = {buffer_slice(&store->pending), false};
             wire.rest.size && !store->status;) {
            Digest key = wire_digest(&wire);
            Slice value = wire_bytes(&wire);
            sqlite3_bind_blob(store->put, 1, &key, sizeof key, SQLITE_STATIC);
            sqlite3_bind_blob(store->put, 2, value.data, (int)value.size, SQLITE_STATIC);
            succeeded(store, sqlite3_step(store->put));
            sqlite3_reset(store->put);
        }
        if (store->status || !execute(store, "COMMIT")) {
            execute(store, "ROLLBACK");
        }
    }
    store->pending.size = 0;
    store->flushed_at = clock_now();
}

void store_free(Store *store) {
    if (!store) {
        return;
    }
    store_flush(store);
    sqlite3_finalize(store->get);
    sqlite3_finalize(store->put);
    sqlite3_close(store->database);
    buffer_free(&store->pending);
    buffer_free(&store->value);
    arena_free(&store->arena);
    free(store);
}

const char *store_trouble(const Store *store) {
    return store->status ? sqlite3_errstr(store->status) : NULL;
}

bool store_is_damaged(const Store *store) {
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

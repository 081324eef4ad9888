#include "run/build/library_digest.h"

#include <fts.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static void add_files(Digest *key, const char *path, int depth) {
    FTS *walk = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    if (!walk) {
        return;
    }
    for (FTSENT *entry = fts_read(walk); entry; entry = fts_read(walk)) {
        // Python writes this folder whenever someone imports a module outside the judge.
        bool is_litter = strcmp(entry->fts_name, "__pycache__") == 0;
        if (entry->fts_info == FTS_D && (is_litter || entry->fts_level == depth)) {
            fts_set(walk, entry, FTS_SKIP);
        }
        if (is_litter) {
            continue;
        }
        digest_add_text(key, entry->fts_path);
        if (entry->fts_info == FTS_F) {
            const struct stat *status = entry->fts_statp;
            digest_add_number(key, status->st_mode);
            digest_add_number(key, status->st_size);
            digest_add_number(key, status->st_mtim.tv_sec);
            digest_add_number(key, status->st_mtim.tv_nsec);
        }
    }
    fts_close(walk);
}

void library_digest_tree(Digest *key, const char *path) {
    add_files(key, path, INT_MAX);
}

void library_digest_top(Digest *key, const char *path) {
    add_files(key, path, 1);
}

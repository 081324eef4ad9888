#include "run/source/source_files.h"

#include "base/file.h"
#include "base/text.h"
#include "base/translate.h"

#define SOURCE_LIMIT (16 * MIB)
#define TOTAL_LIMIT (64 * MIB)
enum { FILE_LIMIT = 500 };

bool source_search_add(SourceSearch *search, const char *path, const char *name, bool is_text) {
    Sources *sources = search->sources;
    SCOPED_BUFFER Buffer bytes = {0};
    if (!file_read(path, SOURCE_LIMIT, &bytes, search->error)) {
        return false;
    }
    if (is_text) {
        text_normalize(&bytes);
    }
    search->total += bytes.size;
    if (sources->file_count == FILE_LIMIT || search->total > TOTAL_LIMIT) {
        error_in(search->error, search->path,
                 _("the program is over the limit of %d files or %lld MiB"), FILE_LIMIT,
                 TOTAL_LIMIT / MIB);
        return error_remedy(search->error, _("keep only the files that it needs"));
    }
    Slice data = {arena_copy(search->arena, buffer_slice(&bytes)), bytes.size};
    *ARENA_PUSH(search->arena, sources->files, sources->file_count) = (RunFile){name, data};
    return true;
}

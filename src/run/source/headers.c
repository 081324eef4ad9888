#include "run/source/headers.h"

#include "base/file.h"
#include "base/path.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { EXTENSION_LIMIT = 16, HEADER_NAME_LIMIT = 200 };

// The name with "." and ".." worked out, or null if it leaves the source's folder.
static const char *plain_name(Arena *arena, const char *name) {
    if (name[0] == '/') {
        return NULL;
    }
    SCOPED_BUFFER Buffer plain = {0};
    for (Slice rest = slice_of(name); rest.size;) {
        Slice part = slice_cut(&rest, '/');
        if (slice_equal(part, slice_of(".."))) {
            if (!plain.size) {
                return NULL;
            }
            plain.size = (size_t)(strrchr(buffer_string(&plain), '/') - plain.data);
        } else if (part.size && !slice_equal(part, slice_of("."))) {
            buffer_format(&plain, "/%.*s", SLICE_ARGS(part));
        }
    }
    return plain.size ? arena_string(arena, buffer_string(&plain) + 1) : NULL;
}

// The path with its last part in the letter case that it has on disk; unchanged if nothing matches.
static const char *in_any_case(Arena *arena, const char *path) {
    const char *folder = path_parent(arena, path);
    Listing listing = {0};
    Error ignored;
    folder_list(arena, folder, &listing, &ignored);
    for (size_t i = 0; i < listing.count; i++) {
        if (strcasecmp(listing.entries[i].name, path_name(path)) == 0) {
            return path_join(arena, folder, listing.entries[i].name);
        }
    }
    return path;
}

static bool is_gathered(const Sources *sources, const char *name) {
    for (size_t i = 0; i < sources->file_count; i++) {
        if (strcmp(sources->files[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

// The real path of the header with that name in a folder, or null.
static const char *find_header(const SourceSearch *search, const char *folder, const char *name,
                               bool any_case) {
    Arena *arena = search->arena;
    const char *path = path_join(arena, folder, name);
    FileKind kind = file_kind(path);
    if (kind == FILE_MISSING && any_case) {
        path = in_any_case(arena, path);
        kind = file_kind(path);
    }
    // The real file must be a header too, or a link named "a.h" could lead to "1.ans".
    const char *real = kind == FILE_REGULAR ? file_real_path(arena, path) : NULL;
    return real && words_have_extension(search->sources->language->headers, real) ? real : NULL;
}

// A name that leads to no header is no error: it may be a system header, or no file name at all.
static bool add_header(SourceSearch *search, const char *relative, bool any_case) {
    Arena *arena = search->arena;
    const Sources *sources = search->sources;
    const char *name = plain_name(arena, relative);
    if (!name || is_gathered(sources, name)) {
        return true;
    }
    // A program that is a folder has all of its own files already.
    const char *path = NULL;
    if (sources->alias) {
        path = find_header(search, path_parent(arena, search->path), name, any_case);
    }
    if (!path && search->languages->shared_headers) {
        path = find_header(search, search->languages->shared_headers, name, any_case);
    }
    return !path || source_search_add(search, path, name, true);
}

// Where the name that ends at `end` starts: after its opening quote, or else at its last word.
static size_t name_start(Slice text, size_t end) {
    char closing = end < text.size ? text.data[end] : '\n';
    const char *stops = "< \t\n";
    if (closing == '"') {
        stops = "\"\n";
    } else if (closing == '\'') {
        stops = "'\n";
    }
    size_t start = end;
    while (start && end - start < HEADER_NAME_LIMIT && !strchr(stops, text.data[start - 1])) {
        start--;
    }
    return start;
}

// Adds the headers that one file names. Each is looked for beside that file, and in the source's
// folder.
static bool add_named_headers(SourceSearch *search, RunFile file) {
    Arena *arena = search->arena;
    Slice text = file.data;
    const char *beside = path_parent(arena, file.name);
    for (size_t at = 0; at < text.size; at++) {
        const char *dot = memchr(text.data + at, '.', text.size - at);
        if (!dot) {
            break;
        }
        at = (size_t)(dot - text.data);
        // A made-up file name with the extension that follows the dot.
        char extension[EXTENSION_LIMIT + 2] = "x.";
        size_t length = 1;
        while (length < EXTENSION_LIMIT && isalnum((unsigned char)dot[length])) {
            extension[length + 1] = dot[length];
            length++;
        }
        char closing = dot[length];
        if (!strchr("\"'>} ", closing) ||
            !words_have_extension(search->sources->language->headers, extension)) {
            continue;
        }
        size_t end = at + length;
        char *name = arena_copy(arena, slice_part(text, name_start(text, end), end));
        for (char *slash = strchr(name, '\\'); slash; slash = strchr(slash, '\\')) {
            *slash = '/';
        }
        // A name in <> or before a space, as in prose, must match in letter case too.
        bool any_case = closing != '>' && closing != ' ';
        if (!add_header(search, path_join(arena, beside, name), any_case)) {
            return false;
        }
        if (strcmp(beside, ".") != 0 && !add_header(search, name, any_case)) {
            return false;
        }
    }
    return true;
}

bool headers_gather(SourceSearch *search) {
    const Sources *sources = search->sources;
    if (!sources->language->headers[0]) {
        return true;
    }
    // The list grows as headers are found.
    for (size_t i = 0; i < sources->file_count; i++) {
        if (!add_named_headers(search, sources->files[i])) {
            return false;
        }
    }
    return true;
}

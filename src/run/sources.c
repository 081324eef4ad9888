#include "run/sources.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "run/java.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define SOURCE_LIMIT (16 * MIB)
#define TOTAL_LIMIT (64 * MIB)
enum { FILE_LIMIT = 500, DEPTH_LIMIT = 8, EXTENSION_LIMIT = 16, HEADER_NAME_LIMIT = 200 };

typedef struct {
    Arena *arena;
    const Languages *languages;
    const char *path;
    const char *folder;
    Sources *sources;
    size_t total;
    Error *error;
} Gathering;

static bool add_file(Gathering *gathering, const char *path, const char *name, bool is_text) {
    Sources *sources = gathering->sources;
    SCOPED_BUFFER Buffer bytes = {0};
    if (!file_read(path, SOURCE_LIMIT, &bytes, gathering->error)) {
        return false;
    }
    if (is_text) {
        text_normalize(&bytes);
    }
    gathering->total += bytes.size;
    if (sources->file_count == FILE_LIMIT || gathering->total > TOTAL_LIMIT) {
        error_in(gathering->error, gathering->path,
                 "the program is over the limit of %d files or %lld MiB", FILE_LIMIT,
                 TOTAL_LIMIT / MIB);
        return error_remedy(gathering->error, "keep only the files that it needs");
    }
    Slice data = {arena_copy(gathering->arena, buffer_slice(&bytes)), bytes.size};
    *ARENA_PUSH(gathering->arena, sources->files, sources->file_count) = (RunFile){name, data};
    return true;
}

// The name with "." and ".." worked out, or null if it leaves the source's folder.
static const char *plain_name(Arena *arena, const char *name) {
    SCOPED_BUFFER Buffer plain = {0};
    for (Slice rest = slice_of(name); rest.size && name[0] != '/';) {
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

static bool add_header(Gathering *gathering, const char *relative, bool any_case) {
    Arena *arena = gathering->arena;
    const Sources *sources = gathering->sources;
    const char *name = plain_name(arena, relative);
    for (size_t i = 0; name && i < sources->file_count; i++) {
        name = strcmp(sources->files[i].name, name) == 0 ? NULL : name;
    }
    if (!name) {
        return true;
    }
    const char *path = path_join(arena, gathering->folder, name);
    FileKind kind = file_kind(path);
    if (kind == FILE_MISSING && any_case) {
        path = in_any_case(arena, path);
        kind = file_kind(path);
    }
    // A link that is named like a header may lead to an answer.
    const char *real = kind == FILE_REGULAR ? file_real_path(arena, path) : NULL;
    return !real || !words_have_extension(sources->language->headers, real) ||
           add_file(gathering, real, name, true);
}

// Where the name that ends at `end` starts: after its opening quote, or else at its last word.
static size_t name_start(Slice text, size_t end) {
    char closing = end < text.size ? text.data[end] : '\n';
    const char *stops = closing == '"' ? "\"\n" : closing == '\'' ? "'\n" : "< \t\n";
    size_t start = end;
    while (start && end - start < HEADER_NAME_LIMIT && !strchr(stops, text.data[start - 1])) {
        start--;
    }
    return start;
}

// Every name of a header counts, however it is included: by #include, a macro or {$I}.
static bool add_named_headers(Gathering *gathering, RunFile file) {
    Arena *arena = gathering->arena;
    Slice text = file.data;
    const char *beside = path_parent(arena, file.name);
    for (const char *dot = text.data;
         (dot = memchr(dot, '.', text.size - (size_t)(dot - text.data))); dot++) {
        char extension[EXTENSION_LIMIT + 2] = "x.";
        size_t length = 1;
        while (length < EXTENSION_LIMIT && isalnum((unsigned char)dot[length])) {
            extension[length + 1] = dot[length];
            length++;
        }
        char closing = dot[length];
        if (!strchr("\"'>} ", closing) ||
            !words_have_extension(gathering->sources->language->headers, extension)) {
            continue;
        }
        size_t end = (size_t)(dot - text.data) + length;
        const char *name = arena_copy(arena, slice_part(text, name_start(text, end), end));
        bool any_case = closing != '>' && closing != ' ';
        if (!add_header(gathering, path_join(arena, beside, name), any_case) ||
            (strcmp(beside, ".") != 0 && !add_header(gathering, name, any_case))) {
            return false;
        }
    }
    return true;
}

static bool gather_file(Gathering *gathering) {
    Arena *arena = gathering->arena;
    Sources *sources = gathering->sources;
    if (!add_file(gathering, gathering->path, "", true)) {
        return false;
    }
    if (!sources->language) {
        sources->language = languages_for_file(gathering->languages, gathering->path);
    }
    if (!sources->language) {
        error_in(gathering->error, gathering->path, "no language is known for this file name");
        return error_remedy(gathering->error, "give the source file, with an extension such as "
                                              ".cpp; or pass --language");
    }
    JavaNames names = {0};
    if (sources->language->main == MAIN_CLASS) {
        names = java_names(arena, sources->files[0].data);
    }
    sources->alias = arena_format(arena, "%s%s", names.file_stem ? names.file_stem : "source",
                                  sources->language->extensions[0]);
    sources->files[0].name = sources->alias;
    sources->compiled = words_join(arena, (const char *[]){sources->alias, NULL}, NULL);
    sources->main = sources->language->main == MAIN_CLASS ? names.main_class : sources->alias;
    gathering->folder = path_parent(arena, gathering->path);
    for (size_t i = 0; sources->language->headers[0] && i < sources->file_count; i++) {
        if (!add_named_headers(gathering, sources->files[i])) {
            return false;
        }
    }
    return true;
}

static bool is_text(const Languages *languages, const char *name) {
    for (size_t i = 0; i < languages->count; i++) {
        if (words_have_extension(languages->items[i].headers, name)) {
            return true;
        }
    }
    return languages_for_file(languages, name) != NULL;
}

static bool add_folder(Gathering *gathering, const char *prefix, int depth) {
    Arena *arena = gathering->arena;
    Listing listing;
    if (!folder_list(arena, path_join(arena, gathering->path, prefix), &listing,
                     gathering->error)) {
        return false;
    }
    bool added = true;
    for (size_t i = 0; added && i < listing.count; i++) {
        FolderEntry entry = listing.entries[i];
        const char *name = arena_format(arena, "%s%s", prefix, entry.name);
        if (entry.name[0] == '.' || strcmp(entry.name, "__pycache__") == 0 ||
            strcmp(entry.name, "__MACOSX") == 0) {
            continue;
        }
        if (entry.kind == FILE_FOLDER && !entry.is_link && depth < DEPTH_LIMIT) {
            added = add_folder(gathering, arena_format(arena, "%s/", name), depth + 1);
        } else if (entry.kind == FILE_REGULAR) {
            added = add_file(gathering, path_join(arena, gathering->path, name), name,
                             is_text(gathering->languages, name));
        }
    }
    return added;
}

static bool choose_language(Gathering *gathering) {
    Sources *sources = gathering->sources;
    const Language *found = NULL;
    for (size_t i = 0; i < sources->file_count; i++) {
        const char *name = sources->files[i].name;
        if (strcmp(name, "build") == 0 || strcmp(name, "run") == 0) {
            error_in(gathering->error, gathering->path,
                     "a program with its own `%s` script is not supported", name);
            return error_remedy(gathering->error, "leave only its sources in the folder");
        }
        const Language *language = languages_for_file(gathering->languages, name);
        if (!sources->language && language && found && language != found) {
            error_in(gathering->error, gathering->path, "the folder holds both %s and %s sources",
                     found->name, language->name);
            return error_remedy(gathering->error, "keep one language, or pass --language");
        }
        found = language ? language : found;
    }
    sources->language = sources->language ? sources->language : found;
    return true;
}

// Higher for a likelier entry point.
static int main_rank(Arena *arena, RunFile file) {
    const char *stem = path_stem(arena, file.name);
    bool named = strcasecmp(stem, "main") == 0 || strcmp(stem, "__main__") == 0;
    bool starts = slice_contains(file.data, "__main__") || slice_contains(file.data, "main(") ||
                  strncasecmp(slice_trim(file.data).data, "program ", 8) == 0;
    return 4 * named + 2 * starts + !strchr(file.name, '/');
}

static bool gather_folder(Gathering *gathering) {
    Arena *arena = gathering->arena;
    Sources *sources = gathering->sources;
    if (!add_folder(gathering, "", 0) || !choose_language(gathering)) {
        return false;
    }
    const char **compiled = ARENA_NEW(arena, const char *, sources->file_count + 1);
    size_t count = 0;
    int best = -1;
    for (size_t i = 0; sources->language && i < sources->file_count; i++) {
        RunFile file = sources->files[i];
        if (!words_have_extension(sources->language->extensions, file.name)) {
            continue;
        }
        const char *word = compiled[count++] = arena_format(arena, "./%s", file.name);
        if (sources->language->main == MAIN_CLASS) {
            word = java_names(arena, file.data).main_class;
        }
        if (word && main_rank(arena, file) > best) {
            best = main_rank(arena, file);
            sources->main = word;
        }
    }
    sources->compiled = compiled;
    if (!count) {
        error_in(gathering->error, gathering->path, "the folder holds no source file");
        return error_remedy(gathering->error, "name a source file, or the folder of one program");
    }
    return true;
}

bool sources_gather(Arena *arena, const Languages *languages, const Language *language,
                    const char *path, Sources *sources, Error *error) {
    *sources = (Sources){.language = language};
    Gathering gathering = {
        .arena = arena, .languages = languages, .path = path, .sources = sources, .error = error};
    FileKind kind = file_kind(path);
    if (kind == FILE_OTHER) {
        error_in(error, path, "this is a device or a pipe");
        return error_remedy(error, "name a source file");
    }
    return kind == FILE_FOLDER ? gather_folder(&gathering) : gather_file(&gathering);
}

#include "run/source/sources.h"

#include "base/file.h"
#include "base/path.h"
#include "base/translate.h"
#include "run/source/headers.h"
#include "run/source/java.h"

#include <string.h>
#include <strings.h>

enum { DEPTH_LIMIT = 8 };

// Gathers a program that is one source, with its headers.
static bool gather_file(SourceSearch *search) {
    Arena *arena = search->arena;
    Sources *sources = search->sources;
    if (!source_search_add(search, search->path, "", true)) {
        return false;
    }
    if (!sources->language) {
        sources->language = languages_for_file(search->languages, search->path);
    }
    if (!sources->language) {
        error_in(search->error, search->path, _("no language is known for this file name"));
        return error_remedy(search->error, _("give the source file, with an extension such as "
                                             ".cpp; or pass --language"));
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
    return headers_gather(search);
}

// Hidden files, and the folders that Python and macOS leave behind.
static bool is_litter(const char *name) {
    return name[0] == '.' || strcmp(name, "__pycache__") == 0 || strcmp(name, "__MACOSX") == 0;
}

bool sources_is_text(const Languages *languages, const char *name) {
    for (size_t i = 0; i < languages->count; i++) {
        if (words_have_extension(languages->items[i].headers, name)) {
            return true;
        }
    }
    return languages_for_file(languages, name) != NULL;
}

// Adds the files below `prefix`, which is "" or a subfolder such as "lib/".
static bool add_folder(SourceSearch *search, const char *prefix, int depth) {
    Arena *arena = search->arena;
    Listing listing;
    if (!folder_list(arena, path_join(arena, search->path, prefix), &listing, search->error)) {
        return false;
    }
    bool added = true;
    for (size_t i = 0; added && i < listing.count; i++) {
        FolderEntry entry = listing.entries[i];
        const char *name = arena_format(arena, "%s%s", prefix, entry.name);
        if (is_litter(entry.name)) {
            continue;
        }
        if (entry.kind == FILE_FOLDER && !entry.is_link && depth < DEPTH_LIMIT) {
            added = add_folder(search, arena_format(arena, "%s/", name), depth + 1);
        } else if (entry.kind == FILE_REGULAR) {
            added = source_search_add(search, path_join(arena, search->path, name), name,
                                      sources_is_text(search->languages, name));
        }
    }
    return added;
}

// Takes a folder's language from its files, unless one was given. It stays null if there is no
// source.
static bool choose_language(SourceSearch *search) {
    Sources *sources = search->sources;
    const Language *found = NULL;
    for (size_t i = 0; i < sources->file_count; i++) {
        const char *name = sources->files[i].name;
        if (strcmp(name, "build") == 0 || strcmp(name, "run") == 0) {
            error_in(search->error, search->path,
                     _("a program with its own `%s` script is not supported"), name);
            return error_remedy(search->error, _("leave only its sources in the folder"));
        }
        const Language *language = languages_for_file(search->languages, name);
        if (!sources->language && language && found && language != found) {
            error_in(search->error, search->path, _("the folder holds both %s and %s sources"),
                     found->name, language->name);
            return error_remedy(search->error, _("keep one language, or pass --language"));
        }
        if (language) {
            found = language;
        }
    }
    if (!sources->language) {
        sources->language = found;
    }
    return true;
}

// Higher for a file that is likelier to be the entry point. Being named main counts most, then
// holding text that looks like an entry point, then lying in no subfolder.
static int main_rank(Arena *arena, RunFile file) {
    const char *stem = path_stem(arena, file.name);
    bool named = strcasecmp(stem, "main") == 0 || strcmp(stem, "__main__") == 0;
    bool starts = slice_contains(file.data, "__main__") || slice_contains(file.data, "main(") ||
                  strncasecmp(slice_trim(file.data).data, "program ", 8) == 0;
    return 4 * named + 2 * starts + !strchr(file.name, '/');
}

static bool gather_folder(SourceSearch *search) {
    Arena *arena = search->arena;
    Sources *sources = search->sources;
    if (!add_folder(search, "", 0) || !choose_language(search)) {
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
        const char *path = arena_format(arena, "./%s", file.name);
        compiled[count++] = path;
        const char *start = path;
        if (sources->language->main == MAIN_CLASS) {
            start = java_names(arena, file.data).main_class;
        }
        int rank = main_rank(arena, file);
        if (start && rank > best) {
            best = rank;
            sources->main = start;
        }
    }
    sources->compiled = compiled;
    if (!count) {
        error_in(search->error, search->path, _("the folder holds no source file"));
        return error_remedy(search->error, _("name a source file, or the folder of one program"));
    }
    return headers_gather(search);
}

bool sources_gather(Arena *arena, const Languages *languages, const Language *language,
                    const char *path, Sources *sources, Error *error) {
    *sources = (Sources){.language = language};
    SourceSearch search = {
        .arena = arena, .languages = languages, .path = path, .sources = sources, .error = error};
    FileKind kind = file_kind(path);
    if (kind == FILE_OTHER) {
        error_in(error, path, _("this is a device or a pipe"));
        return error_remedy(error, _("name a source file"));
    }
    return kind == FILE_FOLDER ? gather_folder(&search) : gather_file(&search);
}

bool sources_start_at(Arena *arena, const char *path, const char *entry_point, Sources *sources,
                      Error *error) {
    if (sources->language->main == MAIN_CLASS) {
        sources->main = entry_point;
        return true;
    }
    if (sources->alias) {
        return true;
    }
    const char *wanted = slice_starts_with(slice_of(entry_point), "./")
                             ? entry_point
                             : arena_format(arena, "./%s", entry_point);
    for (Words name = sources->compiled; *name; name++) {
        const char *with_extension = arena_format(arena, "%s%s", wanted, path_extension(*name));
        if (strcmp(*name, wanted) == 0 || strcmp(*name, with_extension) == 0) {
            sources->main = *name;
            return true;
        }
    }
    error_in(error, path, _("the entry point `%s` is not a source in this folder"), entry_point);
    return error_remedy(error, _("name one of its %s files"), sources->language->name);
}

const char *sources_file_name(const char *word) {
    return slice_starts_with(slice_of(word), "./") ? word + 2 : word;
}

const RunFile *sources_find(const Sources *sources, const char *name) {
    for (size_t i = 0; i < sources->file_count; i++) {
        if (strcmp(sources->files[i].name, name) == 0) {
            return &sources->files[i];
        }
    }
    return NULL;
}

const RunFile *sources_find_in_any_case(const Sources *sources, const char *name) {
    const RunFile *found = sources_find(sources, name);
    for (size_t i = 0; !found && i < sources->file_count; i++) {
        found = strcasecmp(sources->files[i].name, name) == 0 ? &sources->files[i] : NULL;
    }
    return found;
}

bool sources_are_in(const Sources *sources, const char *extension) {
    for (Words own = sources->language->extensions; *own; own++) {
        if (strcmp(*own, extension) == 0) {
            return true;
        }
    }
    return false;
}

bool sources_is_grader_file(const Sources *sources, const char *name) {
    for (Words own = sources->grader_files; own && *own; own++) {
        if (strcmp(*own, name) == 0) {
            return true;
        }
    }
    return false;
}

RunFile *sources_principal(const Sources *sources) {
    RunFile *largest = NULL;
    for (size_t i = 0; !sources->alias && i < sources->file_count; i++) {
        RunFile *file = &sources->files[i];
        if (words_have_extension(sources->language->extensions, file->name) &&
            (!largest || file->data.size > largest->data.size)) {
            largest = file;
        }
    }
    return largest ? largest : &sources->files[0];
}

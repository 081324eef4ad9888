#include "run/source/grader_files.h"

#include "base/buffer.h"
#include "base/path.h"
#include "base/text.h"
#include "base/translate.h"
#include "run/source/headers.h"
#include "run/source/java.h"
#include "run/source/sources.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

// A package may start both C and C++ in one file, such as grader.c. That gets the extension of the
// language at hand.
static const char *built_name(Arena *arena, const Grader *grader, const Language *language,
                              const char *name) {
    bool is_start = grader->entry_point && strcmp(grader->entry_point, name) == 0;
    if (is_start && language->c_family && !words_have_extension(language->extensions, name)) {
        return arena_format(arena, "%s%s", name, language->extensions[0]);
    }
    return name;
}

// javac wants a file to be named after its public class, but a package may have its class Grader in
// grader.java.
static void name_after_class(Arena *arena, const Language *language, RunFile *file) {
    const char *stem =
        language->main == MAIN_CLASS ? java_names(arena, file->data).file_stem : NULL;
    if (stem) {
        file->name = arena_format(arena, "%s%s", stem, language->extensions[0]);
    }
}

// Reads the grader as a program of its own, so that no header beside the solution can become a part
// of it.
static bool read_grader(SourceSearch *search, const Grader *grader) {
    Arena *arena = search->arena;
    Sources *own = search->sources;
    for (Words path = grader->files; *path; path++) {
        const char *name = built_name(arena, grader, own->language, path_name(*path));
        search->path = *path;
        if (!source_search_add(search, *path, name, sources_is_text(search->languages, name))) {
            return false;
        }
        if (words_have_extension(own->language->extensions, name)) {
            RunFile *file = &own->files[own->file_count - 1];
            name_after_class(arena, own->language, file);
            const char *word = arena_format(arena, "./%s", file->name);
            own->compiled = words_join(arena, own->compiled, (const char *[]){word, NULL});
        }
    }
    return headers_gather(search);
}

// Sets `own->main`, which stays null for a grader without sources.
static bool find_start(Arena *arena, const Grader *grader, Sources *own, Error *error) {
    if (!words_count(own->compiled)) {
        return true;
    }
    // Where a program starts in a class, the entry point may still be given as a file.
    const RunFile *named = grader->entry_point ? sources_find(own, grader->entry_point) : NULL;
    if (named && own->language->main == MAIN_CLASS) {
        own->main = java_names(arena, named->data).main_class;
    } else if (grader->entry_point) {
        const char *start = built_name(arena, grader, own->language, grader->entry_point);
        return sources_start_at(arena, path_parent(arena, grader->files[0]), start, own, error);
    }
    if (own->language->main == MAIN_FILE) {
        own->main = own->compiled[0];
        return true;
    }
    for (Words word = own->compiled; *word && !own->main; word++) {
        own->main = java_names(arena, sources_find(own, path_name(*word))->data).main_class;
    }
    if (!own->main) {
        error_in(error, grader->files[0], _("no class of the grader declares `main`"));
        return error_remedy(error, _("add it, or mark the grader as a `library`"));
    }
    return true;
}

// Whether one of the grader's files takes the place of the solution's file of that name. A pupil on
// Windows may have saved the sample's fish.h as Fish.h.
static bool replaces(const Sources *own, const char *name) {
    return own->language->c_family ? sources_find_in_any_case(own, name) : sources_find(own, name);
}

static bool is_in_name(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

// Whether the name is a whole word in one of the grader's files, other than after a dot.
static bool mentions(const Sources *own, const char *name, bool any_case) {
    size_t size = strlen(name);
    for (const RunFile *file = own->files; file < own->files + own->file_count; file++) {
        const char *text = file->data.data;
        for (size_t at = 0; at + size <= file->data.size; at++) {
            bool starts = at == 0 || !(is_in_name(text[at - 1]) || text[at - 1] == '.');
            bool ends = at + size == file->data.size || !is_in_name(text[at + size]);
            if (starts && ends && (any_case ? strncasecmp : strncmp)(text + at, name, size) == 0) {
                return true;
            }
        }
    }
    return false;
}

// The name, without its extension, that a lone solution's file must have for the grader to find it.
// Null, with an error, if the grader cannot be importing that name: every solution would then fail.
static const char *solution_stem(Arena *arena, const Grader *grader, const char *problem_name,
                                 const Sources *own, Error *error) {
    const char *stem = grader->solution_name ? grader->solution_name : problem_name;
    bool is_pascal = sources_are_in(own, ".pas");
    bool imports = own->main && (is_pascal || sources_are_in(own, ".py"));
    if (imports && !mentions(own, stem, is_pascal)) {
        error_in(error, grader->files[0], _("it does not import `%s`, as the solution is named"),
                 stem);
        error_fill_remedy(error, _("give the name that it imports as the grader's `solution`"));
        return NULL;
    }
    // However `uses` spells a unit, fpc finds its file in lower case.
    return is_pascal ? text_folded(arena, stem) : stem;
}

// Names a lone solution's file as the grader imports it. C and C++ are linked, so any name will do,
// and a Java file keeps the name of its public class.
static void rename_solution(Arena *arena, const char *stem, const Sources *own, Sources *sources) {
    const Language *language = sources->language;
    RunFile *file = &sources->files[0];
    bool has_public_class = language->main == MAIN_CLASS && java_names(arena, file->data).file_stem;
    if (!language->c_family && !has_public_class) {
        file->name = arena_format(arena, "%s%s", stem, language->extensions[0]);
    }
    // The solution must neither take a file of the grader's place nor lose its own.
    while (replaces(own, file->name)) {
        file->name = arena_format(arena, "own_%s", file->name);
    }
    const char *word = file->name[0] == '-' ? arena_format(arena, "./%s", file->name) : file->name;
    sources->alias = file->name;
    sources->compiled = words_join(arena, (const char *[]){word, NULL}, NULL);
    if (language->main == MAIN_FILE) {
        sources->main = word;
    }
}

static void add_prelude(Arena *arena, const Grader *grader, Sources *own) {
    SCOPED_BUFFER Buffer text = {0};
    if (grader->forced_header) {
        buffer_format(&text, "#include \"%s\"\n", grader->forced_header);
    }
    if (grader->renames_main) {
        buffer_add_text(&text, "#define main main_of_solution\n");
    }
    if (text.size) {
        *ARENA_PUSH(arena, own->files, own->file_count) =
            (RunFile){GRADER_PRELUDE, slice_of(arena_copy(arena, buffer_slice(&text)))};
    }
}

// The grader's sources are compiled and linked first, as in CMS.
static void merge(Arena *arena, const Sources *own, Sources *sources) {
    RunFile *files = NULL;
    size_t count = 0;
    for (size_t i = 0; i < sources->file_count; i++) {
        if (!replaces(own, sources->files[i].name)) {
            *ARENA_PUSH(arena, files, count) = sources->files[i];
        }
    }
    const char **names = ARENA_NEW(arena, const char *, own->file_count + 1);
    for (size_t i = 0; i < own->file_count; i++) {
        *ARENA_PUSH(arena, files, count) = own->files[i];
        names[i] = own->files[i].name;
    }
    Words compiled = own->compiled;
    for (Words word = sources->compiled; *word; word++) {
        if (!replaces(own, sources_file_name(*word))) {
            compiled = words_join(arena, compiled, (const char *[]){*word, NULL});
        }
    }
    sources->files = files;
    sources->file_count = count;
    sources->compiled = compiled;
    sources->grader_files = names;
}

static bool blame_grader(Error *error) {
    error->fault = FAULT_JUDGE;
    return error_prefix(error, _("the problem's grader cannot be used: "));
}

bool grader_files_add(Arena *arena, const Languages *languages, const Grader *grader,
                      const char *problem_name, const char *path, Sources *sources, Error *error) {
    Sources own = {.language = sources->language};
    SourceSearch search = {.arena = arena, .languages = languages, .sources = &own, .error = error};
    if (!read_grader(&search, grader) ||
        (!grader->is_library && !find_start(arena, grader, &own, error))) {
        return blame_grader(error);
    }
    if (own.language->c_family) {
        add_prelude(arena, grader, &own);
    }
    if (sources->alias) {
        const char *stem = grader->keeps_solution_name
                               ? path_stem(arena, path)
                               : solution_stem(arena, grader, problem_name, &own, error);
        if (!stem) {
            return blame_grader(error);
        }
        rename_solution(arena, stem, &own, sources);
    }
    merge(arena, &own, sources);
    if (own.main) {
        sources->main = own.main;
    }
    return true;
}

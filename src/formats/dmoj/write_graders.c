// DMOJ has one grader for C and C++, of one source and one header, and VNOJ one source for Java.
#include "base/file.h"
#include "base/path.h"
#include "base/translate.h"
#include "formats/dmoj/writing.h"

#include <string.h>

enum { GRADER_FILE_LIMIT = 16 * MIB };

// One language's grader, in DMOJ's terms.
typedef struct {
    const Grader *grader; // null if the language has none
    const char *source;   // or null
    const char *header;   // or null
    const char *obstacle; // completes "a grader with ...", or is null if DMOJ can have it
} Parts;

// The graders that the package gets. One that is left out has a null `grader`.
typedef struct {
    Parts cpp;
    Parts c;
    Parts java;
    const Parts *leading; // `cpp` or else `c`; null if there is neither
    const char *obstacle;
} Choice;

static const Grader *grader_of(const Problem *problem, const char *language) {
    const Grader *fallback = NULL;
    for (const Grader *one = problem->graders; one < problem->graders + problem->grader_count;
         one++) {
        if (!one->language) {
            fallback = one;
        } else if (strcmp(one->language, language) == 0) {
            return one;
        }
    }
    return fallback;
}

static void take_file(Arena *arena, const char *path, const char **place, Parts *parts) {
    if (!place || (*place && !file_is_same(*place, path))) {
        parts->obstacle =
            arena_format(arena, _("%s besides one source and one header"), path_name(path));
    } else {
        *place = path;
    }
}

static Parts parts_of(Arena *arena, const Export *export, const char *name) {
    const Language *language = languages_named(export->languages, name);
    Parts parts = {.grader = language ? grader_of(export->problem, name) : NULL};
    if (!parts.grader) {
        return parts;
    }
    for (Words path = parts.grader->files; *path; path++) {
        const char *start = parts.grader->entry_point;
        const char **place = NULL;
        if (words_have_extension(language->extensions, *path) ||
            (start && strcmp(start, path_name(*path)) == 0)) {
            place = &parts.source;
        } else if (words_have_extension(language->headers, *path)) {
            place = &parts.header;
        }
        take_file(arena, *path, place, &parts);
    }
    for (Words flag = parts.grader->flags; flag && *flag; flag++) {
        if (!language->c_family || strncmp(*flag, "-D", 2) != 0 || !(*flag)[2]) {
            parts.obstacle = arena_format(arena, _("the flag %s"), *flag);
        }
    }
    return parts;
}

static bool is_same_file(const char *a, const char *b) {
    return a && b ? file_is_same(a, b) : a == b;
}

// One key, `allow_main`, says both that the `main` of C and C++ is not renamed and that a Java
// program starts in the solution.
static bool allows_main(const Choice *choice) {
    return choice->java.grader ? choice->java.grader->is_library
                               : choice->leading && !choice->leading->grader->renames_main;
}

static void choose(Arena *arena, const Export *export, Choice *choice) {
    *choice = (Choice){.cpp = parts_of(arena, export, "cpp"),
                       .c = parts_of(arena, export, "c"),
                       .java = parts_of(arena, export, "java")};
    const Parts *leading = choice->cpp.grader ? &choice->cpp : &choice->c;
    choice->leading = leading->grader ? leading : NULL;
    const char *obstacle = choice->leading ? leading->obstacle : choice->java.obstacle;
    if (obstacle) {
        choice->obstacle = arena_format(arena, _("a grader with %s"), obstacle);
        return;
    }
    if (choice->c.obstacle || !is_same_file(choice->c.header, leading->header)) {
        choice->c.grader = NULL;
    }
    bool starts_in_solution = leading->grader && (leading->grader->is_library || !leading->source);
    const Grader *java = choice->java.grader;
    if (java && (choice->java.obstacle || !choice->java.source ||
                 (choice->leading && java->is_library != starts_in_solution))) {
        choice->java.grader = NULL;
    }
    if (!choice->leading && !choice->java.grader) {
        choice->obstacle = _("graders of which none is for C, C++ or Java");
    }
}

const char *dmoj_find_grader_obstacle(Arena *arena, const Export *export) {
    Choice choice = {0};
    if (export->problem->grader_count > 0) {
        choose(arena, export, &choice);
    }
    return choice.obstacle;
}

// A null path adds nothing.
static bool add_file(const Writer *writer, const char *path, Buffer *text) {
    const Source *source =
        path ? file_read_source(writer->arena, path, GRADER_FILE_LIMIT, writer->error) : NULL;
    if (source) {
        buffer_add(text, source->text);
    }
    return source || !path;
}

// DMOJ passes no flags but -DSIGNATURE_GRADER, so each other -D becomes a line of the text.
static void add_definitions(const Grader *grader, Buffer *text) {
    for (Words flag = grader->flags; flag && *flag; flag++) {
        Slice value = slice_of(*flag + strlen("-D"));
        bool has_value = slice_contains(value, "=");
        Slice name = slice_cut(&value, '=');
        if (!slice_equal(name, slice_of("SIGNATURE_GRADER"))) {
            value = has_value ? value : slice_of("1");
            buffer_format(text, "#define %.*s %.*s\n", SLICE_ARGS(name), SLICE_ARGS(value));
        }
    }
}

// DMOJ builds `entry` in the solution's language, so one file can hold the sources of both.
static bool add_entry(const Writer *writer, const Choice *choice, Buffer *text) {
    bool has_two = choice->cpp.grader && choice->c.grader &&
                   !is_same_file(choice->cpp.source, choice->c.source);
    buffer_add_text(text, has_two ? "#ifdef __cplusplus\n" : "");
    add_definitions(choice->leading->grader, text);
    if (!add_file(writer, choice->leading->source, text)) {
        return false;
    }
    if (!has_two) {
        return true;
    }
    buffer_add_text(text, "\n#else\n");
    add_definitions(choice->c.grader, text);
    bool added = add_file(writer, choice->c.source, text);
    buffer_add_text(text, "\n#endif\n");
    return added;
}

// DMOJ includes the header ahead of a solution, which is likely to include it again.
static bool add_header(const Writer *writer, const Parts *parts, Buffer *text) {
    buffer_add_text(text, parts->grader->forced_header ? "" : "#pragma once\n");
    add_definitions(parts->grader, text);
    return add_file(writer, parts->header, text);
}

static bool write_for_c(const Writer *writer, Emitter *yaml, const Choice *choice) {
    const Parts *parts = choice->leading;
    const char *header_name = parts->header ? path_name(parts->header) : "grader.h";
    const char *entry_name = parts == &choice->cpp ? "grader.cpp" : "grader.c";
    SCOPED_BUFFER Buffer entry = {0};
    SCOPED_BUFFER Buffer header = {0};
    emit_text(yaml, "entry", entry_name);
    emit_text(yaml, "header", header_name);
    return add_entry(writer, choice, &entry) && add_header(writer, parts, &header) &&
           staging_add(writer->staging, entry_name, buffer_slice(&entry)) &&
           staging_add(writer->staging, header_name, buffer_slice(&header));
}

static bool write_for_java(const Writer *writer, Emitter *yaml, const Parts *java) {
    SCOPED_BUFFER Buffer text = {0};
    emit_map(yaml, "java", true);
    emit_text(yaml, "entry", path_name(java->source));
    emit_map_end(yaml);
    return add_file(writer, java->source, &text) &&
           staging_add(writer->staging, path_name(java->source), buffer_slice(&text));
}

static void warn_of_losses(const Writer *writer, const Choice *choice) {
    const Problem *problem = writer->problem;
    for (const Grader *one = problem->graders; one < problem->graders + problem->grader_count;
         one++) {
        if (one->language && one != choice->cpp.grader && one != choice->c.grader &&
            one != choice->java.grader) {
            writer_warn(writer, "grader_left_out",
                        _("DMOJ cannot have the grader for %s, so it will not take that language"),
                        one->language);
        }
    }
    if (problem->rules.graders_optional || grader_of(problem, "")) {
        writer_warn(writer, "grader_left_out",
                    _("DMOJ takes only the languages whose graders the package has"));
    }
}

bool dmoj_write_graders(const Writer *writer, Emitter *yaml, const char *key) {
    if (writer->problem->grader_count == 0) {
        return true;
    }
    Choice choice;
    choose(writer->arena, writer->export, &choice);
    warn_of_losses(writer, &choice);
    emit_map(yaml, key, false);
    if ((choice.leading && !write_for_c(writer, yaml, &choice)) ||
        (choice.java.grader && !write_for_java(writer, yaml, &choice.java))) {
        return false;
    }
    if (allows_main(&choice)) {
        emit_true(yaml, "allow_main");
    }
    emit_map_end(yaml);
    return true;
}

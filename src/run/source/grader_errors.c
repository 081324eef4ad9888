#include "run/source/grader_errors.h"

#include "base/path.h"
#include "run/source/sources.h"

#include <string.h>

#define PASCAL_UNKNOWN_NAME "Identifier not found"

// fpc gives an error one line: "grader.pas(3,7) Error: Identifier not found "sum"".
static Slice pascal_suspect(Slice messages, Slice *file) {
    while (messages.size) {
        Slice line = slice_cut(&messages, '\n');
        if (!slice_contains(line, ") Error: ") && !slice_contains(line, ") Fatal: ")) {
            continue;
        }
        Slice place = line;
        *file = slice_cut(&place, '(');
        bool lacks_name =
            slice_contains(line, PASCAL_UNKNOWN_NAME) || slice_contains(line, "Can't find unit");
        return lacks_name ? (Slice){0} : line;
    }
    return (Slice){0};
}

// A Java solution gives the grader classes, and their members only through those or by being
// extended. javac calls a missing class a variable where it stands before a dot.
static bool java_solution_may_define(Arena *arena, const char *error, const char *messages) {
    if (!strstr(error, "cannot find symbol")) {
        return strstr(error, "does not exist") || strstr(error, "does not override");
    }
    const char *symbol = strstr(error, "  symbol:");
    if (!symbol || strstr(messages, " extends ")) {
        return true;
    }
    Slice rest = slice_of(symbol + strlen("  symbol:"));
    Slice name = slice_trim(slice_cut(&rest, '\n'));
    Slice kind = slice_cut(&name, ' ');
    return slice_equal(kind, slice_of("class")) ||
           strstr(error, arena_format(arena, "%.*s.", SLICE_ARGS(name))) ||
           strstr(error, arena_format(arena, "%.*s::", SLICE_ARGS(name)));
}

// javac gives an error a heading such as "./grader.java:3: error: ';' expected", then the line of
// the source, and then indented details.
static Slice java_suspect(Arena *arena, const char *messages, Slice *file) {
    for (Slice rest = slice_of(messages); rest.size;) {
        Slice heading = slice_cut(&rest, '\n');
        if (!slice_contains(heading, ": error: ")) {
            continue;
        }
        Slice last = heading;
        while (rest.size && (last.data == heading.data || rest.data[0] == ' ')) {
            last = slice_cut(&rest, '\n');
        }
        Slice error = {heading.data, (size_t)(last.data - heading.data) + last.size};
        *file = slice_cut(&heading, ':');
        return java_solution_may_define(arena, arena_copy(arena, error), messages) ? (Slice){0}
                                                                                   : error;
    }
    return (Slice){0};
}

const char *grader_errors_suspect(Arena *arena, const Sources *sources, const char *messages) {
    Slice file = {0};
    Slice error = {0};
    if (sources_are_in(sources, ".pas")) {
        error = pascal_suspect(slice_of(messages), &file);
    } else if (sources_are_in(sources, ".java")) {
        error = java_suspect(arena, messages, &file);
    }
    if (!error.size ||
        !sources_is_grader_file(sources, sources_file_name(arena_copy(arena, file)))) {
        return NULL;
    }
    return arena_copy(arena, error);
}

// After an unknown name, fpc reports vague errors such as "Illegal qualifier" wherever that is
// used, and a solution with a wrong type can cause the very same. Only the precise ones count
// there.
bool grader_errors_confirm(const char *suspect, const char *messages) {
    const char *repeated = strstr(messages, suspect);
    const char *unknown_name = strstr(messages, PASCAL_UNKNOWN_NAME);
    bool is_precise = strstr(suspect, "Syntax error") || strstr(suspect, "Incompatible types");
    return repeated && (!unknown_name || repeated < unknown_name || is_precise);
}

void grader_errors_add_stand_ins(Arena *arena, const Sources *all, Sources *alone) {
    for (Words word = all->compiled; sources_are_in(all, ".pas") && *word; word++) {
        const char *name = sources_file_name(*word);
        if (!sources_is_grader_file(all, name)) {
            const char *unit = arena_format(arena, "unit %s; interface implementation end.\n",
                                            path_stem(arena, name));
            *ARENA_PUSH(arena, alone->files, alone->file_count) = (RunFile){name, slice_of(unit)};
        }
    }
}

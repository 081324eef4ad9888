#include "problem/file/paths.h"

#include "base/file.h"
#include "base/path.h"
#include "base/translate.h"

#include <string.h>

const char *problem_join_path(Arena *arena, const char *folder, const char *relative) {
    // "folder/.." is the folder's parent only if the folder is not a link.
    while (strncmp(relative, "../", 3) == 0 &&
           file_is_same(path_join(arena, folder, ".."), path_parent(arena, folder))) {
        folder = path_parent(arena, folder);
        relative += 3;
    }
    return path_join(arena, folder, relative);
}

bool problem_find_path(Arena *arena, const char *folder, Phrase name, const char **path,
                       Error *error) {
    char *relative = arena_string(arena, name.text);
    for (char *c = relative; *c; c++) {
        if (*c == '\\') {
            *c = '/';
        }
    }
    const char *wanted = problem_join_path(arena, folder, relative);
    *path = file_find_any_case(arena, wanted);
    if (!*path || file_kind(*path) == FILE_OTHER) {
        error_at(error, name.place, _("there is no file %s"), wanted);
        return error_remedy(error,
                            name.place.source
                                ? _("check the name; paths start from the problem file's folder")
                                : _("check the name"));
    }
    return true;
}

static const char *skip_spaces(const char *text) {
    while (char_is_space(*text)) {
        text++;
    }
    return text;
}

// Whether a backslash at the start of `text` stands for the character after it.
static bool is_escape(const char *text, char quote) {
    return text[0] == '\\' && text[1] && (!quote || (quote == '"' && strchr("\"\\", text[1])));
}

// Takes one word, or gives null if a quote is never closed.
static const char *take_word(Arena *arena, const char **rest, bool has_escapes) {
    SCOPED_BUFFER Buffer word = {0};
    char quote = 0;
    for (; **rest && (quote || !char_is_space(**rest)); ++*rest) {
        char c = **rest;
        if (has_escapes && is_escape(*rest, quote)) {
            buffer_add_char(&word, *++*rest);
        } else if (quote && c == quote) {
            quote = 0;
        } else if (!quote && (c == '"' || c == '\'')) {
            quote = c;
        } else {
            buffer_add_char(&word, c);
        }
    }
    return quote ? NULL : arena_copy(arena, buffer_slice(&word));
}

static bool split_command(Arena *arena, Phrase command, bool has_escapes, const char ***split,
                          Error *error) {
    const char **words = NULL;
    size_t count = 0;
    for (const char *rest = skip_spaces(command.text); *rest; rest = skip_spaces(rest)) {
        Place start = phrase_place(command, (size_t)(rest - command.text));
        const char *word = take_word(arena, &rest, has_escapes);
        if (!word) {
            error_at(error, start, _("a quote is never closed in `%s`"), command.text);
            return error_remedy(error, _("add the closing quote"));
        }
        *ARENA_PUSH(arena, words, count) = word;
    }
    if (count == 0) {
        error_at(error, command.place, _("the command is empty"));
        return error_remedy(error, _("name a source file and its arguments: gen.cpp 100 $seed"));
    }
    *ARENA_PUSH(arena, words, count) = NULL;
    *split = words;
    return true;
}

const char *const *problem_split_command(Arena *arena, Phrase command, bool has_escapes,
                                         Error *error) {
    const char **words = NULL;
    return split_command(arena, command, has_escapes, &words, error) ? words : NULL;
}

bool problem_parse_command(Arena *arena, const char *folder, Phrase command, Tool *tool,
                           Error *error) {
    const char *const *words = problem_split_command(arena, command, false, error);
    if (!words) {
        return false;
    }
    tool->arguments = words + 1;
    return problem_find_path(arena, folder, (Phrase){words[0], command.place}, &tool->path, error);
}

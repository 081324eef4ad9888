#include "formats/dmoj/arguments.h"

#include "base/buffer.h"

#include <string.h>

// A file's name starts with "./", so that the word "input" is not taken for one when it is written.
static const struct {
    const char *placeholder;
    const char *text;
} replacements[] = {{"{{", "{"},
                    {"}}", "}"},
                    {"{input_file}", "./input"},
                    {"{output_file}", "./output"},
                    {"{answer_file}", "./answer"}};

// Copies the text with one side of `replacements` turned into the other. Fails at any other brace.
static bool replace(const char *text, bool to_placeholders, Buffer *out) {
    while (*text) {
        size_t taken = 0;
        for (size_t i = 0; i < COUNT_OF(replacements) && !taken; i++) {
            const char *from = to_placeholders ? replacements[i].text : replacements[i].placeholder;
            if (strncmp(text, from, strlen(from)) == 0) {
                buffer_add_text(out, to_placeholders ? replacements[i].placeholder
                                                     : replacements[i].text);
                taken = strlen(from);
            }
        }
        if (!taken && (*text == '{' || *text == '}')) {
            return false;
        }
        if (!taken) {
            buffer_add_char(out, *text);
        }
        text += MAX(taken, 1);
    }
    return true;
}

// Reads one word as Python's shlex does. Returns where it ends, or null if a quote is left open.
static const char *read_word(const char *text, Buffer *word) {
    char quote = '\0';
    for (; *text && (quote || !char_is_space(*text)); text++) {
        bool escapes = *text == '\\' && text[1] &&
                       (!quote || (quote == '"' && (text[1] == '"' || text[1] == '\\')));
        if (escapes) {
            text++;
            buffer_add_char(word, *text);
        } else if (*text == quote) {
            quote = '\0';
        } else if (!quote && (*text == '"' || *text == '\'')) {
            quote = *text;
        } else {
            buffer_add_char(word, *text);
        }
    }
    return quote ? NULL : text;
}

Words dmoj_arguments_read(Arena *arena, const char *format) {
    SCOPED_BUFFER Buffer filled = {0};
    if (!replace(format, false, &filled)) {
        return NULL;
    }
    const char **words = NULL;
    size_t count = 0;
    for (const char *rest = buffer_string(&filled); *rest;) {
        if (char_is_space(*rest)) {
            rest++;
            continue;
        }
        SCOPED_BUFFER Buffer word = {0};
        rest = read_word(rest, &word);
        if (!rest) {
            return NULL;
        }
        *ARENA_PUSH(arena, words, count) = arena_string(arena, buffer_string(&word));
    }
    *ARENA_PUSH(arena, words, count) = NULL;
    return words;
}

const char *dmoj_arguments_write(Arena *arena, Words arguments) {
    SCOPED_BUFFER Buffer quoted = {0};
    for (; arguments && *arguments; arguments++) {
        buffer_add_text(&quoted, quoted.size ? " " : "");
        buffer_add_text(&quoted, **arguments ? "" : "''");
        for (const char *c = *arguments; *c; c++) {
            if (char_is_space(*c) || strchr("\\'\"", *c)) {
                buffer_add_char(&quoted, '\\');
            }
            buffer_add_char(&quoted, *c);
        }
    }
    // DMOJ takes an empty string for the usual arguments.
    SCOPED_BUFFER Buffer format = {0};
    replace(quoted.size ? buffer_string(&quoted) : " ", true, &format);
    return arena_string(arena, buffer_string(&format));
}

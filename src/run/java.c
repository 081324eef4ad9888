#include "run/java.h"

#include "base/buffer.h"

#include <ctype.h>
#include <string.h>

enum { DEPTH_LIMIT = 16, NAME_LIMIT = 200 };

typedef struct {
    Arena *arena;
    Slice rest;
    Slice before[2];          // the last token, and the one before it
    Slice types[DEPTH_LIMIT]; // the type whose body each open brace is, if it is one
    Slice declared;           // a type whose body has yet to open
    size_t depth;
    bool is_public;
    Slice package;
    int best_rank;
    JavaNames names;
} Reader;

static bool is(Slice token, const char *text) {
    return slice_equal(token, slice_of(text));
}

static bool in_word(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || c == '.' || (c & 0x80);
}

static size_t length_until(Slice text, size_t from, const char *end, bool escapes) {
    size_t at = from;
    while (at < text.size && !slice_starts_with(slice_part(text, at, text.size), end)) {
        at += escapes && text.data[at] == '\\' ? 2 : 1;
    }
    return at + strlen(end);
}

// The length of the comment, literal or space at the start, or 0.
static size_t skipped_length(Slice text) {
    static const char *const pairs[][2] = {
        {"//", "\n"}, {"/*", "*/"}, {"\"\"\"", "\"\"\""}, {"\"", "\""}, {"'", "'"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (slice_starts_with(text, pairs[i][0])) {
            return length_until(text, strlen(pairs[i][0]), pairs[i][1], text.data[0] != '/');
        }
    }
    return text.size && char_is_space(text.data[0]);
}

static Slice next_token(Slice *rest) {
    for (size_t skipped; (skipped = skipped_length(*rest));) {
        *rest = slice_part(*rest, skipped, rest->size);
    }
    size_t length = 0;
    while (length < rest->size && in_word(rest->data[length])) {
        length++;
    }
    Slice token = slice_part(*rest, 0, MAX(length, 1));
    *rest = slice_part(*rest, token.size, rest->size);
    return token;
}

// Of several classes with a main, the public one wins, then one at the top level.
static void note_main(Reader *reader) {
    int rank = reader->depth > 1 ? 1 : 2 + is(reader->types[0], reader->names.file_stem);
    if (!reader->depth || reader->depth > DEPTH_LIMIT || rank <= reader->best_rank) {
        return;
    }
    SCOPED_BUFFER Buffer name = {0};
    buffer_format(&name, "%.*s%s", SLICE_ARGS(reader->package), reader->package.size ? "." : "");
    for (size_t i = 0; i < reader->depth; i++) {
        if (!reader->types[i].size) {
            return;
        }
        buffer_format(&name, "%s%.*s", i ? "$" : "", SLICE_ARGS(reader->types[i]));
    }
    if (name.size <= NAME_LIMIT) {
        reader->best_rank = rank;
        reader->names.main_class = arena_copy(reader->arena, buffer_slice(&name));
    }
}

static void note_word(Reader *reader, Slice word) {
    Slice last = reader->before[0];
    if (is(last, "class") || is(last, "interface") || is(last, "enum") || is(last, "record")) {
        reader->declared = word;
        if (!reader->depth && reader->is_public && !reader->names.file_stem &&
            word.size <= NAME_LIMIT) {
            reader->names.file_stem = arena_copy(reader->arena, word);
        }
    } else if (is(last, "package")) {
        reader->package = word;
    } else if (is(word, "public") && !reader->depth) {
        reader->is_public = true;
    }
}

JavaNames java_names(Arena *arena, Slice source) {
    Reader reader = {.arena = arena, .rest = source};
    for (Slice token; (token = next_token(&reader.rest)).size;) {
        if (in_word(token.data[0])) {
            note_word(&reader, token);
        } else if (is(token, "{")) {
            if (reader.depth < DEPTH_LIMIT) {
                reader.types[reader.depth] = reader.declared;
            }
            reader.depth++;
            reader.declared = (Slice){0};
        } else if (is(token, "}") && reader.depth) {
            reader.depth--;
        } else if (is(token, "(") && is(reader.before[0], "main") && is(reader.before[1], "void")) {
            note_main(&reader);
        }
        reader.before[1] = reader.before[0];
        reader.before[0] = token;
    }
    return reader.names;
}

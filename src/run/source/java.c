#include "run/source/java.h"

#include "base/buffer.h"

#include <ctype.h>
#include <string.h>

enum { DEPTH_LIMIT = 16, NAME_LIMIT = 200 };

typedef struct {
    Arena *arena;
    Slice rest;
    Slice before[2];          // the last token, and the one before it
    Slice types[DEPTH_LIMIT]; // for each open brace, the type whose body it opens, or empty
    Slice declared;           // a type whose body has yet to open
    size_t depth;             // how many braces are open
    bool is_public;           // `public` has been seen at the top level
    Slice package;
    int best_rank; // of the main_class found so far
    JavaNames names;
} JavaScanner;

static bool is(Slice token, const char *text) {
    return slice_equal(token, slice_of(text));
}

static bool in_word(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || c == '.' || (c & 0x80);
}

// The length up to and including the first `end` after `from`. With `escapes`, a backslash hides
// the next character.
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

// A word, or one character of punctuation. Empty at the end of the text.
static Slice next_token(Slice *rest) {
    for (size_t skipped = skipped_length(*rest); skipped; skipped = skipped_length(*rest)) {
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

// Of several classes with a main, the public one wins, then one at the top level, then a nested
// one.
static int main_rank(const JavaScanner *scanner) {
    if (scanner->depth > 1) {
        return 1;
    }
    return is(scanner->types[0], scanner->names.file_stem) ? 3 : 2;
}

// Called at `void main(`. The class gets the name that Java starts it by, such as
// "pkg.Outer$Inner".
static void note_main(JavaScanner *scanner) {
    int rank = main_rank(scanner);
    if (!scanner->depth || scanner->depth > DEPTH_LIMIT || rank <= scanner->best_rank) {
        return;
    }
    SCOPED_BUFFER Buffer name = {0};
    buffer_format(&name, "%.*s%s", SLICE_ARGS(scanner->package), scanner->package.size ? "." : "");
    for (size_t i = 0; i < scanner->depth; i++) {
        if (!scanner->types[i].size) {
            return;
        }
        buffer_format(&name, "%s%.*s", i ? "$" : "", SLICE_ARGS(scanner->types[i]));
    }
    if (name.size <= NAME_LIMIT) {
        scanner->best_rank = rank;
        scanner->names.main_class = arena_copy(scanner->arena, buffer_slice(&name));
    }
}

static void note_word(JavaScanner *scanner, Slice word) {
    Slice last = scanner->before[0];
    if (is(last, "class") || is(last, "interface") || is(last, "enum") || is(last, "record")) {
        scanner->declared = word;
        if (!scanner->depth && scanner->is_public && !scanner->names.file_stem &&
            word.size <= NAME_LIMIT) {
            scanner->names.file_stem = arena_copy(scanner->arena, word);
        }
    } else if (is(last, "package")) {
        scanner->package = word;
    } else if (is(word, "public") && !scanner->depth) {
        scanner->is_public = true;
    }
}

JavaNames java_names(Arena *arena, Slice source) {
    JavaScanner scanner = {.arena = arena, .rest = source};
    for (Slice token = next_token(&scanner.rest); token.size; token = next_token(&scanner.rest)) {
        if (in_word(token.data[0])) {
            note_word(&scanner, token);
        } else if (is(token, "{")) {
            if (scanner.depth < DEPTH_LIMIT) {
                scanner.types[scanner.depth] = scanner.declared;
            }
            scanner.depth++;
            scanner.declared = (Slice){0};
        } else if (is(token, "}") && scanner.depth) {
            scanner.depth--;
        } else if (is(token, "(") && is(scanner.before[0], "main") &&
                   is(scanner.before[1], "void")) {
            note_main(&scanner);
        }
        scanner.before[1] = scanner.before[0];
        scanner.before[0] = token;
    }
    return scanner.names;
}

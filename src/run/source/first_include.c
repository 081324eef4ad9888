#include "run/source/first_include.h"

#include <string.h>

static Slice after(Slice text, size_t count) {
    return slice_part(text, count, text.size);
}

static Slice skip_any(Slice text, const char *characters) {
    while (text.size && text.data[0] && strchr(characters, text.data[0])) {
        text = after(text, 1);
    }
    return text;
}

// The size of the comment that the text starts with, or 0.
static size_t comment_size(Slice text) {
    bool is_block = slice_starts_with(text, "/*");
    if (!is_block && !slice_starts_with(text, "//")) {
        return 0;
    }
    const char *closing = is_block ? "*/" : "\n";
    const char *end = memmem(text.data + 2, text.size - 2, closing, strlen(closing));
    return end ? (size_t)(end - text.data) + strlen(closing) : 0;
}

// A backslash, or its trigraph, at the end of a line joins the next line to it. That moves the end
// of a `//` comment, and of a block comment if it comes between the star and the slash.
static bool may_end_elsewhere(Slice comment) {
    if (slice_starts_with(comment, "/*")) {
        return slice_contains(comment, "*\\") || slice_contains(comment, "*?\?/");
    }
    Slice line = slice_trim(comment);
    return line.data[line.size - 1] == '\\' || slice_contains(line, "?\?/") ||
           slice_contains(line, "\r");
}

Slice first_include(Slice source) {
    Slice rest = skip_any(source, " \t\r\n");
    for (size_t size = comment_size(rest); size; size = comment_size(rest)) {
        if (may_end_elsewhere(slice_part(rest, 0, size))) {
            return (Slice){0};
        }
        rest = skip_any(after(rest, size), " \t\r\n");
    }
    Slice directive = skip_any(after(rest, 1), " \t");
    if (!slice_starts_with(rest, "#") || !slice_starts_with(directive, "include")) {
        return (Slice){0};
    }
    Slice operand = skip_any(after(directive, strlen("include")), " \t");
    bool is_angled = slice_starts_with(operand, "<");
    if (!is_angled && !slice_starts_with(operand, "\"")) {
        return (Slice){0};
    }
    const char *end = memchr(operand.data + 1, is_angled ? '>' : '"', operand.size - 1);
    return end ? slice_part(operand, 0, (size_t)(end - operand.data) + 1) : (Slice){0};
}

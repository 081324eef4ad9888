#include "trial/excerpt.h"

#include "base/text.h"

#include <string.h>

enum {
    LINES_BEFORE = 2, // the one that is asked for, where the excerpt cannot start at the first
    BYTES_AFTER = 16, // that must show after the place that is asked for
};

static size_t line_start(Slice text, size_t offset) {
    const char *newline = offset ? memrchr(text.data, '\n', offset) : NULL;
    return newline ? (size_t)(newline + 1 - text.data) : 0;
}

static size_t line_number(Slice text, size_t offset) {
    size_t number = 1;
    for (size_t i = 0; i < offset; i++) {
        number += text.data[i] == '\n';
    }
    return number;
}

// The part of a long line that has the byte at `column`.
static void add_line(Buffer *lines, Slice line, size_t column) {
    SCOPED_ARENA Arena arena = {0};
    size_t from = 0;
    if (line.size > EXCERPT_LINE_BYTES && column + BYTES_AFTER > EXCERPT_LINE_BYTES) {
        from = text_boundary(line, column - EXCERPT_LINE_BYTES / 2);
    }
    size_t to = text_boundary(line, from + EXCERPT_LINE_BYTES);
    buffer_format(lines, "%s%s%s\n", from ? "..." : "",
                  text_printable(&arena, slice_part(line, from, to), SIZE_MAX),
                  to < line.size ? "..." : "");
}

Excerpt excerpt_around(Arena *arena, Slice text, size_t offset) {
    size_t start = line_start(text, offset);
    size_t column = offset - start;
    size_t wanted = line_number(text, offset);
    size_t first = wanted < EXCERPT_LINES ? 1 : wanted - LINES_BEFORE;
    for (size_t line = wanted; line > first; line--) {
        start = line_start(text, start - 1);
    }
    SCOPED_BUFFER Buffer lines = {0};
    Slice rest = slice_part(text, start, text.size);
    for (size_t line = first; rest.size && line < first + EXCERPT_LINES; line++) {
        add_line(&lines, slice_cut(&rest, '\n'), line == wanted ? column : 0);
    }
    return (Excerpt){.lines = arena_copy(arena, buffer_slice(&lines)),
                     .first_line = first,
                     .marked_line = wanted,
                     .whole_size = text.size,
                     .has_more = rest.size > 0};
}

static void write_excerpt(const Excerpt *excerpt, Buffer *out) {
    wire_put_text(out, excerpt->lines);
    wire_put_number(out, (int64_t)excerpt->first_line);
    wire_put_number(out, (int64_t)excerpt->marked_line);
    wire_put_number(out, (int64_t)excerpt->whole_size);
    wire_put_number(out, excerpt->has_more);
}

static void read_excerpt(Wire *wire, Arena *arena, Excerpt *excerpt) {
    excerpt->lines = wire_text(wire, arena);
    excerpt->first_line = (size_t)wire_number(wire);
    excerpt->marked_line = (size_t)wire_number(wire);
    excerpt->whole_size = (size_t)wire_number(wire);
    excerpt->has_more = wire_number(wire) != 0;
}

void excerpts_write(const Excerpts *excerpts, Buffer *out) {
    wire_put_number(out, excerpts != NULL);
    if (excerpts) {
        write_excerpt(&excerpts->input, out);
        write_excerpt(&excerpts->answer, out);
        write_excerpt(&excerpts->output, out);
    }
}

const Excerpts *excerpts_read(Wire *wire, Arena *arena) {
    if (!wire_number(wire)) {
        return NULL;
    }
    Excerpts *excerpts = ARENA_NEW(arena, Excerpts, 1);
    read_excerpt(wire, arena, &excerpts->input);
    read_excerpt(wire, arena, &excerpts->answer);
    read_excerpt(wire, arena, &excerpts->output);
    return excerpts;
}

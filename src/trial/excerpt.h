// The few lines of a failed run's input, answer and output that a report shows. They are part of
// its outcome, so they are stored with it and come back with it from other machines.
#pragma once

#include "base/wire.h"

enum { EXCERPT_LINES = 6, EXCERPT_LINE_BYTES = 72 };

typedef struct {
    // Printable lines, each ended by a newline. A long one has "..." where it is cut. Null if this
    // kind of task has no such text.
    const char *lines;
    size_t first_line;  // its number in the whole text, from 1
    size_t marked_line; // the number of the line with the first difference, or 0
    size_t whole_size;  // in bytes
    bool has_more;      // further lines follow
} Excerpt;

typedef struct {
    Excerpt input;
    Excerpt answer;
    Excerpt output;
} Excerpts;

// The lines around the byte at `offset`, which may be the end of the text. They start at the first
// line if that leaves room for this one.
Excerpt excerpt_around(Arena *arena, Slice text, size_t offset);

// Excerpts as bytes. They may be null.
void excerpts_write(const Excerpts *excerpts, Buffer *out);
const Excerpts *excerpts_read(Wire *wire, Arena *arena);

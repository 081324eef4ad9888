// printf backwards: takes a finished text apart by the format that made it, so that it can be put
// together again by another.
#pragma once

#include "base/buffer.h"

enum { FORMAT_MOST_VALUES = 10 };

typedef struct {
    Slice values[FORMAT_MOST_VALUES]; // what each conversion printed
    bool quoted[FORMAT_MOST_VALUES];  // whether the format has a backtick or a quote before it
    size_t count;
    size_t own_size; // how many of the text's bytes are the format's own
} FormatMatch;

// Whether the format could have printed the whole text. Each value is taken as short as it can be.
bool format_match(const char *format, Slice text, FormatMatch *match);
// Appends a format with the match's values in place of its conversions, which may be numbered, as
// in "%2$s".
void format_fill(const char *format, const FormatMatch *match, Buffer *out);

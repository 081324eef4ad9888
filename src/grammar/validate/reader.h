// The state of reading a test: read.c follows the layout, and scan.c takes the text apart.
#pragma once

#include "grammar/model/cursor.h"

typedef struct {
    Arena *arena;
    const Grammar *grammar;
    const Source *source;
    const char *at;
    const char *end;
    Input *input;
    Cursor cursor;
    size_t capacity[SCOPE_LIMIT]; // the passes that each scope has room for
    size_t opened[SCOPE_LIMIT];   // its groups so far
    size_t passes;                // of all scopes, against the limit
    Error *blemish;
    Error *error;
    // When reading again to find where a value is: reading stops there.
    int wanted_variable;
    size_t wanted_pass;
} Reader;

static inline Place reader_place(const Reader *reader, const char *at) {
    return (Place){reader->source, (size_t)(at - reader->source->text.data)};
}

// Notes a harmless flaw, such as CRLF or a stray blank. Only the first is kept.
void scan_blemish(Reader *reader, const char *at, const char *cause);
// Moves to where a value starts. `first` says that it starts its line.
void scan_gap(Reader *reader, int variable, bool first);
// Reads a value into its column at the cursor's pass.
bool scan_value(Reader *reader, int variable);
// Moves past the end of the line. `empty` says that the line has no value.
bool scan_line_end(Reader *reader, const Branch *line, bool empty);
// Fails if anything but white space is left.
bool scan_file_end(Reader *reader);
// Reads clean rows of whole numbers within their stated bounds, each followed by `ending`, for as
// long as they last. Returns the first pass that it did not read.
size_t scan_rows(Reader *reader, const int *fields, size_t count, Group rows, char ending);

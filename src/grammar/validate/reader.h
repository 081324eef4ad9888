// The state of reading a test: read.c follows the layout, read_pieces.c follows a line that is not
// plain, scan.c takes the text apart, and store.c keeps the values.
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
    Set unknown;                  // the hidden counts that are yet to be recovered
    Error *blemish;
    Error *error;
    // When reading again to find where a value is: reading stops there.
    int wanted_variable;
    size_t wanted_pass;
} Reader;

static inline Place reader_place(const Reader *reader, const char *at) {
    return (Place){reader->source, (size_t)(at - reader->source->text.data)};
}

// Whether a list or a block must be read to its end to find `measured`, which may be NONE.
static inline bool reader_seeks(const Reader *reader, int measured) {
    return measured != NONE && set_has(reader->unknown, measured);
}

// store.c
// Gives the scope's columns room for that many passes.
void store_reserve(Reader *reader, int scope, size_t passes);
// Fails because the test is past VALUE_LIMIT.
bool store_too_large(Reader *reader);
// Starts the scope's group in the current pass of its parent.
bool store_open_group(Reader *reader, int scope, Group *group);
// Fails if store_open_group cut the group short. Reading its passes fails first, unless they take
// no bytes at all.
bool store_whole_group(Reader *reader, int scope, Group passes);
// Starts an empty group, whose count is not known.
void store_open_unknown(Reader *reader, int scope);
// Adds a pass to such a group, and moves the cursor to it.
bool store_add_pass(Reader *reader, int scope);
// Reports a value outside its stated bounds at once, before it can serve as a count.
bool store_out_of_bounds(Reader *reader, int variable, const char *at);
// Gives a zero, an empty string or an empty array to the variables that this alternative lacks.
bool store_skip_absent(Reader *reader, const Step *line, const Branch *branch, size_t pass);

// read_pieces.c
bool read_pieces_of_line(Reader *reader, const Step *line, size_t pass);
// Gives a hidden count the value for which the scope has that many passes.
bool read_recover(Reader *reader, int scope, int variable, size_t passes);

// scan.c
// Notes a harmless flaw, such as CRLF or a stray blank. Only the first is kept.
void scan_blemish(Reader *reader, const char *at, const char *cause);
// Moves to where a value starts. `first` says that it starts its line.
void scan_gap(Reader *reader, int variable, bool first);
// Reads a value into its column at the cursor's pass.
bool scan_value(Reader *reader, int variable);
// The same two, for fixed text and for a value that something may follow without a space.
void scan_gap_before_text(Reader *reader, const char *text, bool first);
bool scan_piece(Reader *reader, const Piece *piece);
// Moves past fixed text, which ends a word unless it `is_glued` to what follows.
bool scan_text(Reader *reader, const char *text, bool is_glued);
// Fails because what is `wanted` is not next.
bool scan_missing(Reader *reader, const char *wanted);
// Whether only blanks are left on the line.
bool scan_at_line_end(const Reader *reader);
// How many words are left on the line.
size_t scan_count_words(const Reader *reader);
// Moves past the end of the line. `empty` says that the line has no value.
bool scan_line_end(Reader *reader, const Branch *line, bool empty);
// Fails if anything but white space is left.
bool scan_file_end(Reader *reader);
// Reads clean rows of whole numbers within their stated bounds, each followed by `ending`, for as
// long as they last. Returns the first pass that it did not read.
size_t scan_rows(Reader *reader, const int *fields, size_t count, Group rows, char ending);

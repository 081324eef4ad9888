// Reads a line that has fixed text, tuples, glued values or hidden counts.
#include "grammar/model/marker.h"
#include "grammar/solve/rules.h"
#include "grammar/validate/reader.h"

#include <string.h>

// What comes before the next value or text.
typedef enum { GAP_LINE_START, GAP_SPACE, GAP_NONE } Gap;

static bool read_pieces(Reader *reader, Pieces pieces, size_t pass, Gap *gap);

static int64_t *value_of(Reader *reader, int variable) {
    size_t pass = reader->cursor.pass[reader->grammar->variables[variable].scope];
    return &reader->input->columns[variable].values[pass];
}

static bool is_wanted(const Reader *reader, int variable, size_t pass) {
    return variable == reader->wanted_variable && pass == reader->wanted_pass;
}

static bool check_stated(Reader *reader, int variable, const char *at) {
    return range_has(reader->grammar->variables[variable].stated, *value_of(reader, variable)) ||
           store_out_of_bounds(reader, variable, at);
}

// Until it is recovered, a hidden count has its least value. It keeps that if nothing gives it
// away, as when a grid has no rows to show its width.
static void start_hidden(Reader *reader, int variable) {
    *value_of(reader, variable) = (int64_t)reader->grammar->facts.rules->ranges[variable].low;
    reader->unknown |= SET_OF(variable);
    reader->input->size++;
}

bool read_recover(Reader *reader, int scope, int variable, size_t passes) {
    const Scope *declared = &reader->grammar->scopes[scope];
    const char *name = reader->grammar->variables[variable].name;
    int64_t *value = value_of(reader, variable);
    Place place = reader_place(reader, reader->at);
    if (!set_has(reader->unknown, variable)) { // the passes themselves gave it away
        return cursor_count(&reader->cursor, scope) == (Wide)passes ||
               error_at(reader->error, place, "the count `%s` is %zu here, but `%s` is %lld",
                        declared->count_text, passes, name, (long long)*value);
    }
    *value = 0;
    Wide base = cursor_count(&reader->cursor, scope);
    *value = 1;
    Wide step = wide_add(cursor_count(&reader->cursor, scope), -base);
    Wide rest = wide_add((Wide)passes, -base);
    if (step == 0 || rest % step != 0) {
        return error_at(reader->error, place,
                        "the count `%s` is %zu here, which no whole `%s` gives",
                        declared->count_text, passes, name);
    }
    *value = wide_clamp(rest / step);
    reader->unknown &= ~SET_OF(variable);
    return check_stated(reader, variable, reader->at);
}

static bool read_gap(Reader *reader, const Piece *piece, Gap gap) {
    if (gap == GAP_NONE) {
        return true;
    }
    // Text that ends in a space has taken all the blanks.
    if (gap == GAP_SPACE && *(reader->at - 1) != ' ' && !scan_at_line_end(reader) &&
        *reader->at != ' ' && *reader->at != '\t') {
        return scan_missing(reader, "a space");
    }
    if (piece->text) {
        scan_gap_before_text(reader, piece->text, gap == GAP_LINE_START);
    } else {
        scan_gap(reader, piece->variable, gap == GAP_LINE_START);
    }
    return true;
}

static bool read_value(Reader *reader, const Piece *piece, size_t pass) {
    const char *start = reader->at;
    if (is_wanted(reader, piece->variable, pass) || !scan_piece(reader, piece) ||
        !check_stated(reader, piece->variable, start)) {
        return false;
    }
    FOR_EACH(hidden, reader->grammar->variables[piece->variable].reveals & reader->unknown) {
        *value_of(reader, hidden) = *value_of(reader, piece->variable);
        reader->unknown &= ~SET_OF(hidden);
        if (!check_stated(reader, hidden, start)) {
            return false;
        }
    }
    return true;
}

// Whether the first of the pieces that is printed is a string that may hold spaces.
static bool keeps_blanks(const Reader *reader, Pieces pieces) {
    for (const Piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        if (piece->kind == PIECE_LIST) {
            return keeps_blanks(reader, piece->tuple);
        }
        if (piece->kind != PIECE_HIDDEN) {
            return piece->kind == PIECE_VALUE &&
                   reader->grammar->variables[piece->variable].has_spaces;
        }
    }
    return false;
}

// Reads fixed text. Blanks after its own are left to a string that may start with them.
static bool read_text(Reader *reader, const char *text, bool is_glued, Pieces following) {
    Slice rest = {reader->at, (size_t)(reader->end - reader->at)};
    if (keeps_blanks(reader, following) && *text && text[strlen(text) - 1] == ' ' &&
        slice_starts_with(rest, text)) {
        reader->at += strlen(text);
        return true;
    }
    return scan_text(reader, text, is_glued);
}

static bool read_tuple(Reader *reader, const Piece *list, bool first, Gap *gap) {
    if (list->text && !first) {
        *gap = GAP_NONE;
        if (!read_text(reader, list->text, true, list->tuple)) {
            return false;
        }
    }
    return read_pieces(reader, list->tuple, reader->cursor.pass[list->scope], gap);
}

static bool at_list_end(const Reader *reader, const Piece *list, size_t count, Gap gap) {
    Slice rest = {reader->at, (size_t)(reader->end - reader->at)};
    if (count == 0 && keeps_blanks(reader, list->tuple) &&
        slice_starts_with(rest, gap == GAP_SPACE ? "  " : " ") &&
        !(list->may_be_empty && list->marker.text && *list->marker.text == ' ')) {
        return false; // the blank starts the first string
    }
    if (scan_at_line_end(reader)) {
        return true;
    }
    if (list->marker.text && marker_find(list->marker, reader->at, reader->end)) {
        return count == 0 || !list->text || !*list->text ||
               !marker_match((Marker){list->text, .is_glued = true}, reader->at, reader->end);
    }
    if (count == 0 || !list->text) {
        return false;
    }
    return *list->text
               ? !marker_match((Marker){list->text, .is_glued = true}, reader->at, reader->end)
               : *reader->at == ' ' || *reader->at == '\t';
}

// Reads a list whose count is hidden.
static bool read_unknown_list(Reader *reader, const Piece *list, Gap *gap) {
    if (*gap == GAP_LINE_START && !list->may_be_empty) {
        scan_gap_before_text(reader, " ", true); // passes over stray empty lines
    }
    size_t most = SIZE_MAX;
    if (list->tuple_words) {
        size_t words = scan_count_words(reader);
        most = (words - MIN(words, list->later_words)) / list->tuple_words;
    }
    size_t count = 0;
    store_open_unknown(reader, list->scope);
    for (const char *before = NULL;
         count < most && reader->at != before && !at_list_end(reader, list, count, *gap); count++) {
        before = reader->at;
        if (!store_add_pass(reader, list->scope) || !read_tuple(reader, list, count == 0, gap)) {
            return false;
        }
    }
    return read_recover(reader, list->scope, list->measured, count);
}

static bool read_list(Reader *reader, const Piece *list, Gap *gap) {
    if (reader_seeks(reader, list->measured)) {
        return read_unknown_list(reader, list, gap);
    }
    Group group = {0};
    if (!store_open_group(reader, list->scope, &group)) {
        return false;
    }
    for (size_t pass = group.start; pass < group.end; pass++) {
        reader->cursor.pass[list->scope] = pass;
        if (!read_tuple(reader, list, pass == group.start, gap)) {
            return false;
        }
    }
    return store_whole_group(reader, list->scope, group);
}

// Reads the first of the pieces.
static bool read_piece(Reader *reader, Pieces pieces, size_t pass, Gap *gap) {
    const Piece *piece = pieces.items;
    Pieces following = {pieces.items + 1, pieces.count - 1};
    if (piece->kind == PIECE_HIDDEN) {
        start_hidden(reader, piece->variable);
        return !is_wanted(reader, piece->variable, pass);
    }
    if (piece->glued && *gap == GAP_SPACE) {
        *gap = GAP_NONE;
    }
    if (piece->kind == PIECE_LIST) {
        return read_list(reader, piece, gap);
    }
    if (!read_gap(reader, piece, *gap)) {
        return false;
    }
    *gap = GAP_SPACE;
    return piece->kind == PIECE_TEXT
               ? read_text(reader, piece->text, piece->stops != NULL, following)
               : read_value(reader, piece, pass);
}

static bool read_pieces(Reader *reader, Pieces pieces, size_t pass, Gap *gap) {
    for (size_t i = 0; i < pieces.count; i++) {
        if (!read_piece(reader, (Pieces){pieces.items + i, pieces.count - i}, pass, gap)) {
            return false;
        }
    }
    return true;
}

// The alternative whose tag is next, or null.
static const Branch *find_branch(const Reader *reader, const Step *line) {
    for (size_t i = 0; i < line->branch_count; i++) {
        const Piece *tag = line->branches[i].pieces.items;
        if (marker_find((Marker){tag->text, tag->stops != NULL, !*tag->text}, reader->at,
                        reader->end)) {
            return &line->branches[i];
        }
    }
    return NULL;
}

bool read_pieces_of_line(Reader *reader, const Step *line, size_t pass) {
    const Branch *branch = line->branches;
    if (line->tag != NONE) {
        branch = find_branch(reader, line);
        if (!branch) {
            scan_gap(reader, line->tag, true); // passes over stray empty lines
            branch = find_branch(reader, line);
        }
        if (!branch) {
            return scan_value(reader, line->tag) &&
                   scan_missing(reader, "the rest of an alternative");
        }
    }
    if (branch->pieces.count == 0 && reader->at == reader->end) {
        scan_blemish(reader, reader->at, "an empty line is missing");
    }
    Gap gap = GAP_LINE_START;
    return read_pieces(reader, branch->pieces, pass, &gap) &&
           (line->tag == NONE || store_skip_absent(reader, line, branch, pass)) &&
           (line->is_silent || scan_line_end(reader, branch, gap == GAP_LINE_START));
}

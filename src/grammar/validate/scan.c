#include "base/number.h"
#include "base/text.h"
#include "grammar/model/marker.h"
#include "grammar/validate/reader.h"

enum { SHOWN_LETTERS = 40 };

void scan_blemish(Reader *reader, const char *at, const char *cause) {
    if (reader->blemish && reader->blemish->fault == FAULT_NONE) {
        error_fill_at(reader->blemish, reader_place(reader, at), "%s", cause);
    }
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static const char *skip_blanks(const Reader *reader, const char *at) {
    while (at < reader->end && is_blank(*at)) {
        at++;
    }
    return at;
}

static bool at_line_end(const Reader *reader, const char *at) {
    return at == reader->end || *at == '\n' || *at == '\r';
}

static const char *skip_line_end(Reader *reader, const char *at) {
    if (at == reader->end) {
        scan_blemish(reader, at, "the last line does not end with a newline");
        return at;
    }
    if (*at == '\r') {
        bool windows = at + 1 < reader->end && at[1] == '\n';
        scan_blemish(reader, at,
                     windows ? "lines end with CRLF, as on Windows" : "lines end with CR");
        at += windows;
    }
    return at + 1;
}

bool scan_at_line_end(const Reader *reader) {
    return at_line_end(reader, skip_blanks(reader, reader->at));
}

static inline void skip_gap(Reader *reader, bool first, bool keep_blanks, bool may_be_empty) {
    const char *start = reader->at;
    const char *clean = start + (!first && start < reader->end && *start == ' ');
    const char *at = keep_blanks ? clean : skip_blanks(reader, clean);
    if (at != clean) {
        scan_blemish(reader, clean,
                     at_line_end(reader, at) ? "a line ends with blanks"
                                             : "there is a stray blank");
    }
    while (first && !may_be_empty && at < reader->end && at_line_end(reader, at)) {
        scan_blemish(reader, at, "there is a stray empty line");
        at = skip_line_end(reader, at);
        at = keep_blanks ? at : skip_blanks(reader, at);
    }
    reader->at = at;
}

void scan_gap(Reader *reader, int variable, bool first) {
    const Variable *declared = &reader->grammar->variables[variable];
    skip_gap(reader, first, declared->has_spaces,
             declared->kind == VARIABLE_STRING && declared->stated.low <= 0);
}

void scan_gap_before_text(Reader *reader, const char *text, bool first) {
    skip_gap(reader, first, *text == ' ', !*text);
}

static Slice next_word(const Reader *reader, bool with_blanks) {
    const char *at = reader->at;
    while (at < reader->end && ((unsigned char)*at > ' ' ||
                                !(at_line_end(reader, at) || (!with_blanks && is_blank(*at))))) {
        at++;
    }
    return (Slice){reader->at, (size_t)(at - reader->at)};
}

static const char *shown(const Reader *reader, Slice word) {
    return text_printable(reader->arena, word, SHOWN_LETTERS);
}

// Such as "`a` (3 of 5)".
static const char *wanted_name(Reader *reader, const Variable *variable) {
    if (variable->scope == ROOT) {
        return arena_format(reader->arena, "`%s`", variable->name);
    }
    const Scope *scope = &reader->grammar->scopes[variable->scope];
    size_t start =
        input_group(reader->input, variable->scope, reader->cursor.pass[scope->parent]).start;
    if (scope->count->variables & reader->unknown) {
        return arena_format(reader->arena, "`%s` (number %zu)", variable->name,
                            reader->cursor.pass[variable->scope] - start + 1);
    }
    return arena_format(reader->arena, "`%s` (%zu of %lld)", variable->name,
                        reader->cursor.pass[variable->scope] - start + 1,
                        (long long)wide_clamp(cursor_count(&reader->cursor, variable->scope)));
}

static bool unexpected(Reader *reader, const Variable *variable, Slice word, const char *wanted) {
    Place place = reader_place(reader, word.data);
    const char *name = wanted_name(reader, variable);
    if (word.size == 0 && !at_line_end(reader, word.data)) {
        return error_at(reader->error, place, "%s is missing", name);
    }
    if (word.size == 0) {
        return error_at(reader->error, place, "the %s ends where %s should be",
                        reader->at == reader->end ? "file" : "line", name);
    }
    error_at(reader->error, place, "%s is `%s`, which is not %s", name, shown(reader, word),
             wanted);
    if (slice_contains(word, "\u00a0")) {
        return error_remedy(reader->error, "replace the no-break space with a plain one");
    }
    return false;
}

// Whether the word is a number with at most that many decimals, or exactly that many.
static bool parse_scaled(Slice word, const Variable *variable, int64_t *value) {
    bool negative = slice_starts_with(word, "-");
    Slice fraction = slice_part(word, negative, word.size);
    Slice whole = slice_cut(&fraction, '.');
    bool pointed = whole.size + negative < word.size;
    int64_t units = 0;
    if (!whole.size || !char_is_digit(whole.data[0]) ||
        number_scan_plain(whole.data, whole.data + whole.size, &units) != whole.data + whole.size ||
        (pointed && !fraction.size) || fraction.size > (size_t)variable->decimals ||
        (variable->all_decimals && fraction.size != (size_t)variable->decimals)) {
        return false;
    }
    Wide scaled = units;
    for (size_t i = 0; i < (size_t)variable->decimals; i++) {
        if (i < fraction.size && !char_is_digit(fraction.data[i])) {
            return false;
        }
        scaled = scaled * 10 + (i < fraction.size ? fraction.data[i] - '0' : 0);
    }
    *value = wide_clamp(negative ? -scaled : scaled);
    return wide_is_narrow(negative ? -scaled : scaled);
}

static bool parse_number(Reader *reader, const Variable *variable, Slice word, int64_t *value) {
    const char *end = word.data + word.size;
    if (variable->decimals) {
        return parse_scaled(word, variable, value) ||
               unexpected(reader, variable, word,
                          arena_format(reader->arena, "a number that meets `decimals(%s) %s %d`",
                                       variable->name,
                                       variable->all_decimals ? "=" : "<=", variable->decimals));
    }
    if (word.size && number_scan_plain(word.data, end, value) == end) {
        return true;
    }
    const char *first = word.data + (slice_starts_with(word, "-") || slice_starts_with(word, "+"));
    const char *at = first;
    while (at < end && char_is_digit(*at)) {
        at++;
    }
    const char *wanted = "a whole number";
    if (at == end && at > first) {
        wanted = *first == '0' || word.data[0] == '+'
                     ? "written plainly, without `+` or a leading zero"
                     : "within 64 bits";
    }
    return unexpected(reader, variable, word, wanted);
}

static bool parse_tag(Reader *reader, const Variable *tag, Slice word, int64_t *value) {
    const char *end = word.data + word.size;
    if (!tag->words && number_scan_plain(word.data, end, value) == end &&
        tag_branch(tag, *value) != NONE) {
        return true;
    }
    for (size_t i = 0; tag->words && i < tag->tag_count; i++) {
        if (slice_equal(word, slice_of(tag->words[i]))) {
            *value = (int64_t)i;
            return true;
        }
    }
    const char *choices[BRANCH_LIMIT + 1] = {0};
    for (size_t i = 0; i < tag->tag_count; i++) {
        choices[i] = tag->words ? tag->words[i]
                                : arena_format(reader->arena, "%lld", (long long)tag->tags[i]);
    }
    return unexpected(reader, tag, word, text_list_english(reader->arena, choices));
}

// A number that zeros pad to its width.
static bool parse_padded(Reader *reader, const Variable *variable, Slice word, int64_t *value) {
    size_t digits = 0;
    while (digits < word.size && char_is_digit(word.data[digits])) {
        digits++;
    }
    if (digits < (size_t)variable->width ||
        (digits > (size_t)variable->width && *word.data == '0')) {
        return unexpected(reader, variable, word,
                          arena_format(reader->arena, "a number that meets `width(%s) = %d`",
                                       variable->name, variable->width));
    }
    size_t zeros = 0;
    while (zeros + 1 < digits && word.data[zeros] == '0') {
        zeros++;
    }
    return parse_number(reader, variable, slice_part(word, zeros, word.size), value);
}

static bool scan_word(Reader *reader, const Variable *variable, Slice word, Column *column,
                      size_t pass) {
    int64_t *value = &column->values[pass];
    if (variable->kind == VARIABLE_STRING) {
        if (word.size == 0 && variable->stated.low > 0) {
            return unexpected(reader, variable, word, "");
        }
        column->texts[pass] = word.data;
        *value = (int64_t)word.size;
        reader->input->size += word.size - 1;
    } else if (variable->kind == VARIABLE_TAG) {
        if (!parse_tag(reader, variable, word, value)) {
            return false;
        }
    } else if (!(variable->width ? parse_padded : parse_number)(reader, variable, word, value)) {
        return false;
    }
    reader->at += word.size;
    return true;
}

static inline bool note_value(Reader *reader, Column *column, size_t pass) {
    column->low = MIN(column->low, column->values[pass]);
    column->high = MAX(column->high, column->values[pass]);
    reader->input->size++;
    return true;
}

bool scan_value(Reader *reader, int variable) {
    const Variable *declared = &reader->grammar->variables[variable];
    Column *column = &reader->input->columns[variable];
    size_t pass = reader->cursor.pass[declared->scope];
    const char *after = NULL;
    if (declared->kind == VARIABLE_NUMBER && !declared->decimals &&
        reader->end - reader->at > NUMBER_ROOM) {
        after = number_scan(reader->at, &column->values[pass]);
    }
    if (after && (*after == ' ' || *after == '\n')) {
        reader->at = after;
    } else if (!scan_word(reader, declared, next_word(reader, declared->has_spaces), column,
                          pass)) {
        return false;
    }
    return note_value(reader, column, pass);
}

// The characters of a value. It takes its first one in any case, which may be a minus sign.
static Slice piece_word(const Reader *reader, const Piece *piece, bool with_blanks) {
    const char *at = reader->at;
    size_t most = piece->text ? strlen(piece->text) : piece->size ? piece->size : SIZE_MAX;
    const Letters *stops = most == SIZE_MAX ? piece->stops : NULL;
    while (!at_line_end(reader, at) && (with_blanks || !is_blank(*at)) &&
           (size_t)(at - reader->at) < most &&
           !(stops && at > reader->at && stops->has[(unsigned char)*at])) {
        at++;
    }
    return (Slice){reader->at, (size_t)(at - reader->at)};
}

bool scan_piece(Reader *reader, const Piece *piece) {
    const Variable *declared = &reader->grammar->variables[piece->variable];
    if (!piece->stops && !piece->size && !declared->width) {
        return scan_value(reader, piece->variable);
    }
    Column *column = &reader->input->columns[piece->variable];
    size_t pass = reader->cursor.pass[declared->scope];
    return scan_word(reader, declared, piece_word(reader, piece, declared->has_spaces), column,
                     pass) &&
           note_value(reader, column, pass);
}

bool scan_missing(Reader *reader, const char *wanted) {
    Place place = reader_place(reader, reader->at);
    if (at_line_end(reader, reader->at)) {
        return error_at(reader->error, place, "the %s ends where %s should be",
                        reader->at == reader->end ? "file" : "line", wanted);
    }
    return error_at(reader->error, place, "expected %s, found %s", wanted,
                    is_blank(*reader->at) ? "a blank"
                                          : arena_format(reader->arena, "`%s`",
                                                         shown(reader, next_word(reader, false))));
}

bool scan_text(Reader *reader, const char *text, bool is_glued) {
    size_t size = strlen(text);
    const char *after = marker_match((Marker){text, .is_glued = is_glued}, reader->at, reader->end);
    if (!after) {
        return scan_missing(reader, arena_format(reader->arena, "`%s`", text));
    }
    if (!slice_equal((Slice){reader->at, (size_t)(after - reader->at)}, (Slice){text, size})) {
        scan_blemish(reader, reader->at, "the blanks in fixed text are not as described");
    }
    reader->at = after;
    return true;
}

size_t scan_count_words(const Reader *reader) {
    size_t count = 0;
    for (const char *at = reader->at; !at_line_end(reader, at); at++) {
        count += !is_blank(*at) && (at == reader->at || is_blank(at[-1]));
    }
    return count;
}

// The last piece of a line that is printed, as written in `input`.
static const char *last_piece(const Reader *reader, Pieces pieces) {
    const Piece *last = &pieces.items[pieces.count - 1];
    if (last->kind == PIECE_HIDDEN && pieces.count > 1) {
        return last_piece(reader, (Pieces){pieces.items, pieces.count - 1});
    }
    if (last->kind == PIECE_LIST) {
        return arena_format(reader->arena, "%s[%s]", last_piece(reader, last->tuple),
                            reader->grammar->scopes[last->scope].count_text);
    }
    return last->kind == PIECE_TEXT ? last->text : reader->grammar->variables[last->variable].name;
}

bool scan_line_end(Reader *reader, const Branch *line, bool empty) {
    const char *at = skip_blanks(reader, reader->at);
    if (at_line_end(reader, at)) {
        if (at != reader->at) {
            scan_blemish(reader, reader->at, "a line ends with blanks");
        }
        reader->at = skip_line_end(reader, at);
        return true;
    }
    if (empty) {
        scan_blemish(reader, at, "an empty line is missing");
        return true;
    }
    reader->at = at;
    return error_at(reader->error, reader_place(reader, at),
                    "the line should end after `%s`, but `%s` follows",
                    last_piece(reader, line->pieces), shown(reader, next_word(reader, false)));
}

bool scan_file_end(Reader *reader) {
    if (reader->at < reader->end) {
        scan_blemish(reader, reader->at, "there are blank lines at the end");
    }
    while (reader->at < reader->end && (char_is_space(*reader->at) || *reader->at == '\x1a')) {
        reader->at++;
    }
    return reader->at == reader->end || error_at(reader->error, reader_place(reader, reader->at),
                                                 "the input should end here, but `%s` follows",
                                                 shown(reader, next_word(reader, false)));
}

// A column's values and its extremes so far, copied so that the inner loop keeps them in registers.
typedef struct {
    int64_t *values;
    int64_t low;
    int64_t high;
} ColumnScan;

// Updates the column's extremes. False if the value is outside its stated bounds, which need a look
// only in the rare case that it is a new extreme.
static inline bool update_extremes(ColumnScan *scan, const Variable *variable, int64_t value) {
    if (__builtin_expect(value >= scan->low && value <= scan->high, 1)) {
        return true;
    }
    if (!range_has(variable->stated, value)) {
        return false;
    }
    scan->low = MIN(scan->low, value);
    scan->high = MAX(scan->high, value);
    return true;
}

static inline __attribute__((always_inline)) size_t scan_columns(Reader *reader, ColumnScan *scans,
                                                                 const int *fields, size_t count,
                                                                 Group rows, char ending) {
    const Variable *variables = reader->grammar->variables;
    const char *at = reader->at;
    const char *end = reader->end;
    size_t pass = rows.start;
    for (; pass < rows.end && (size_t)(end - at) > count * NUMBER_ROOM; pass++) {
        const char *next = at;
        for (size_t i = 0; next && i < count; i++) {
            int64_t value = 0;
            next = number_scan(next, &value);
            bool good = next && *next == (i + 1 < count ? ' ' : ending) &&
                        update_extremes(&scans[i], &variables[fields[i]], value);
            scans[i].values[pass] = value;
            next = good ? next + 1 : NULL;
        }
        if (!next) {
            break;
        }
        at = next;
    }
    reader->at = at;
    return pass;
}

size_t scan_rows(Reader *reader, const int *fields, size_t count, Group rows, char ending) {
    if (reader->wanted_variable != NONE) {
        return rows.start;
    }
    ColumnScan scans[VARIABLE_LIMIT];
    for (size_t i = 0; i < count; i++) {
        const Column *column = &reader->input->columns[fields[i]];
        scans[i] = (ColumnScan){column->values, column->low, column->high};
    }
    size_t pass = 0;
    if (count == 1) {
        ColumnScan scan = scans[0]; // stays in registers
        pass = scan_columns(reader, &scan, fields, 1, rows, ending);
        scans[0] = scan;
    } else {
        pass = scan_columns(reader, scans, fields, count, rows, ending);
    }
    for (size_t i = 0; i < count; i++) {
        reader->input->columns[fields[i]].low = scans[i].low;
        reader->input->columns[fields[i]].high = scans[i].high;
    }
    reader->input->size += (pass - rows.start) * count;
    return pass;
}

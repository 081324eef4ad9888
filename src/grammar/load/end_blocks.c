// What ends a `repeat` whose count is hidden, and the facts that keep its passes unlike that
// marker.
#include "base/number.h"
#include "base/text.h"
#include "grammar/facts/layout/unlike_marker.h"
#include "grammar/load/delimit.h"
#include "grammar/solve/rules.h"

#include <string.h>

typedef struct {
    Parser *parser;
    Grammar *grammar;
    Step *block;
} Ending;

static bool refuse(const Ending *ending, const char *reason, const char *remedy) {
    const Grammar *grammar = ending->grammar;
    error_at(ending->parser->error, grammar->scopes[ending->block->scope].place,
             "the end of this `repeat` is ambiguous: its count `%s` is hidden, and %s",
             grammar->variables[ending->block->measured].name, reason);
    return error_remedy(ending->parser->error, "%s", remedy);
}

// The fixed text that starts a line. Its text is null if the line starts with anything else.
static Marker line_marker(Arena *arena, const Step *line) {
    if (line->scope != NONE || line->tag != NONE) {
        return (Marker){0};
    }
    SCOPED_BUFFER Buffer text = {0};
    Marker marker = {.ends_line = true};
    Pieces pieces = line->branches->pieces;
    for (const Piece *piece = pieces.items; marker.ends_line && piece < pieces.items + pieces.count;
         piece++) {
        if (piece->kind == PIECE_TEXT) {
            buffer_format(&text, "%s%s", text.size && !piece->glued ? " " : "", piece->text);
            marker.is_glued = piece->stops != NULL;
        }
        marker.ends_line = piece->kind == PIECE_TEXT || piece->kind == PIECE_HIDDEN;
    }
    marker.text = text.size || marker.ends_line ? arena_copy(arena, buffer_slice(&text)) : NULL;
    return marker;
}

// How far a number is from a value, written without `abs` where its bounds allow.
static const Expr *distance(const Ending *ending, int variable, int64_t value) {
    Maker maker = ending->parser->maker;
    const Expr *expr = ending->grammar->variables[variable].expr;
    Range range = ending->grammar->facts.rules->ranges[variable];
    if (value == range.high) {
        return expr_binary(maker, EXPR_SUBTRACT, expr_number(maker, value), expr);
    }
    expr = value ? expr_plus(maker, expr, -(Wide)value) : expr;
    return value == range.low ? expr : expr_new(maker, (Expr){EXPR_ABS, .left = expr});
}

typedef enum { NEVER_ALIKE, ALIKE_BY_NUMBERS, ALIKE_BY_TEXT } Likeness;

// The numbers of a line, and the values at which it reads as the marker.
typedef struct {
    int variables[VARIABLE_LIMIT];
    int64_t values[VARIABLE_LIMIT];
    size_t count;
} Lookalike;

// Whether the list is empty when the line's numbers have those values.
static bool is_emptied(const Grammar *grammar, const Piece *list, const Lookalike *numbers) {
    const Expr *count = grammar->scopes[list->scope].count;
    for (size_t i = 0; count->kind == EXPR_VARIABLE && i < numbers->count; i++) {
        if (numbers->variables[i] == count->variable) {
            return numbers->values[i] == 0;
        }
    }
    return false;
}

// Holds a line against the marker word by word, for as long as each piece is one word.
static Likeness compare_words(const Grammar *grammar, Pieces pieces, Marker marker,
                              Lookalike *numbers) {
    Slice rest = slice_trim(slice_of(marker.text));
    bool by_numbers = true;
    for (const Piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        if (!rest.size && !marker.ends_line) {
            return by_numbers ? ALIKE_BY_NUMBERS : ALIKE_BY_TEXT;
        }
        if (piece->kind == PIECE_HIDDEN ||
            (piece->kind == PIECE_LIST && is_emptied(grammar, piece, numbers))) {
            continue;
        }
        if (piece->kind == PIECE_LIST || piece->stops || piece->glued || marker.is_glued ||
            (piece->text ? strchr(piece->text, ' ') != NULL
                         : grammar->variables[piece->variable].has_spaces)) {
            return ALIKE_BY_TEXT;
        }
        Slice word = slice_cut(&rest, ' ');
        rest = slice_trim(rest);
        if (!value_may_be(grammar, piece, word)) {
            return NEVER_ALIKE;
        }
        if (is_plain_number(grammar, piece)) {
            numbers->variables[numbers->count] = piece->variable;
            number_scan_plain(word.data, word.data + word.size, &numbers->values[numbers->count++]);
        } else {
            by_numbers &= piece->text != NULL;
        }
    }
    return rest.size ? NEVER_ALIKE : by_numbers ? ALIKE_BY_NUMBERS : ALIKE_BY_TEXT;
}

// The count or the length that must be 0 for the line to be empty, or null if there is not just
// one.
static const Expr *only_size(const Grammar *grammar, Pieces pieces) {
    const Expr *size = NULL;
    for (const Piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        if (piece->kind == PIECE_HIDDEN) {
            continue;
        }
        if (size || (piece->kind != PIECE_LIST &&
                     (piece->text || !set_has(grammar->strings, piece->variable)))) {
            return NULL;
        }
        size = piece->kind == PIECE_LIST ? grammar->scopes[piece->scope].count
                                         : grammar->variables[piece->variable].expr;
    }
    return size;
}

static void exclude_numbers(const Ending *ending, const Lookalike *numbers) {
    Parser *parser = ending->parser;
    Maker maker = parser->maker;
    if (numbers->count == 1) {
        parser_imply(parser, ending->grammar->variables[numbers->variables[0]].expr, UNEQUAL,
                     expr_number(maker, numbers->values[0]));
        return;
    }
    const Expr *total = distance(ending, numbers->variables[0], numbers->values[0]);
    for (size_t i = 1; i < numbers->count; i++) {
        total = expr_binary(maker, EXPR_ADD, total,
                            distance(ending, numbers->variables[i], numbers->values[i]));
    }
    parser_imply(parser, expr_number(maker, 1), LESS_OR_EQUAL, total);
}

// Keeps one alternative of a line that starts a pass from looking like the marker. A comparison
// does it where one can, since the generator meets those without trying again.
static bool keep_unlike(const Ending *ending, const Step *line, size_t index, int scope) {
    Parser *parser = ending->parser;
    Grammar *grammar = ending->grammar;
    const Branch *branch = &line->branches[index];
    Marker marker = ending->block->marker;
    Lookalike numbers = {0};
    Likeness likeness = pieces_may_start(grammar, branch->pieces, marker)
                            ? compare_words(grammar, branch->pieces, marker, &numbers)
                            : NEVER_ALIKE;
    if (likeness == NEVER_ALIKE) {
        return true;
    }
    if (likeness == ALIKE_BY_NUMBERS && numbers.count == 0) {
        return refuse(ending, "a pass may start with the very line that ends it",
                      "end it with another marker");
    }
    parser->origin =
        (Fact){.text = arena_format(parser->maker.arena, "no case starts with the marker \"%s\"",
                                    marker.text),
               .place = grammar->scopes[ending->block->scope].place};
    // A comparison would hold in every pass of an inner block, and in each alternative with its
    // variables.
    bool only_here = scope == ending->block->scope;
    for (size_t i = 0; line->tag != NONE && i < numbers.count; i++) {
        only_here &= grammar->variables[numbers.variables[i]].guard.branches == 1U << index;
    }
    const Expr *size = *marker.text ? NULL : only_size(grammar, branch->pieces);
    if (only_here && likeness == ALIKE_BY_NUMBERS) {
        exclude_numbers(ending, &numbers);
    } else if (size && size->scope == ending->block->scope) {
        parser_imply(parser, expr_number(parser->maker, 1), LESS_OR_EQUAL, size);
    } else {
        *ARENA_PUSH(parser->maker.arena, grammar->openings, grammar->opening_count) =
            (Opening){ending->block, branch, scope};
        unlike_marker_add(parser, grammar->opening_count - 1,
                          line->tag == NONE ? (Guard){0} : (Guard){line->tag, 1U << index});
    }
    return true;
}

// Visits each line that may start a pass of `block`. `printed` says whether a pass surely has a
// line.
static bool visit_openings(const Ending *ending, const Step *block, bool *printed) {
    *printed = false;
    for (const Step *step = block->steps; !*printed && step < block->steps + block->step_count;
         step++) {
        if (step->scope != NONE) {
            if (!visit_openings(ending, step, printed)) {
                return false;
            }
            *printed &= count_range(ending->grammar, step->scope).low > 0;
            continue;
        }
        *printed = !step->is_silent;
        for (size_t i = 0; *printed && i < step->branch_count; i++) {
            ending->block->starts_empty |=
                pieces_may_start(ending->grammar, step->branches[i].pieces, (Marker){.text = ""});
            if (ending->block->marker.text && !keep_unlike(ending, step, i, block->scope)) {
                return false;
            }
        }
    }
    return true;
}

static bool end_block(const Ending *ending, const Step *parent) {
    const Step *next = ending->block + 1;
    const Step *end = parent->steps + parent->step_count;
    while (next < end && next->is_silent) {
        next++;
    }
    if (next < end) {
        ending->block->marker = line_marker(ending->parser->maker.arena, next);
    }
    if (!ending->block->marker.text && (next < end || parent->scope != ROOT)) {
        return refuse(
            ending, "neither a marker nor the end of the file follows it",
            "put a line of fixed text after it, like `0 0` or `\"\"`, or print the count");
    }
    bool printed = false;
    return visit_openings(ending, ending->block, &printed) &&
           (printed || refuse(ending, "a pass may have no line at all",
                              "give the counts within it a lower bound of 1"));
}

bool end_blocks(Parser *parser, Grammar *grammar, Step *block) {
    for (Step *step = block->steps; step < block->steps + block->step_count; step++) {
        if (!end_blocks(parser, grammar, step) ||
            (step->measured != NONE && !end_block(&(Ending){parser, grammar, step}, block))) {
            return false;
        }
    }
    return true;
}

#include "grammar/load/delimit.h"

#include "base/number.h"
#include "base/text.h"
#include "grammar/solve/rules.h"

#include <string.h>

// The characters that may come after a piece.
typedef struct {
    Letters direct; // right after it, a space included
    Letters next;   // at the start of the next value or text
} Follow;

static void letters_add(Letters *letters, const Letters *more) {
    for (size_t i = 0; i < COUNT_OF(letters->has); i++) {
        letters->has[i] |= more->has[i];
    }
}

// A character that is in both sets, or NONE.
static int letters_common(const Letters *a, const Letters *b) {
    for (int i = 0; i < (int)COUNT_OF(a->has); i++) {
        if (a->has[i] && b->has[i]) {
            return i;
        }
    }
    return NONE;
}

static Range expr_range(const Grammar *grammar, const Expr *expr) {
    if (expr->kind == EXPR_NUMBER) {
        return range_point(expr->value);
    }
    if (expr->kind == EXPR_VARIABLE) {
        return grammar->facts.rules->ranges[expr->variable];
    }
    if (expr->kind == EXPR_POSITION) {
        return range_from(grammar->scopes[expr->over].first);
    }
    if (expr_form(expr) != FORM_OPERATION) {
        return RANGE_ALL;
    }
    return expr_apply_to_ranges(expr->kind, expr_range(grammar, expr->left),
                                expr->right ? expr_range(grammar, expr->right) : range_point(0));
}

Range count_range(const Grammar *grammar, int scope) {
    return expr_range(grammar, grammar->scopes[scope].count);
}

// The characters that may start a value or text, or that may come later in a value.
static Letters piece_letters(const Grammar *grammar, const Piece *piece, bool at_start) {
    Letters letters = {0};
    if (piece->text) {
        letters.has[(unsigned char)*piece->text] = at_start;
        return letters;
    }
    const Variable *variable = &grammar->variables[piece->variable];
    if (variable->kind != VARIABLE_STRING) {
        memset(letters.has + '0', true, 10);
        letters.has['-'] = at_start && grammar->facts.rules->ranges[piece->variable].low < 0;
        letters.has['.'] = !at_start && variable->decimals;
        return letters;
    }
    memset(letters.has + '!', true, '~' - ' ');
    letters.has[' '] = variable->has_spaces;
    FactList facts = grammar->facts.list;
    for (size_t i = 0; i < facts.count; i++) {
        const Fact *fact = facts.items[i];
        for (size_t c = 0;
             fact->alphabet && fact->subjects[0] == piece->variable && c < COUNT_OF(letters.has);
             c++) {
            letters.has[c] &= fact->alphabet->has[c];
        }
    }
    return letters;
}

static size_t printed_size(const Variable *variable, Wide value) {
    char text[NUMBER_ROOM];
    int64_t whole = (int64_t)value / number_power_of_ten(variable->decimals);
    size_t digits = MAX((size_t)(number_print(text, whole) - text), (size_t)variable->width);
    return digits + (variable->decimals ? 1 + (size_t)variable->decimals : 0);
}

// How many characters a variable has in every test, or 0 if that varies.
static size_t fixed_size(const Grammar *grammar, int index) {
    const Variable *variable = &grammar->variables[index];
    Range range = grammar->facts.rules->ranges[index];
    if (variable->kind == VARIABLE_STRING) {
        return range_is_point(range) ? (size_t)range.low : 0;
    }
    bool is_fixed = range.low >= 0 && (!variable->decimals || variable->all_decimals) &&
                    printed_size(variable, range.low) == printed_size(variable, range.high);
    return is_fixed ? printed_size(variable, range.low) : 0;
}

bool is_plain_number(const Grammar *grammar, const Piece *piece) {
    const Variable *variable =
        piece->kind == PIECE_VALUE ? &grammar->variables[piece->variable] : NULL;
    return variable && variable->kind == VARIABLE_NUMBER && !variable->decimals &&
           !variable->width && !piece->stops && !piece->glued;
}

bool value_may_be(const Grammar *grammar, const Piece *value, Slice word) {
    if (value->text) {
        return slice_equal(word, slice_of(value->text));
    }
    const Variable *variable = &grammar->variables[value->variable];
    Range range = grammar->facts.rules->ranges[value->variable];
    if (variable->kind == VARIABLE_NUMBER && !variable->decimals && !variable->width) {
        int64_t number = 0;
        const char *end = word.data + word.size;
        return word.size && number_scan_plain(word.data, end, &number) == end &&
               range_has(range, number);
    }
    Letters first = piece_letters(grammar, value, true);
    Letters later = piece_letters(grammar, value, false);
    for (size_t i = 0; i < word.size; i++) {
        if (!(i ? later : first).has[(unsigned char)word.data[i]]) {
            return false;
        }
    }
    if (variable->kind == VARIABLE_STRING) {
        return variable->has_spaces || range_has(range, (Wide)word.size);
    }
    return word.size > 0;
}

static bool atom_may_start(const Grammar *grammar, const Piece *piece, Marker marker) {
    const char *text = marker.text + strspn(marker.text, " ");
    Slice word = {text, strcspn(text, " ")};
    bool is_open = piece->stops || piece->size || (marker.is_glued && !text[word.size]);
    if (piece->text) {
        const char *own = piece->text + strspn(piece->text, " ");
        size_t size = strcspn(own, " ");
        return (is_open ? size && word.size : size == word.size) &&
               strncmp(own, text, MIN(size, word.size)) == 0;
    }
    return is_open ? piece_letters(grammar, piece, true).has[(unsigned char)*text]
                   : value_may_be(grammar, piece, word);
}

bool pieces_may_start(const Grammar *grammar, Pieces pieces, Marker marker) {
    for (const Piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        if (piece->kind == PIECE_VALUE || piece->kind == PIECE_TEXT) {
            return atom_may_start(grammar, piece, marker);
        }
        if (piece->kind == PIECE_LIST) {
            bool may = pieces_may_start(grammar, piece->tuple, marker);
            if (may || !piece->may_be_empty) {
                return may;
            }
        }
    }
    return !*marker.text;
}

static bool delimit_atom(Parser *parser, Piece *piece, Follow *follow) {
    const Grammar *grammar = parser->maker.grammar;
    Letters later = piece_letters(grammar, piece, false);
    int clash = letters_common(&later, &follow->direct);
    piece->size = clash == NONE ? 0 : fixed_size(grammar, piece->variable);
    if (clash != NONE && !piece->size) {
        const Variable *variable = &grammar->variables[piece->variable];
        error_at(parser->error, piece->place,
                 "the end of `%s` is ambiguous: `%c` could be part of it or of what follows",
                 variable->name, clash);
        return error_remedy(
            parser->error,
            variable->kind == VARIABLE_STRING
                ? "give it one length, or end it with a character that it cannot hold"
                : "give it a `width` that all its values fit, or put text after it");
    }
    Letters stops = follow->direct;
    stops.has[' '] = false;
    if (letters_common(&stops, &stops) != NONE) {
        Letters *kept = ARENA_NEW(parser->maker.arena, Letters, 1);
        *kept = stops;
        piece->stops = kept;
    }
    *follow = (Follow){.next = piece_letters(grammar, piece, true)};
    follow->direct.has[' '] = true;
    return true;
}

// Adds the characters that may start the pieces. Returns whether they may print nothing.
static bool add_first_letters(const Grammar *grammar, Pieces pieces, Letters *letters) {
    for (const Piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        if (piece->kind == PIECE_VALUE || piece->kind == PIECE_TEXT) {
            Letters first = piece_letters(grammar, piece, true);
            letters_add(letters, &first);
            return false;
        }
        if (piece->kind == PIECE_LIST && !add_first_letters(grammar, piece->tuple, letters) &&
            count_range(grammar, piece->scope).low > 0) {
            return false;
        }
    }
    return true;
}

// How many words the pieces make, or NONE if that varies.
static int fixed_words(const Grammar *grammar, Pieces pieces) {
    int count = 0;
    for (const Piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        const Variable *variable =
            piece->kind == PIECE_VALUE ? &grammar->variables[piece->variable] : NULL;
        if (piece->kind == PIECE_LIST || (piece->glued && count == 0) ||
            (piece->text && strchr(piece->text, ' ')) ||
            (variable && variable->kind == VARIABLE_STRING &&
             (variable->has_spaces || variable->stated.low <= 0))) {
            return NONE;
        }
        count += piece->kind != PIECE_HIDDEN && !piece->glued;
    }
    return count;
}

// Keeps the numbers of an array from the one that ends it, as in `a[k] 0`.
static bool exclude_marker(Parser *parser, const Piece *list, const char *marker) {
    const Grammar *grammar = parser->maker.grammar;
    int64_t number = 0;
    const char *end = marker + strlen(marker);
    if (list->tuple.count != 1 || !is_plain_number(grammar, list->tuple.items) ||
        number_scan_plain(marker, end, &number) != end) {
        return false;
    }
    const Variable *variable = &grammar->variables[list->tuple.items->variable];
    parser->origin =
        (Fact){.text = arena_format(parser->maker.arena, "%s != %s", variable->name, marker),
               .place = list->place};
    parser_imply(parser, variable->expr, UNEQUAL, expr_number(parser->maker, number));
    return true;
}

static bool ends_in_space(Pieces pieces) {
    const Piece *last = &pieces.items[pieces.count - 1];
    if (last->kind == PIECE_LIST) {
        return ends_in_space(last->tuple);
    }
    return last->kind == PIECE_TEXT && last->text[strlen(last->text) - 1] == ' ';
}

// Whether the characters right after a tuple show if another follows.
static bool separator_tells(const Piece *list, const Letters *first, const Follow *follow) {
    if (ends_in_space(list->tuple)) {
        return false;
    }
    if (*list->text) {
        return *list->text != ' ' && !follow->direct.has[(unsigned char)*list->text];
    }
    return !first->has[' '] && (list->marker.text || follow->direct.has[' ']) &&
           letters_common(first, &follow->direct) == NONE;
}

// Decides what ends a list whose count is hidden: its separator, the end of the line, a marker, or
// the number of words on the line. `rest` is what follows it in its line or tuple.
static bool end_list(Parser *parser, Piece *list, Pieces rest, const Follow *follow) {
    const Grammar *grammar = parser->maker.grammar;
    const Scope *scope = &grammar->scopes[list->scope];
    Letters first = {0};
    bool is_solid = !add_first_letters(grammar, list->tuple, &first);
    bool ends_line = letters_common(&follow->next, &follow->next) == NONE;
    const Piece *text = rest.count && rest.items->kind == PIECE_TEXT ? rest.items : NULL;
    Marker marker = {text ? text->text : NULL, .is_glued = text && text->stops};
    bool is_marked = text && !pieces_may_start(grammar, list->tuple, marker);
    list->marker = is_marked ? marker : (Marker){0};
    bool shows_end =
        list->text ? separator_tells(list, &first, follow) && (is_marked || !list->may_be_empty)
                   : is_marked;
    if (is_solid && (ends_line || shows_end)) {
        return true;
    }
    bool is_spaced = is_solid && !list->text && !(text && text->glued);
    bool text_goes_on = rest.count > 1 && rest.items[1].kind == PIECE_TEXT;
    if (is_spaced && text && !text->stops && !text_goes_on &&
        exclude_marker(parser, list, text->text)) {
        list->marker = marker;
        return true;
    }
    int tuple_words = fixed_words(grammar, list->tuple);
    int later_words = fixed_words(grammar, rest);
    if (is_spaced && !list->glued && !grammar->scopes[scope->parent].is_array && tuple_words > 0 &&
        later_words > 0) {
        list->tuple_words = (size_t)tuple_words;
        list->later_words = (size_t)later_words;
        return true;
    }
    error_at(parser->error, list->place,
             "the end of this list is ambiguous, as its count `%s` is hidden",
             grammar->variables[list->measured].name);
    return error_remedy(
        parser->error,
        "end the line after it, or follow it with text that its values cannot look like");
}

static bool delimit_pieces(Parser *parser, Pieces pieces, Follow *follow);

static bool delimit_list(Parser *parser, Piece *list, Pieces rest, Follow *follow) {
    const Grammar *grammar = parser->maker.grammar;
    Follow inner = *follow;
    Letters first = {0};
    list->may_be_empty = count_range(grammar, list->scope).low <= 0;
    add_first_letters(grammar, list->tuple, &first);
    letters_add(&inner.next, &first);
    if (list->text && !*list->text) {
        letters_add(&inner.direct, &first);
    } else {
        inner.direct.has[list->text ? (unsigned char)*list->text : ' '] = true;
    }
    if (!delimit_pieces(parser, list->tuple, &inner) ||
        (list->measured != NONE && !end_list(parser, list, rest, follow))) {
        return false;
    }
    if (!list->may_be_empty) {
        *follow = (Follow){0};
    }
    letters_add(&follow->next, &first);
    follow->direct.has[' '] = true;
    return true;
}

// Goes from right to left. `follow` starts as what follows the pieces, and ends as what follows the
// piece before them.
static bool delimit_pieces(Parser *parser, Pieces pieces, Follow *follow) {
    for (size_t i = pieces.count; i-- > 0;) {
        Piece *piece = &pieces.items[i];
        Pieces rest = {piece + 1, pieces.count - i - 1};
        if (piece->kind == PIECE_HIDDEN) {
            continue;
        }
        if (piece->kind == PIECE_LIST ? !delimit_list(parser, piece, rest, follow)
                                      : !delimit_atom(parser, piece, follow)) {
            return false;
        }
        if (piece->glued) {
            follow->direct = follow->next;
        }
    }
    return true;
}

// A tag with a value glued to it must not start another tag.
static bool check_tags(Parser *parser, const Step *line) {
    for (size_t i = 0; line->tag != NONE && i < line->branch_count; i++) {
        const Piece *tag = line->branches[i].pieces.items;
        for (size_t k = 0; tag->stops && k < line->branch_count; k++) {
            const char *other = line->branches[k].pieces.items->text;
            if (k != i && slice_starts_with(slice_of(other), tag->text)) {
                error_at(parser->error, tag->place,
                         "the tag `%s` is ambiguous, since it starts `%s` and no space follows it",
                         tag->text, other);
                return error_remedy(
                    parser->error,
                    "put a space after it, or make the text that follows part of the tag");
            }
        }
    }
    return true;
}

bool delimit_lines(Parser *parser, Step *step) {
    for (size_t i = 0; i < step->step_count; i++) {
        if (!delimit_lines(parser, &step->steps[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < step->branch_count; i++) {
        if (!delimit_pieces(parser, step->branches[i].pieces, &(Follow){0})) {
            return false;
        }
    }
    return check_tags(parser, step);
}

// Notes a fact such as `len(s) = w`, with the string on the side given.
static Set note_length(Grammar *grammar, const Expr *length, const Expr *count) {
    if (length->kind != EXPR_VARIABLE || count->kind != EXPR_VARIABLE ||
        !set_has(grammar->strings, length->variable) ||
        !set_has(grammar->hidden, count->variable) || length->variable < count->variable ||
        !scope_encloses(grammar, count->scope, length->scope)) {
        return 0;
    }
    grammar->variables[length->variable].reveals |= count->variables;
    return count->variables;
}

bool find_hidden_lengths(Grammar *grammar, Error *error) {
    Set lost = grammar->hidden;
    for (int scope = 1; scope < grammar->scope_count; scope++) {
        lost &= ~grammar->scopes[scope].count->direct;
    }
    for (size_t i = 0; i < grammar->facts.list.count; i++) {
        const Fact *fact = grammar->facts.list.items[i];
        if (fact->relation == EQUAL) {
            lost &= ~(note_length(grammar, fact->left, fact->right) |
                      note_length(grammar, fact->right, fact->left));
        }
    }
    if (!lost) {
        return true;
    }
    const Variable *variable = &grammar->variables[set_first(lost)];
    error_at(error, variable->place, "`%s` is hidden, but nothing in a test gives it away",
             variable->name);
    return error_remedy(error,
                        "use it as a count, like a[%s] or `repeat %s:`, or state len(s) = %s",
                        variable->name, variable->name, variable->name);
}

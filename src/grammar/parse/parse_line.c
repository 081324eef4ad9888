// One line of `input`: its alternatives, values, fixed text, arrays and tuples.
#include "grammar/parse/layout.h"

#include <string.h>

// The line being parsed.
typedef struct {
    Step *step;
    int scope;      // of the line, or of the tuple being parsed
    Pieces *pieces; // of the present alternative, or of that tuple
    Guard guard;    // of the present alternative
    Set in_branch;
    int last;   // the variable printed last so far, or NONE
    bool glued; // a `~` waits for its right side
} Line;

static bool parse_pieces(Layout *layout, Line *line);

static bool at_branch_end(const Parser *parser) {
    const Token *token = parser->token;
    return token->kind == TOKEN_END || token_is(token, "|") ||
           (token_is(token, ";") && token[1].kind == TOKEN_END);
}

static Piece *add_piece(Layout *layout, Line *line, const Token *at, PieceKind kind) {
    Parser *parser = layout->parser;
    Piece *piece = ARENA_PUSH(parser->maker.arena, line->pieces->items, line->pieces->count);
    *piece = (Piece){kind, .place = parser_place(parser, at), .variable = NONE, .measured = NONE};
    if (kind == PIECE_HIDDEN) {
        return piece;
    }
    piece->glued = line->glued;
    if (line->last != NONE) {
        layout->grammar->variables[line->last].ends_line = false;
        layout->grammar->variables[line->last].is_glued |= line->glued;
    }
    line->last = NONE;
    line->glued = false;
    return piece;
}

static Piece *add_variable(Layout *layout, Line *line, const Token *at, PieceKind kind,
                           int variable) {
    Branch *branch = &line->step->branches[line->step->branch_count - 1];
    Piece *piece = add_piece(layout, line, at, kind);
    piece->variable = variable;
    *ARENA_PUSH(layout->parser->maker.arena, branch->fields, branch->count) = variable;
    line->step->variables |= SET_OF(variable);
    line->in_branch |= SET_OF(variable);
    line->last = kind == PIECE_HIDDEN ? line->last : variable;
    return piece;
}

// The variable of that name if only earlier alternatives of this line have it, else NONE.
static int find_shareable(const Layout *layout, const Line *line, const Token *name) {
    int index = name->kind == TOKEN_NAME ? grammar_find(layout->grammar, name->text) : NONE;
    return index != NONE && set_has(line->step->variables & ~line->in_branch, index) ? index : NONE;
}

// Declares a variable, or lets this alternative use that of an earlier one in the same scope.
static bool add_name(Layout *layout, Line *line, const Token *name) {
    int index = find_shareable(layout, line, name);
    if (index != NONE && layout->grammar->variables[index].scope == line->scope) {
        layout->grammar->variables[index].guard.branches |= line->guard.branches;
        layout->grammar->variables[index].expr =
            expr_new(layout->parser->maker, (Expr){EXPR_VARIABLE, .variable = index});
    } else {
        index = layout_declare(layout, name, line->scope, line->guard, false);
    }
    if (index != NONE) {
        add_variable(layout, line, name, layout_hides(layout, name) ? PIECE_HIDDEN : PIECE_VALUE,
                     index);
    }
    return index != NONE;
}

// The token after the bracket that closes `open`, or the end.
static const Token *after_brackets(const Token *open) {
    int depth = 0;
    do {
        depth += token_is(open, "(") || token_is(open, "[");
        depth -= token_is(open, ")") || token_is(open, "]");
    } while ((++open)->kind != TOKEN_END && depth > 0);
    return open;
}

// `[n]`, `[2..n]` or `[n, ","]`. A hidden count that is new here belongs to this line or tuple.
static bool parse_brackets(Layout *layout, Line *line, Scope *array, const char **separator) {
    Parser *parser = layout->parser;
    const Token *end = after_brackets(parser->token);
    for (const Token *name = ++parser->token; name < end; name++) {
        bool is_new =
            layout_hides(layout, name) && (grammar_find(layout->grammar, name->text) == NONE ||
                                           find_shareable(layout, line, name) != NONE);
        if (is_new && !add_name(layout, line, name)) {
            return false;
        }
    }
    if (!parse_extent(layout, array)) {
        return false;
    }
    if (token_is(parser->token, ",") && parser->token[1].kind == TOKEN_STRING) {
        *separator = strcmp(parser->token[1].text, " ") == 0 ? NULL : parser->token[1].text;
        parser->token += 2;
    }
    if (!parser_expect(parser, "]", "write an array like a[n] or p[2..n]")) {
        return false;
    }
    return !token_is(parser->token, "[") ||
           parser_fail(parser, parser->token, "write a matrix like `repeat n: a[m]`",
                       "an array has one index");
}

// The scope of a list: that of an earlier alternative if it has this list, or else a new one.
static int list_scope(Layout *layout, const Line *line, const Token *first, Scope array) {
    int shared = find_shareable(layout, line, first + token_is(first, "("));
    if (shared != NONE) {
        int index = layout->grammar->variables[shared].scope;
        Scope *scope = &layout->grammar->scopes[index];
        if (scope->is_array && scope->parent == array.parent &&
            scope->count->key == array.count->key && scope->first == array.first) {
            scope->guard.branches |= line->guard.branches;
            return index;
        }
    }
    return layout_add_scope(layout, first, array);
}

static bool parse_tuple(Layout *layout, Line *line) {
    Parser *parser = layout->parser;
    const Token *open = parser->token++;
    Set before = line->in_branch;
    if (!parse_pieces(layout, line) ||
        !parser_expect(parser, ")", "write a list of tuples like (x y)[n]")) {
        return false;
    }
    FOR_EACH(variable, line->in_branch & ~before) {
        layout->grammar->variables[variable].tuple |= line->in_branch & ~before;
    }
    return line->in_branch & ~before & ~layout->grammar->hidden ||
           parser_fail(parser, open, "write a list of tuples like (x y)[n]",
                       "this tuple has no variable");
}

// `a[n]` or `(x y)[n]`. The brackets are parsed first, since they give the variables their scope.
static bool parse_list(Layout *layout, Line *line, const Token *brackets) {
    Parser *parser = layout->parser;
    const Token *first = parser->token;
    Scope array = {.parent = line->scope, .guard = line->guard, .is_array = true};
    const char *separator = NULL;
    parser->token = brackets;
    if (layout_hides(layout, first)) {
        return parser_fail(parser, first, "only counts can be in `hidden`",
                           "`%s` is hidden, but is an array", first->text);
    }
    if (!parse_brackets(layout, line, &array, &separator)) {
        return false;
    }
    Piece *list = add_piece(layout, line, first, PIECE_LIST);
    list->text = separator;
    if (!layout_measure(layout, brackets + 1, &array, &list->measured)) {
        return false;
    }
    list->scope = list_scope(layout, line, first, array);
    const Token *after = parser->token;
    Set found = layout->found;
    Pieces *outer = line->pieces;
    line->scope = list->scope;
    line->pieces = &list->tuple;
    parser->token = first;
    if (list->scope == NONE ||
        !(token_is(first, "(") ? parse_tuple(layout, line) : add_name(layout, line, first))) {
        return false;
    }
    Set missing = layout->grammar->scopes[list->scope].variables & ~line->in_branch;
    if (line->guard.branches && missing) {
        return parser_fail(parser, first, "give this tuple names of its own",
                           "alternatives share a tuple as a whole, but this one lacks `%s`",
                           layout->grammar->variables[set_first(missing)].name);
    }
    if (separator && line->last != NONE) {
        layout->grammar->variables[line->last].is_glued = true;
    }
    line->scope = array.parent;
    line->pieces = outer;
    layout->found = found | (array.count->variables & layout->grammar->hidden);
    parser->token = after;
    return true;
}

// Text in quotes, or a number as it is written.
static void parse_text(Layout *layout, Line *line) {
    Parser *parser = layout->parser;
    const Token *first = parser->token;
    parser->token += token_is(first, "-") ? 2 : 1;
    const char *text = first->kind == TOKEN_STRING ? first->text
                       : token_is(first, "-")
                           ? arena_format(parser->maker.arena, "-%s", first[1].text)
                           : first->text;
    if (*text) {
        add_piece(layout, line, first, PIECE_TEXT)->text = text;
    }
}

static bool parse_piece(Layout *layout, Line *line) {
    Parser *parser = layout->parser;
    const Token *first = parser->token;
    if (first->kind == TOKEN_NUMBER && first[1].kind == TOKEN_NAME &&
        first[1].start == first->end) {
        return parser_fail(parser, first,
                           "start a name with a letter, and put fixed text in quotes",
                           "`%s%s` is neither a name nor a number", first->text, first[1].text);
    }
    if (first->kind == TOKEN_STRING || first[token_is(first, "-")].kind == TOKEN_NUMBER) {
        parse_text(layout, line);
        return true;
    }
    if (token_is(first, "(")) {
        const Token *brackets = after_brackets(first);
        return token_is(brackets, "[")
                   ? parse_list(layout, line, brackets)
                   : parser_fail(parser, first, "write a list of tuples like (x y)[n]",
                                 "this tuple has no count");
    }
    if (first->kind != TOKEN_NAME) {
        return parser_unexpected(
            parser, "a name",
            "a line lists names, arrays and quoted text between spaces, like `n a[n] \"->\" b`");
    }
    if (token_is(first + 1, "[")) {
        return parse_list(layout, line, first + 1);
    }
    return add_name(layout, line, parser->token++);
}

// Takes pieces up to the end of the alternative or of the tuple.
static bool parse_pieces(Layout *layout, Line *line) {
    Parser *parser = layout->parser;
    bool in_tuple = layout->grammar->scopes[line->scope].is_array;
    while (!at_branch_end(parser) && !(in_tuple && token_is(parser->token, ")"))) {
        line->glued |= line->pieces->count && parser_accept(parser, "~");
        if (!parse_piece(layout, line)) {
            return false;
        }
    }
    line->glued = false;
    return true;
}

static bool is_word(const char *text) {
    for (const char *at = text; *at; at++) {
        if ((unsigned char)*at <= ' ') {
            return false;
        }
    }
    return true;
}

// Takes the value after `op=`. If any of a tag's values is a word, all are kept as words, and each
// is stored as its index.
static bool parse_tag_value(Parser *parser, Variable *tag, const char **written) {
    const Token *first = parser->token;
    bool negative = parser_accept(parser, "-");
    const Token *token = parser->token;
    bool is_number =
        token->kind == TOKEN_NUMBER && !token->decimals && wide_is_narrow(token->value);
    bool is_text = token->kind == TOKEN_STRING || token->kind == TOKEN_NAME;
    if (!is_number && (negative || !is_text || !is_word(token->text))) {
        return parser_unexpected(parser, "a whole number or a word", "write op=1 or op=\"ADD\"");
    }
    parser->token++;
    size_t count = tag->tag_count++;
    written[count] = is_number ? parser_text(parser, first) : token->text;
    tag->tags[count] = (int64_t)(negative ? -token->value : token->value);
    tag->words = is_number ? tag->words : written;
    for (size_t i = 0; i <= count; i++) {
        tag->tags[i] = tag->words ? (int64_t)i : tag->tags[i];
    }
    for (size_t i = 0; i < count; i++) {
        if (strcmp(written[i], written[count]) == 0 || tag->tags[i] == tag->tags[count]) {
            return parser_fail(parser, first, "give each alternative a tag of its own",
                               "two alternatives have the tag `%s`", written[count]);
        }
    }
    return true;
}

static bool parse_tag(Layout *layout, Line *line, const char **written) {
    Parser *parser = layout->parser;
    Step *step = line->step;
    const Token *name = parser->token;
    bool is_first = step->branch_count <= 1;
    if (name->kind != TOKEN_NAME || !token_is(name + 1, "=") ||
        (!is_first &&
         (step->tag == NONE || grammar_find(layout->grammar, name->text) != step->tag))) {
        return parser_fail(parser, name, "write it like `op=1 p x | op=2 l r`",
                           "each alternative must start with a value for the same tag");
    }
    if (step->branch_count > BRANCH_LIMIT) {
        return parser_fail(parser, name, "describe the rest with a `validator:` program",
                           "there are more than %d alternatives", BRANCH_LIMIT);
    }
    if (is_first) {
        step->tag = layout_declare(layout, name, line->scope, (Guard){0}, true);
        if (step->tag == NONE) {
            return false;
        }
        layout->grammar->variables[step->tag].tags =
            ARENA_NEW(parser->maker.arena, int64_t, BRANCH_LIMIT);
    }
    parser->token += 2;
    line->guard = (Guard){step->tag, is_first ? 1 : 1U << (step->branch_count - 1)};
    Variable *tag = &layout->grammar->variables[step->tag];
    if (!parse_tag_value(parser, tag, written)) {
        return false;
    }
    Piece *piece = add_variable(layout, line, name, PIECE_VALUE, step->tag);
    piece->text = written[step->branch_count - 1];
    if (!*piece->text && !at_branch_end(parser)) {
        return parser_unexpected(parser, "the end of the alternative",
                                 "an empty tag stands for an empty line");
    }
    return true;
}

static void start_branch(Layout *layout, Line *line) {
    Step *step = line->step;
    line->pieces =
        &ARENA_PUSH(layout->parser->maker.arena, step->branches, step->branch_count)->pieces;
    line->in_branch = 0;
    line->last = NONE;
}

static bool is_silent(const Step *line) {
    Pieces pieces = line->branches[0].pieces;
    for (size_t i = 0; i < pieces.count; i++) {
        if (pieces.items[i].kind != PIECE_HIDDEN) {
            return false;
        }
    }
    return pieces.count > 0;
}

bool parse_line(Layout *layout, Step *step, int scope) {
    Parser *parser = layout->parser;
    Line line = {.step = step, .scope = scope};
    const char **written = ARENA_NEW(parser->maker.arena, const char *, BRANCH_LIMIT);
    Set found = layout->found;
    Set always_found = ~(Set)0;
    do {
        start_branch(layout, &line);
        layout->found = found;
        bool tagged = step->branch_count > 1 ||
                      (parser->token->kind == TOKEN_NAME && token_is(parser->token + 1, "="));
        if ((tagged && !parse_tag(layout, &line, written)) || !parse_pieces(layout, &line)) {
            return false;
        }
        always_found &= layout->found;
    } while (parser_accept(parser, "|"));
    layout->found = always_found;
    step->is_silent = is_silent(step);
    // A tag that is a number is printed plainly, however it was written.
    const Variable *tag = step->tag == NONE ? NULL : &layout->grammar->variables[step->tag];
    for (size_t i = 0; tag && !tag->words && i < step->branch_count; i++) {
        step->branches[i].pieces.items[0].text =
            arena_format(parser->maker.arena, "%lld", (long long)tag->tags[i]);
    }
    return true;
}

bool layout_add_silent_line(Layout *layout, Step *block, const Token *name) {
    Line line = {.step = layout_add_step(layout, block), .scope = block->scope};
    line.step->is_silent = true;
    start_branch(layout, &line);
    return add_name(layout, &line, name);
}

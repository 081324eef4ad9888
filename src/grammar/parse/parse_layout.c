#include "grammar/parse/parser.h"

#include <string.h>

typedef struct {
    Parser *parser;
    Grammar *grammar;
    Types types;
} Layout;

// The line being parsed.
typedef struct {
    Step *step;
    int scope;
    Guard guard; // of the present alternative
    Set in_branch;
} Line;

static bool parse_item(Layout *layout, Step *block, const Item *item);

static bool is_reserved(const Token *name) {
    return token_is(name, "i") || token_is(name, "in") || token_is(name, "repeat");
}

static void apply_type(const Layout *layout, Variable *variable) {
    for (size_t i = 0; i < layout->types.count; i++) {
        const Type *type = &layout->types.items[i];
        if (strcmp(type->name, variable->name) != 0) {
            continue;
        }
        variable->is_big |= type->is_big;
        if (type->is_string) {
            variable->kind = VARIABLE_STRING;
        } else if (!variable->decimals) {
            variable->decimals = type->decimals;
            variable->all_decimals = type->all_decimals;
        }
    }
    variable->decimals = variable->kind == VARIABLE_STRING ? 0 : variable->decimals;
}

static int declare(Layout *layout, const Token *name, int scope, Guard guard, bool is_tag) {
    Parser *parser = layout->parser;
    Grammar *grammar = layout->grammar;
    if (is_reserved(name) || grammar_find(grammar, name->text) != NONE) {
        parser_fail(parser, name, "choose another name", "`%s` is %s", name->text,
                    is_reserved(name) ? "a reserved word" : "declared twice");
        return NONE;
    }
    if (grammar->variable_count == VARIABLE_LIMIT) {
        parser_fail(parser, name, "use an array or a `repeat` for values of one kind",
                    "there are more than %d variables", VARIABLE_LIMIT);
        return NONE;
    }
    int index = grammar->variable_count++;
    Variable *variable = &grammar->variables[index];
    *variable = (Variable){name->text, parser_place(parser, name),      VARIABLE_TAG,     scope,
                           guard,      grammar->scopes[scope].is_array, .ends_line = true};
    if (!is_tag) {
        variable->kind = VARIABLE_NUMBER;
        apply_type(layout, variable);
    }
    variable->expr = expr_new(parser->maker, (Expr){EXPR_VARIABLE, .variable = index});
    grammar->scopes[scope].variables |= SET_OF(index);
    grammar->tags |= is_tag ? SET_OF(index) : 0;
    grammar->strings |= variable->kind == VARIABLE_STRING ? SET_OF(index) : 0;
    return index;
}

static const Expr *parse_count(Layout *layout, int scope, Guard guard) {
    Parser *parser = layout->parser;
    const Token *first = parser->token;
    const Expr *count = parse_expr(parser);
    count = count ? bind_expr(parser, first, count, scope) : NULL;
    if (!count) {
        return NULL;
    }
    Guard both;
    bool exists =
        !count->guard.branches || (guard.branches && guard_meet(count->guard, guard, &both));
    if (!scope_encloses(layout->grammar, count->scope, scope) || !exists) {
        parser_fail(parser, first, "a count is a single value from this or an enclosing block",
                    "`%s` has no single value here", parser_text(parser, first));
        return NULL;
    }
    if (count->decimals || !range_has((Range){0, INT64_MAX}, count->value)) {
        parser_fail(parser, first, "use a whole number that is not negative",
                    "`%s` cannot be a count", parser_text(parser, first));
        return NULL;
    }
    return count;
}

static int add_scope(Layout *layout, const Token *at, Scope scope) {
    Grammar *grammar = layout->grammar;
    for (int twin = 1; scope.is_array && !scope.guard.branches && twin < grammar->scope_count;
         twin++) {
        const Scope *other = &grammar->scopes[twin];
        if (other->is_array && other->parent == scope.parent && !other->guard.branches &&
            other->count->key == scope.count->key && other->first == scope.first) {
            return twin;
        }
    }
    scope.depth = grammar->scopes[scope.parent].depth + 1;
    if (grammar->scope_count == SCOPE_LIMIT || scope.depth > DEPTH_LIMIT) {
        parser_fail(layout->parser, at, "describe the rest with a `validator:` program",
                    "there are more than %d arrays and repeats, or more than %d within each other",
                    SCOPE_LIMIT - 1, DEPTH_LIMIT);
        return NONE;
    }
    scope.chain = grammar->scopes[scope.parent].chain | SET_OF(grammar->scope_count);
    scope.place = parser_place(layout->parser, at);
    grammar->scopes[grammar->scope_count] = scope;
    return grammar->scope_count++;
}

// `count` or `first..last`.
static bool parse_extent(Layout *layout, Scope *scope) {
    Parser *parser = layout->parser;
    const Token *start = parser->token;
    scope->first = 1;
    scope->count = parse_count(layout, scope->parent, scope->guard);
    if (scope->count && parser_accept(parser, "..")) {
        if (scope->count->kind != EXPR_NUMBER || scope->count->value > VALUE_LIMIT) {
            return parser_fail(parser, start, "write it like p[2..n]",
                               "the first index must be a small number");
        }
        scope->first = (int64_t)scope->count->value;
        const Expr *last = parse_count(layout, scope->parent, scope->guard);
        scope->count = last ? expr_plus(parser->maker, last, 1 - scope->first) : NULL;
    }
    scope->count_text = parser_text(parser, start);
    return scope->count != NULL;
}

// Lets this alternative use a variable of an earlier one, if it is declared alike.
static bool share(Layout *layout, const Line *line, int index, const Scope *array) {
    Variable *variable = &layout->grammar->variables[index];
    Scope *scope = &layout->grammar->scopes[variable->scope];
    if (!set_has(line->step->variables & ~line->in_branch, index) ||
        variable->is_array != (array != NULL) ||
        (array && (scope->count->key != array->count->key || scope->first != array->first))) {
        return false;
    }
    variable->guard.branches |= line->guard.branches;
    scope->guard = array ? variable->guard : scope->guard;
    variable->expr = expr_new(layout->parser->maker, (Expr){EXPR_VARIABLE, .variable = index});
    return true;
}

static void add_field(Layout *layout, Line *line, int variable) {
    Branch *branch = &line->step->branches[line->step->branch_count - 1];
    if (branch->count) {
        layout->grammar->variables[branch->fields[branch->count - 1]].ends_line = false;
    }
    *ARENA_PUSH(layout->parser->maker.arena, branch->fields, branch->count) = variable;
    line->step->variables |= SET_OF(variable);
    line->in_branch |= SET_OF(variable);
}

static bool parse_field(Layout *layout, Line *line) {
    Parser *parser = layout->parser;
    const Token *name = parser->token;
    if (name->kind != TOKEN_NAME) {
        return parser_unexpected(parser, "a name",
                                 "a line lists names and arrays between spaces, like `n m a[n]`");
    }
    parser->token++;
    Scope array = {.parent = line->scope, .guard = line->guard, .is_array = true};
    bool is_array = parser_accept(parser, "[");
    if (is_array && (!parse_extent(layout, &array) ||
                     !parser_expect(parser, "]", "write an array like a[n] or p[2..n]"))) {
        return false;
    }
    if (is_array && token_is(parser->token, "[")) {
        return parser_fail(parser, parser->token, "write a matrix like `repeat n: a[m]`",
                           "an array has one index");
    }
    int variable = grammar_find(layout->grammar, name->text);
    if (variable == NONE || !share(layout, line, variable, is_array ? &array : NULL)) {
        int scope = is_array ? add_scope(layout, name, array) : line->scope;
        variable = scope == NONE ? NONE : declare(layout, name, scope, line->guard, false);
    }
    if (variable != NONE) {
        add_field(layout, line, variable);
    }
    return variable != NONE;
}

static bool is_word(const char *text) {
    for (const char *at = text; *at; at++) {
        if ((unsigned char)*at <= ' ') {
            return false;
        }
    }
    return text[0] != '\0';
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
    bool is_first = step->branch_count == 1;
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
        step->tag = declare(layout, name, line->scope, (Guard){0}, true);
        if (step->tag == NONE) {
            return false;
        }
        layout->grammar->variables[step->tag].tags =
            ARENA_NEW(parser->maker.arena, int64_t, BRANCH_LIMIT);
    }
    parser->token += 2;
    line->guard = (Guard){step->tag, 1U << (step->branch_count - 1)};
    add_field(layout, line, step->tag);
    return parse_tag_value(parser, &layout->grammar->variables[step->tag], written);
}

static bool parse_line(Layout *layout, Step *step, int scope) {
    Parser *parser = layout->parser;
    Line line = {.step = step, .scope = scope};
    const char **written = ARENA_NEW(parser->maker.arena, const char *, BRANCH_LIMIT);
    do {
        (void)ARENA_PUSH(parser->maker.arena, step->branches, step->branch_count);
        line.in_branch = 0;
        bool tagged = step->branch_count > 1 ||
                      (parser->token->kind == TOKEN_NAME && token_is(parser->token + 1, "="));
        bool parsed = tagged ? parse_tag(layout, &line, written) : parse_field(layout, &line);
        if (!parsed) {
            return false;
        }
        while (parser->token->kind != TOKEN_END && !token_is(parser->token, "|")) {
            bool last = token_is(parser->token, ";") && parser->token[1].kind == TOKEN_END;
            parser->token += last;
            if (!last && !parse_field(layout, &line)) {
                return false;
            }
        }
    } while (parser_accept(parser, "|"));
    return true;
}

// What remains of an item: a line, or a `repeat` whose body follows a colon or is the children.
static bool parse_step(Layout *layout, Step *block, const Item *item) {
    Parser *parser = layout->parser;
    const Token *first = parser->token;
    Step *step = ARENA_PUSH(parser->maker.arena, block->steps, block->step_count);
    step->scope = NONE;
    step->tag = NONE;
    if (!parser_accept(parser, "repeat")) {
        if (item->child_count) {
            return parser_fail(parser, first, "write it like `repeat n: u v`",
                               "only `repeat` is followed by a colon");
        }
        return parse_line(layout, step, block->scope);
    }
    Scope scope = {.parent = block->scope};
    if (!parse_extent(layout, &scope)) {
        return false;
    }
    step->scope = add_scope(layout, first, scope);
    if (step->scope == NONE) {
        return false;
    }
    bool colon = parser_accept(parser, ":");
    if (colon && parser->token->kind != TOKEN_END) {
        return parse_step(layout, step, item);
    }
    if (parser->token->kind != TOKEN_END || !item->child_count) {
        return parser_unexpected(parser, colon ? "what repeats" : "`:` and what repeats",
                                 "write it like `repeat n: u v`, or indent a list below it");
    }
    for (size_t i = 0; i < item->child_count; i++) {
        if (!parse_item(layout, step, &item->children[i])) {
            return false;
        }
    }
    return true;
}

static bool parse_item(Layout *layout, Step *block, const Item *item) {
    return parser_start(layout->parser, item->line) && parse_step(layout, block, item);
}

bool parse_layout(Parser *parser, Grammar *grammar, Types types, const Item *items, size_t count) {
    Arena *arena = parser->maker.arena;
    Layout layout = {parser, grammar, types};
    grammar->variables = ARENA_NEW(arena, Variable, VARIABLE_LIMIT);
    grammar->scopes = ARENA_NEW(arena, Scope, SCOPE_LIMIT);
    grammar->scopes[grammar->scope_count++] =
        (Scope){NONE, 0, SET_OF(ROOT), expr_number(parser->maker, 1), "1", .first = 1};
    grammar->body = (Step){.scope = ROOT, .tag = NONE};
    for (size_t i = 0; i < count; i++) {
        if (!parse_item(&layout, &grammar->body, &items[i])) {
            return false;
        }
    }
    return true;
}

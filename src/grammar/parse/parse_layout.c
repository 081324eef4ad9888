// The variables, the scopes and the blocks of `input`.
#include "grammar/parse/layout.h"

#include <string.h>

static bool parse_item(Layout *layout, Step *block, const Item *item);
static bool parse_body(Layout *layout, Step *step, const Item *item);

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
        } else if (type->width) {
            variable->width = type->width;
        } else if (!variable->decimals) {
            variable->decimals = type->decimals;
            variable->all_decimals = type->all_decimals;
        }
    }
    variable->is_big &= !variable->decimals && variable->kind != VARIABLE_STRING;
    variable->kind = variable->is_big ? VARIABLE_STRING : variable->kind;
    variable->decimals = variable->kind == VARIABLE_STRING ? 0 : variable->decimals;
}

int layout_declare(Layout *layout, const Token *name, int scope, Guard guard, bool is_tag) {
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
    if (layout_hides(layout, name)) {
        if (variable->kind != VARIABLE_NUMBER || variable->decimals) {
            parser_fail(parser, name, "only counts can be in `hidden`",
                        "`%s` is hidden, but is not a whole number", name->text);
            return NONE;
        }
        grammar->hidden |= SET_OF(index);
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
        parser_fail(parser, first,
                    count->variables & layout->grammar->hidden
                        ? "to share a hidden count, name it in an item of its own before its uses"
                        : "a count is a single value from this or an enclosing block",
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

int layout_add_scope(Layout *layout, const Token *at, Scope scope) {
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
bool parse_extent(Layout *layout, Scope *scope) {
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

Step *layout_add_step(Layout *layout, Step *block) {
    Step *step = ARENA_PUSH(layout->parser->maker.arena, block->steps, block->step_count);
    *step = (Step){.scope = NONE, .tag = NONE, .measured = NONE};
    return step;
}

// What remains of an item: a line, or a `repeat` whose body follows a colon or is the children.
static bool parse_step(Layout *layout, Step *block, const Item *item) {
    Parser *parser = layout->parser;
    const Token *first = parser->token;
    if (!parser_accept(parser, "repeat")) {
        if (item->child_count) {
            return parser_fail(parser, first, "write it like `repeat n: u v`",
                               "only `repeat` is followed by a colon");
        }
        return parse_line(layout, layout_add_step(layout, block), block->scope);
    }
    for (const Token *name = parser->token; name->kind != TOKEN_END && !token_is(name, ":");
         name++) {
        if (layout_hides(layout, name) && grammar_find(layout->grammar, name->text) == NONE &&
            !layout_add_silent_line(layout, block, name)) {
            return false;
        }
    }
    Step *step = layout_add_step(layout, block);
    Scope scope = {.parent = block->scope};
    if (!parse_extent(layout, &scope) ||
        !layout_measure(layout, first + 1, &scope, &step->measured)) {
        return false;
    }
    step->scope = layout_add_scope(layout, first, scope);
    Set found = layout->found;
    if (step->scope == NONE || !parse_body(layout, step, item)) {
        return false;
    }
    // What the body finds stays unknown if it has no pass.
    layout->found = found | (scope.count->variables & layout->grammar->hidden);
    return true;
}

// What follows the count of a `repeat`.
static bool parse_body(Layout *layout, Step *step, const Item *item) {
    Parser *parser = layout->parser;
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

bool parse_layout(Parser *parser, Grammar *grammar, Types types, const Item *items, size_t count,
                  Hidden hidden) {
    Arena *arena = parser->maker.arena;
    Layout layout = {parser, grammar, types, .hidden = NULL};
    grammar->variables = ARENA_NEW(arena, Variable, VARIABLE_LIMIT);
    grammar->scopes = ARENA_NEW(arena, Scope, SCOPE_LIMIT);
    grammar->scopes[grammar->scope_count++] =
        (Scope){NONE, 0, SET_OF(ROOT), expr_number(parser->maker, 1), "1", .first = 1};
    grammar->body = (Step){.scope = ROOT, .tag = NONE, .measured = NONE};
    if (!parse_hidden(&layout, hidden, items, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!parse_item(&layout, &grammar->body, &items[i])) {
            return false;
        }
    }
    return true;
}

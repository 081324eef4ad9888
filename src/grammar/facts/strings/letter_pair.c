// Two characters compared: `s[i] != s[i-1]`, `s[i] = s[n+1-i]`, `s[i] <= t[i]`, `s[1] = s[n]`.
// Here `i` runs over the characters, and a position outside its string says nothing.
#include "grammar/facts/strings/shared.h"
#include "grammar/model/automaton.h"
#include "grammar/solve/solver.h"

#include <string.h>

enum { MOST_WINDOWS = 1000, WIDEST_WINDOW = 8 };

// The fact's details. Its subjects are the two strings, which may be the same one.
typedef struct {
    int orders;   // the orders that the left character may have to the right one
    int distance; // how far the left one is after the right one, if that is fixed and short
} Comparison;

enum { BELOW = 1, SAME = 2, ABOVE = 4 };

static const Comparison *comparison_of(const Fact *fact) {
    return (const Comparison *)(const void *)fact->details.data;
}

static bool is_allowed(int orders, char left, char right) {
    return orders & (left == right ? SAME : (uint8_t)left < (uint8_t)right ? BELOW : ABOVE);
}

static bool uses_i(const Expr *expr) {
    return expr && !expr_is_aggregate(expr) &&
           (expr->kind == EXPR_POSITION || uses_i(expr->left) || uses_i(expr->right));
}

static Wide evaluate(Cursor *cursor, const Expr *expr, size_t i) {
    if (expr->kind == EXPR_POSITION) {
        return (Wide)i;
    }
    if (expr_form(expr) != FORM_OPERATION) {
        return cursor_evaluate(cursor, expr);
    }
    return expr_apply(expr->kind, evaluate(cursor, expr->left, i),
                      expr->right ? evaluate(cursor, expr->right, i) : 0);
}

// The pairs of characters that the fact compares at the cursor, one after another.
typedef struct {
    Cursor *cursor;
    const Fact *fact;
    Slice texts[2];
    size_t i;
    size_t last;
    size_t at[2]; // offsets
} Pairs;

static Pairs pairs_new(Cursor *cursor, const Fact *fact) {
    Pairs pairs = {cursor,
                   fact,
                   {cursor_text(cursor, fact->subjects[0]), cursor_text(cursor, fact->subjects[1])},
                   .last = 1};
    if (uses_i(fact->left) || uses_i(fact->right)) {
        pairs.last = MAX(pairs.texts[0].size, pairs.texts[1].size);
    }
    return pairs;
}

// Moves to the next pair that breaks the fact. False if there is none.
static bool next_broken(Pairs *pairs) {
    const Fact *fact = pairs->fact;
    while (pairs->i++ < pairs->last) {
        Wide left = evaluate(pairs->cursor, fact->left, pairs->i) - 1;
        Wide right = evaluate(pairs->cursor, fact->right, pairs->i) - 1;
        if (left >= 0 && left < (Wide)pairs->texts[0].size && right >= 0 &&
            right < (Wide)pairs->texts[1].size &&
            !is_allowed(comparison_of(fact)->orders, pairs->texts[0].data[left],
                        pairs->texts[1].data[right])) {
            pairs->at[0] = (size_t)left;
            pairs->at[1] = (size_t)right;
            return true;
        }
    }
    return false;
}

static bool string_fits(Cursor *cursor, const Fact *fact, Violation *violation) {
    Pairs pairs = pairs_new(cursor, fact);
    if (!next_broken(&pairs)) {
        return true;
    }
    violation->letter =
        fact->subjects[0] == fact->subjects[1] ? MAX(pairs.at[0], pairs.at[1]) : pairs.at[0];
    return false;
}

static bool holds_here(Cursor *cursor, const Fact *fact) {
    return string_fits(cursor, fact, &(Violation){0});
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_string(cursor, fact, violation, string_fits);
}

static void explain(Buffer *out, Cursor *cursor, const Violation *violation) {
    Pairs pairs = pairs_new(cursor, violation->fact);
    next_broken(&pairs);
    for (int side = 0; side < 2; side++) {
        buffer_format(out, "%s`%s[%zu]` is ", side ? " and " : "",
                      cursor->input->grammar->variables[violation->fact->subjects[side]].name,
                      pairs.at[side] + 1);
        explain_character(out, pairs.texts[side].data[pairs.at[side]]);
    }
}

// Rewrites the character in the string that is being made; of two in that string, the later.
static void mend_text(Cursor *cursor, const Fact *fact, Random *random, Shape shape, Slice alphabet,
                      char *text) {
    (void)shape;
    Pairs pairs = pairs_new(cursor, fact);
    while (next_broken(&pairs)) {
        bool right = pairs.texts[1].data == text &&
                     (pairs.texts[0].data != text || pairs.at[1] > pairs.at[0]);
        char other = pairs.texts[!right].data[pairs.at[!right]];
        char fitting[sizeof(Letters)];
        size_t count = 0;
        for (size_t i = 0; i < alphabet.size; i++) {
            char letter = alphabet.data[i];
            fitting[count] = letter;
            count += is_allowed(comparison_of(fact)->orders, right ? other : letter,
                                right ? letter : other);
        }
        if (count && pairs.texts[right].data == text && pairs.at[right] < pairs.texts[right].size) {
            text[pairs.at[right]] = fitting[random_below(random, count)];
        }
    }
}

// Where characters at a distance of d differ, no character fills more than (length + d) / 2 places.
static bool narrow(Solver *solver, const Fact *fact) {
    const Rules *rules = solver->rules;
    int string = fact->subjects[0];
    const Expr *length = rules->grammar->variables[string].expr;
    Wide distance = wide_abs(comparison_of(fact)->distance);
    bool differ = distance && !(comparison_of(fact)->orders & SAME);
    for (int i = 0; differ && i < rules->aggregate_count; i++) {
        const Expr *count = rules->aggregates[i];
        char room[sizeof(Letters)];
        if (count->kind != EXPR_COUNT || count->variable != string || count->over != NONE ||
            letters_select(count->letters, rules->constraints[string].alphabet, room).size != 1) {
            continue;
        }
        Wide least = MIN(MAX(solver_range(solver, count).low, 0), (Wide)INT64_MAX);
        Wide most = wide_add(solver_range(solver, length).high, distance) / 2;
        if (!solver_narrow(solver, length, range_from(2 * least - distance)) ||
            !solver_narrow(solver, count, range_up_to(most))) {
            return false;
        }
    }
    return true;
}

static const FactKind kind = FACT_KIND("letter pair", check, explain, .holds_here = holds_here,
                                       .narrow = narrow, .mend_text = mend_text);

// Characters at a short, fixed distance get an automaton, and so combine with patterns and counts.
// A state is the latest characters, with zeros before the string's start.
typedef struct {
    const Comparison *comparison;
    Letters alphabet;
} Window;

static size_t window_step(void *context, const int32_t *state, size_t size, char letter,
                          int32_t *next) {
    const Window *window = context;
    char earlier = (char)state[0];
    bool left_is_later = window->comparison->distance > 0;
    if (!window->alphabet.has[(uint8_t)letter] ||
        (earlier && !is_allowed(window->comparison->orders, left_is_later ? letter : earlier,
                                left_is_later ? earlier : letter))) {
        return 0;
    }
    memcpy(next, state + 1, (size - 1) * sizeof *next);
    next[size - 1] = (uint8_t)letter;
    return size;
}

static bool window_accepts(void *context, const int32_t *state, size_t size) {
    (void)context;
    (void)state;
    return size > 0;
}

static const Automaton *window_automaton(Parser *parser, int variable,
                                         const Comparison *comparison) {
    Slice alphabet = parser_alphabet(parser, variable);
    size_t width = (size_t)wide_abs(comparison->distance);
    Window window = {comparison, {{0}}};
    static const int32_t start[WIDEST_WINDOW] = {0};
    AutomatonPlan plan = {&window, .start = start, width, width, window_step, window_accepts};
    Wide letters = 0;
    for (int letter = ' '; letter <= '~'; letter++) {
        if (!alphabet.data || memchr(alphabet.data, letter, alphabet.size)) {
            Letters one = {0};
            one.has[letter] = window.alphabet.has[letter] = true;
            letter_classes_split(&plan.classes, &one);
            letters++;
        }
    }
    return width && wide_power(letters, (Wide)width) <= MOST_WINDOWS
               ? automaton_build(parser->maker.arena, &plan)
               : NULL;
}

static const char remedy[] = "write it like s[i] != s[i-1]";

static bool has_position_within(const Expr *expr) {
    return expr && (expr->kind == EXPR_ELEMENT
                        ? uses_i(expr->left)
                        : has_position_within(expr->left) || has_position_within(expr->right));
}

static const Expr *parse_character(Parser *parser, int *variable) {
    const Variable *string = parse_string(parser, remedy);
    if (!string || !parser_expect(parser, "[", remedy)) {
        return NULL;
    }
    *variable = string->expr->variable;
    const Token *start = parser->token;
    const Expr *index = parse_expr(parser);
    if (index && (index->decimals || has_position_within(index) ||
                  !scope_encloses(parser->maker.grammar, index->scope, string->scope))) {
        parser_fail(parser, start, remedy, "this is not a position in `%s`", string->name);
        return NULL;
    }
    return index && parser_expect(parser, "]", remedy) ? index : NULL;
}

static int sign_orders(const Token *token) {
    static const char *const signs[] = {"<", "=", "<=", ">", "!=", ">="};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (token_is(token, signs[i])) {
            return (int)i + 1; // listed so that this is the sum of BELOW, SAME and ABOVE
        }
    }
    return 0;
}

static bool parse(Parser *parser) {
    int *strings = ARENA_NEW(parser->maker.arena, int, 2);
    Comparison *comparison = ARENA_NEW(parser->maker.arena, Comparison, 1);
    const Expr *left = parse_character(parser, &strings[0]);
    const Token *sign = parser->token;
    parser->token += left != NULL;
    const Expr *right = left ? parse_character(parser, &strings[1]) : NULL;
    if (!right || !parser_require_together(parser, sign, strings)) {
        return false;
    }
    comparison->orders = sign_orders(sign);
    Wide offsets[2];
    if (strings[0] == strings[1] && position_offset(left, &offsets[0]) &&
        position_offset(right, &offsets[1]) && MIN(offsets[0], offsets[1]) <= 0 &&
        MAX(offsets[0], offsets[1]) >= 0 && wide_abs(offsets[0] - offsets[1]) <= WIDEST_WINDOW) {
        comparison->distance = (int)(offsets[0] - offsets[1]);
    }
    const Automaton *automaton = window_automaton(parser, strings[0], comparison);
    parser_add(parser, (Fact){.kind = &kind,
                              .left = left,
                              .right = right,
                              .subjects = strings,
                              .subject_count = 2,
                              .details = {(const char *)comparison, sizeof *comparison},
                              .automaton = automaton});
    return true;
}

static size_t recognise(const Parser *parser) {
    if (!parser_at_string(parser, parser->token) || !token_is(parser->token + 1, "[")) {
        return 0;
    }
    const Token *sign = token_after_index(parser->token + 1);
    return sign_orders(sign) && sign[1].kind == TOKEN_NAME ? (size_t)(sign - parser->token) + 2 : 0;
}

const FactSyntax letter_pair_syntax = {.recognise = recognise, .parse = parse};

// `s = "ADD"`, `s != "ADD"` and `s in {"ADD", "DEL"}`: a string against text in quotes.
#include "base/text.h"
#include "grammar/facts/logic/condition.h"
#include "grammar/parse/parser.h"
#include "grammar/solve/solver.h"
#include "grammar/validate/check.h"

#include <string.h>

// The fact's details are the text.
static const FactKind equal_kind;
static const FactKind unequal_kind;

static bool is_same(Slice a, Slice b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static bool holds_here(Cursor *cursor, const Fact *fact) {
    Slice text = column_text(&cursor->input->columns[fact->subjects[0]], cursor->pass[fact->scope]);
    return is_same(text, fact->details) == (fact->kind == &equal_kind);
}

static void explain(Buffer *out, Cursor *cursor, const Violation *violation) {
    condition_explain_string(out, cursor, violation->fact->subjects[0]);
}

// Ranges hold only a string's length, so the solver's other literals are looked at directly. False
// if one contradicts this one. `barred` gets the characters that they keep the string from being.
static bool agrees_with_others(const Solver *solver, const Fact *fact, Letters *barred) {
    for (size_t i = 0; i < solver->facts.count; i++) {
        FactList parts = condition_conjuncts(&solver->facts.items[i]);
        for (size_t k = 0; k < parts.count; k++) {
            const Fact *other = parts.items[k];
            if ((other->kind != &equal_kind && other->kind != &unequal_kind) ||
                other->subjects[0] != fact->subjects[0]) {
                continue;
            }
            bool same = is_same(other->details, fact->details);
            if (other->kind == fact->kind ? fact->kind == &equal_kind && !same : same) {
                return false;
            }
            if (other->kind == &unequal_kind && other->details.size == 1) {
                barred->has[(unsigned char)other->details.data[0]] = true;
            }
        }
    }
    return true;
}

static bool narrow(Solver *solver, const Fact *fact) {
    if (solver_can_check(solver, fact)) {
        return holds_here(solver->cursor, fact);
    }
    Slice text = fact->details;
    Slice alphabet = solver->rules->constraints[fact->subjects[0]].alphabet;
    const Expr *length = solver->rules->grammar->variables[fact->subjects[0]].expr;
    Letters barred = {0};
    if (!agrees_with_others(solver, fact, &barred)) {
        return false;
    }
    if (fact->kind == &equal_kind) {
        for (size_t i = 0; alphabet.size && i < text.size; i++) {
            if (!memchr(alphabet.data, text.data[i], alphabet.size)) {
                return false;
            }
        }
        return solver_narrow(solver, length, range_point((Wide)text.size));
    }
    // A length is ruled out when no string of that length is left.
    char room[sizeof barred];
    if (text.size == 1) {
        barred.has[(unsigned char)text.data[0]] = true;
    }
    bool used_up =
        text.size == 0 || (text.size == 1 && alphabet.size &&
                           letters_select(&barred, alphabet, room).size == alphabet.size);
    return !used_up || solver_narrow_unequal(solver, length, solver_range(solver, length),
                                             range_point((Wide)text.size));
}

// A string that must differ from the text changes in one character only.
static void mend_text(Cursor *cursor, const Fact *fact, Random *random, Shape shape, Slice alphabet,
                      char *text) {
    (void)shape;
    Slice wanted = fact->details;
    if (wanted.size == 0 || (size_t)cursor_value(cursor, fact->subjects[0]) != wanted.size) {
        return;
    }
    if (fact->kind == &equal_kind) {
        memcpy(text, wanted.data, wanted.size);
        return;
    }
    while (alphabet.size > 1 && !holds_here(cursor, fact)) {
        size_t at = random_below(random, wanted.size);
        text[at] = alphabet.data[random_below(random, alphabet.size)];
    }
}

static const FactKind unequal_kind;
static const FactKind equal_kind =
    FACT_KIND("is", check_each_pass, explain, .holds_here = holds_here, .narrow = narrow,
              .mend_text = mend_text, .opposite = &unequal_kind);
static const FactKind unequal_kind =
    FACT_KIND("is not", check_each_pass, explain, .holds_here = holds_here, .narrow = narrow,
              .mend_text = mend_text, .opposite = &equal_kind);

static size_t recognise(const Parser *parser) {
    const Variable *variable = parser_peek_variable(parser);
    const Token *sign = parser->token + 1;
    if (!variable || variable->kind != VARIABLE_STRING) {
        return 0;
    }
    if (token_is(sign, "in") && token_is(sign + 1, "{")) {
        return sign[2].kind == TOKEN_STRING ? 4 : 0;
    }
    return (token_is(sign, "=") || token_is(sign, "!=")) && sign[1].kind == TOKEN_STRING ? 3 : 0;
}

static bool parse(Parser *parser) {
    const Variable *string = parser_peek_variable(parser);
    const Token *sign = parser->token + 1;
    const char *remedy = "write it like s in {\"ADD\", \"DEL\"}";
    parser->token += 2;
    bool is_list = parser_accept(parser, "{");
    FactList literals = {0};
    do {
        if (parser->token->kind != TOKEN_STRING) {
            return parser_unexpected(parser, "text in quotes", remedy);
        }
        Fact fact = parser->origin;
        fact.kind = token_is(sign, "!=") ? &unequal_kind : &equal_kind;
        fact.subjects = &string->expr->variable;
        fact.subject_count = 1;
        fact.details = slice_of(parser->token++->text);
        fact_list_add(parser->maker.arena, &literals, fact_new(parser->maker, fact));
    } while (is_list && parser_accept(parser, ","));
    fact_list_add(parser->maker.arena, &parser->facts,
                  condition_any(parser->maker, &parser->origin, literals));
    return !is_list || parser_expect(parser, "}", remedy);
}

const FactSyntax literal_syntax = {.recognise = recognise, .parse = parse};

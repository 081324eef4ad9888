// A string that is one of a regular language: `s matches "[a-z]+"`, `s in {"ADD", "DEL"}` and
// `s = "END"`. The generator and the solver go by the promise `automaton`.
#include "grammar/facts/strings/regex.h"
#include "grammar/facts/strings/shared.h"
#include "grammar/generate/fill_pattern.h"
#include "grammar/shrink/shrinker.h"
#include "grammar/solve/solver.h"
#include "grammar/validate/explain.h"

#include <string.h>

static bool string_fits(Cursor *cursor, const Fact *fact, Violation *violation) {
    Slice text = cursor_text(cursor, fact->subjects[0]);
    size_t offset = 0;
    if (automaton_accepts(fact->automaton, text, &offset)) {
        return true;
    }
    violation->letter = offset < text.size ? offset : 0;
    return false;
}

static bool holds_here(Cursor *cursor, const Fact *fact) {
    return string_fits(cursor, fact, &(Violation){0});
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_string(cursor, fact, violation, string_fits);
}

static void explain(Buffer *out, Cursor *cursor, const Violation *violation) {
    explain_subjects(out, cursor, violation);
    if (violation->letter) {
        buffer_add_text(out, " with ");
        explain_character(
            out, cursor_text(cursor, violation->fact->subjects[0]).data[violation->letter]);
        buffer_format(out, " at position %zu", violation->letter + 1);
    }
}

static bool first(const Fact *fact, Range range, Direction direction, Wide *value) {
    return automaton_first_length(fact->automaton, range, direction, value);
}

static Wide count(const Fact *fact, Range range, Wide enough) {
    (void)enough;
    return automaton_count(fact->automaton, range);
}

// A string that may have any length is left without an upper bound, so that loading reports it.
static bool narrow(Solver *solver, const Fact *fact) {
    Range range = solver_range(solver, fact->left);
    Range allowed;
    if (!first(fact, range, ASCENDING, &allowed.low) ||
        !first(fact, range, DESCENDING, &allowed.high)) {
        return solver_narrow(solver, fact->left, (Range){1, 0});
    }
    bool endless = range.high > INT64_MAX && allowed.high > VALUE_LIMIT;
    return solver_narrow(solver, fact->left, endless ? range_from(allowed.low) : allowed);
}

// Offers the first string of this length that the pattern allows.
static bool try_first_string(Shrinker *shrinker, const Fact *fact, size_t pass, size_t kept,
                             size_t length) {
    int variable = fact->subjects[0];
    Slice alphabet = shrinker->rules->constraints[variable].alphabet;
    InputEdit edit = shrink_new_edit(shrinker);
    char *text = edit_text(&edit, variable, pass);
    edit_column(&edit, variable)->values[pass] = (int64_t)length;
    int32_t state = START_STATE;
    for (size_t at = 0; at < length; at++) {
        const uint64_t *row = automaton_row(fact->automaton, length - at - 1);
        for (size_t i = alphabet.size; at >= kept && i > 0; i--) {
            if (automaton_row_has(row,
                                  automaton_step(fact->automaton, state, alphabet.data[i - 1]))) {
                text[at] = alphabet.data[i - 1];
            }
        }
        state = automaton_step(fact->automaton, state, text[at]);
    }
    return shrink_offer(shrinker, &edit);
}

// Replaces each string with the shortest, or else keeps a prefix and lowers the rest.
static void shrink(Shrinker *shrinker, const Fact *fact) {
    int variable = fact->subjects[0];
    size_t passes = shrinker->best->extents[fact->scope].passes;
    size_t least = (size_t)MAX(shrinker->rules->ranges[variable].low, 0);
    for (size_t pass = 0; pass < passes && shrink_allows(shrinker, passes, 1); pass++) {
        size_t length = (size_t)shrinker->best->columns[variable].values[pass];
        bool done = least < length && try_first_string(shrinker, fact, pass, 0, least);
        for (size_t kept = 0; !done && kept < length && shrink_allows(shrinker, kept, 1); kept++) {
            done = try_first_string(shrinker, fact, pass, kept, length);
        }
    }
}

// For a pattern that is one side of an `or`. The generator joins the others into one automaton.
static void mend_text(Cursor *cursor, const Fact *fact, Random *random, Shape shape, Slice alphabet,
                      char *text) {
    pattern_write(&(PatternWriter){fact->automaton, alphabet, random, shape}, text,
                  cursor_text(cursor, fact->subjects[0]).size);
}

static const ValueSetOps lengths = VALUE_SET_OPS(first, count, );

static const FactKind kind =
    FACT_KIND("pattern", check, explain, .holds_here = holds_here, .narrow = narrow,
              .mend_text = mend_text, .values = &lengths, .shrink = shrink);

static Fact pattern_fact(const Variable *string, const Automaton *automaton, const char *source) {
    return (Fact){.kind = &kind,
                  .left = string->expr,
                  .subjects = &string->expr->variable,
                  .subject_count = 1,
                  .details = slice_of(source),
                  .automaton = automaton};
}

// Takes a quoted word, and appends a pattern for it.
static bool parse_literal(Parser *parser, Buffer *pattern) {
    if (parser->token->kind != TOKEN_STRING) {
        return parser_unexpected(parser, "a word in quotes",
                                 "write it like s in {\"ADD\", \"DEL\"}");
    }
    for (const char *at = parser->token->text; *at; at++) {
        buffer_add_text(pattern, strchr("\\^$.|?*+()[]{}", *at) ? "\\" : "");
        buffer_add_char(pattern, *at);
    }
    parser->token++;
    return true;
}

// Takes what follows `matches`, `in` or `=`, as a pattern.
static bool parse_language(Parser *parser, const Token *sign, Buffer *pattern) {
    if (token_is(sign, "matches")) {
        if (parser->token->kind != TOKEN_STRING) {
            return parser_unexpected(parser, "a pattern in quotes",
                                     "write it like s matches \"[a-z]+\"");
        }
        buffer_add_text(pattern, parser->token++->text);
        return true;
    }
    bool listed = parser_accept(parser, "{");
    while (parse_literal(parser, pattern)) {
        if (!listed || !parser_accept(parser, ",")) {
            return !listed || parser_expect(parser, "}", "write it like s in {\"ADD\", \"DEL\"}");
        }
        buffer_add_char(pattern, '|');
    }
    return false;
}

static bool parse(Parser *parser) {
    Arena *arena = parser->maker.arena;
    Set variables = 0;
    do {
        const Variable *string = parse_string(parser, "make it one in the problem's own `where`");
        if (!string) {
            return false;
        }
        variables |= SET_OF(string->expr->variable);
    } while (parser_accept(parser, ","));
    const Token *sign = parser->token++;
    SCOPED_BUFFER Buffer pattern = {0};
    if (!parse_language(parser, sign, &pattern)) {
        return false;
    }
    Regex *regex = ARENA_NEW(arena, Regex, 1);
    *regex = regex_compile(arena, buffer_string(&pattern));
    const Automaton *automaton = regex->automaton;
    if (!automaton) {
        Token at = sign[1];
        at.start = token_is(sign, "matches") ? at.end - 1 - pattern.size + regex->offset : at.start;
        return parser_fail(parser, &at, regex->remedy, "%s", regex->cause);
    }
    // `.` matches a space only if another fact allows one, so it leaves the alphabet to that fact.
    bool has_alphabet = pattern.size && regex->letters.has[' '] == regex->names_space;
    const char *source = arena_string(arena, buffer_string(&pattern));
    FOR_EACH(index, variables) {
        Fact fact = pattern_fact(&parser->maker.grammar->variables[index], automaton, source);
        fact.alphabet = has_alphabet ? &regex->letters : NULL;
        parser_add(parser, fact);
    }
    return true;
}

// How many tokens of `a, b matches`, `a, b in {"` or `a, b = "` start here, or 0.
static size_t match_form(const Token *token) {
    const Token *after = token_after_names(token);
    size_t names = (size_t)(after - token);
    if (names && token_is(after, "matches")) {
        return names + 1;
    }
    if (names && token_is(after, "in") && token_is(after + 1, "{")) {
        return after[2].kind == TOKEN_STRING ? names + 3 : 0;
    }
    bool compares = names && token_is(after, "=");
    return compares && after[1].kind == TOKEN_STRING ? names + 2 : 0;
}

// Words are taken only where they define a string: in a fact of their own, in the problem's own
// `where`. Elsewhere logic/literal.c has them, since it can negate them.
static size_t recognise(const Parser *parser) {
    const Token *after = token_after_names(parser->token);
    size_t tokens = match_form(parser->token);
    if (token_is(after, "matches") || tokens == 0) {
        return tokens;
    }
    bool defines = parser->nesting == 0 && !parser->maker.grammar->facts.rules;
    bool has_several = after > parser->token + 1;
    return parser_at_string(parser, parser->token) && (defines || has_several) ? tokens + 1 : 0;
}

static void note_types(Arena *arena, const Token *token, Types *types) {
    if (match_form(token)) {
        parser_note_type(arena, types, token, (Type){.is_string = true});
    }
}

// Sums up a string's patterns and its alphabet, so that the solver knows the lengths that they
// leave together. A string that no fact gives characters may have any but the space.
static void add_tacit(Parser *parser, const Variable *variable) {
    Arena *arena = parser->maker.arena;
    int index = variable->expr->variable;
    const Fact *last = NULL;
    for (size_t i = 0; i < parser->facts.count; i++) {
        const Fact *fact = parser->facts.items[i];
        last = fact->automaton && fact->subjects[0] == index ? fact : last;
    }
    if (variable->kind == VARIABLE_STRING && !variable->is_big &&
        !parser_alphabet(parser, index).data) {
        parser->origin = last ? *last : parser->origin;
        parser_add_alphabet(parser, variable,
                            alphabet_with(arena, (Slice){0}, letters_visible(arena)));
    }
    const Automaton *all =
        last ? automaton_of_facts(arena, parser->facts, index, parser_alphabet(parser, index))
             : NULL;
    if (all && (all != last->automaton || last->kind != &kind)) {
        Fact fact = pattern_fact(variable, all, "");
        fact.implied = true;
        parser->origin = *last;
        parser_add(parser, fact);
    }
}

const FactSyntax pattern_syntax = {
    .recognise = recognise, .parse = parse, .note_types = note_types, .add_tacit = add_tacit};

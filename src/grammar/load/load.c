#include "grammar/fact_files.h"
#include "grammar/facts/numbers/compare.h"
#include "grammar/load/delimit.h"
#include "grammar/parse/parser.h"
#include "grammar/solve/compile.h"

#include <string.h>

// Part of every digest: raise it when the same description would give other bytes.
enum { GENERATOR_VERSION = 2 };

// The meson.build files in facts/ list the kinds of fact. Each NAME.c there defines NAME_syntax.
#define DECLARE_SYNTAX(name) extern const FactSyntax name##_syntax;
#define SYNTAX_ADDRESS(name) &name##_syntax,
FACT_FILES(DECLARE_SYNTAX)
static const FactSyntax *const syntaxes[] = {FACT_FILES(SYNTAX_ADDRESS) NULL};

static bool has_lower_bound(FactList facts, int variable) {
    for (size_t i = 0; i < facts.count; i++) {
        const Fact *fact = facts.items[i];
        if (relation_bounds(fact->relation) &&
            (set_has(fact->right->direct, variable) ||
             (fact->relation == EQUAL && set_has(fact->left->direct, variable)))) {
            return true;
        }
    }
    return false;
}

// What goes without saying: counts are not negative, a tag is one of its values, and a string is
// not empty unless a fact gives it a lower bound and its place on the line shows where it is.
static void add_tacit_facts(Parser *parser, const Grammar *grammar) {
    Maker maker = parser->maker;
    for (int index = 0; index < grammar->variable_count; index++) {
        const Variable *variable = &grammar->variables[index];
        parser->origin = (Fact){.text = variable->name, .place = variable->place};
        if (variable->kind == VARIABLE_STRING) {
            bool may_be_empty =
                variable->ends_line && !variable->is_array && has_lower_bound(parser->facts, index);
            parser->origin.text =
                arena_format(maker.arena, "len(%s) >= %d", variable->name, !may_be_empty);
            parser_imply(parser, expr_number(maker, !may_be_empty), LESS_OR_EQUAL, variable->expr);
        }
        for (const FactSyntax *const *syntax = syntaxes; *syntax; syntax++) {
            if ((*syntax)->add_tacit) {
                parser->origin = (Fact){.text = variable->name, .place = variable->place};
                (*syntax)->add_tacit(parser, variable);
            }
        }
    }
    for (int index = 1; index < grammar->scope_count; index++) {
        const Scope *scope = &grammar->scopes[index];
        if (scope->count->variables && !scope->guard.branches) {
            const char *text = arena_format(maker.arena, "%s >= 0", scope->count_text);
            parser->origin = (Fact){.text = text, .place = scope->place};
            parser_imply(parser, expr_number(maker, 0), LESS_OR_EQUAL, scope->count);
        }
    }
}

static bool note_letters(Variable *variable, const Fact *fact, Error *error) {
    if (fact->alphabet->has[' '] && !variable->is_glued &&
        (!variable->ends_line || variable->is_array)) {
        error_at(error, fact->place, "`%s` may hold spaces, so nothing can follow it on its line",
                 variable->name);
        return error_remedy(error, "take the space out of the set, or give `%s` a line of its own",
                            variable->name);
    }
    variable->has_spaces |= fact->alphabet->has[' '];
    return true;
}

// Splits the facts into bounds by numbers, which the reader checks as it goes, and the rest.
static bool note_stated(Arena *arena, Grammar *grammar, Error *error) {
    for (int variable = 0; variable < grammar->variable_count; variable++) {
        grammar->variables[variable].stated = RANGE_ALL;
    }
    for (size_t i = 0; i < grammar->facts.list.count; i++) {
        const Fact *fact = grammar->facts.list.items[i];
        Range range;
        int bounded = fact_bound(fact, &range);
        if (fact->alphabet && !note_letters(&grammar->variables[fact->subjects[0]], fact, error)) {
            return false;
        }
        if (bounded == NONE) {
            fact_list_add(arena, &grammar->unstated, fact);
            continue;
        }
        Variable *variable = &grammar->variables[bounded];
        variable->stated = range_meet(variable->stated, range);
        if (range_is_empty(variable->stated)) {
            error_at(error, fact->place, "`%s` leaves `%s` an empty range", fact->text,
                     variable->name);
            return error_remedy(error, "make its lower bound no greater than its upper bound");
        }
    }
    return true;
}

static bool check_bounded(const Grammar *grammar, Error *error) {
    for (int index = 0; index < grammar->variable_count; index++) {
        const Variable *variable = &grammar->variables[index];
        Range range = grammar->facts.rules->ranges[index];
        bool lower = !wide_is_narrow(range.low);
        if (!lower && wide_is_narrow(range.high)) {
            continue;
        }
        bool endless = wide_abs(lower ? range.low : range.high) > WIDE_LIMIT / 4;
        error_at(error, variable->place, "`%s` has no %s bound%s", variable->name,
                 lower ? "lower" : "upper",
                 endless ? ": it needs finite bounds" : " within 64 bits");
        if (variable->kind == VARIABLE_STRING) {
            return error_remedy(error, "add a fact like 1 <= len(%s) <= 1e5 to `where`",
                                variable->name);
        }
        return error_remedy(
            error, "add a fact like 1 <= %s <= 1e9 to `where`, or for a string %s in \"a-z\"",
            variable->name, variable->name);
    }
    return true;
}

// Compiles the facts into rules. If they cannot hold together, bisects for the first one that
// contradicts those before it, and blames that.
static bool compile(Maker maker, const Rules *base, Facts *facts, Error *error) {
    const Fact *blamed = NULL;
    facts->rules = rules_extend(maker, base, facts->list, &blamed);
    for (size_t i = 0; facts->rules && i < facts->list.count; i++) {
        fact_digest(facts->list.items[i], &facts->digest);
    }
    for (size_t i = 0; i < facts->promises.count; i++) {
        digest_add_text(&facts->digest, facts->promises.items[i].text);
    }
    if (facts->rules) {
        return true;
    }
    bool contradiction = blamed != NULL;
    size_t fine = 0;
    for (size_t broken = facts->list.count; broken - fine > 1;) {
        SCOPED_ARENA Arena scratch = {0};
        size_t middle = (fine + broken) / 2;
        FactList some = {facts->list.items, middle};
        if (rules_extend((Maker){&scratch, maker.grammar}, base, some, &blamed)) {
            fine = middle;
        } else {
            broken = middle;
        }
    }
    blamed = facts->list.items[fine];
    if (!contradiction) {
        error_at(error, blamed->place,
                 "there are more than %d different sums, counts, minima and maxima",
                 AGGREGATE_LIMIT);
        return error_remedy(error, "describe the rest with a `validator:` program");
    }
    error_at(error, blamed->place, "`%s` contradicts the other facts: it leaves an empty range",
             blamed->text);
    return error_remedy(
        error, base ? "these facts can only narrow the bounds of the problem and the subtask"
                    : "check the bounds of its variables");
}

static void digest_pieces(Pieces pieces, Digest *digest) {
    digest_add_number(digest, (int64_t)pieces.count);
    for (const Piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        digest_add_number(digest, 4 * piece->kind + 2 * piece->glued + (piece->text != NULL));
        digest_add_number(digest, piece->kind == PIECE_LIST ? piece->scope : piece->variable);
        digest_add_text(digest, piece->text ? piece->text : "");
        digest_pieces(piece->tuple, digest);
    }
}

static void digest_step(const Grammar *grammar, Step *step, Digest *digest) {
    digest_add_number(digest, step->scope);
    digest_add_number(digest, (int64_t)(step->step_count + step->branch_count));
    for (size_t i = 0; i < step->step_count; i++) {
        digest_step(grammar, &step->steps[i], digest);
    }
    for (size_t i = 0; i < step->branch_count; i++) {
        digest_add_bytes(digest, (Slice){(char *)step->branches[i].fields,
                                         step->branches[i].count * sizeof(int)});
        if (!step->is_plain) {
            digest_pieces(step->branches[i].pieces, digest);
        }
    }
}

static void digest_layout(Grammar *grammar) {
    Digest *digest = &grammar->facts.digest;
    digest_add_number(digest, GENERATOR_VERSION);
    digest_step(grammar, &grammar->body, digest);
    for (int scope = 0; scope < grammar->scope_count; scope++) {
        digest_add_number(digest, (int64_t)grammar->scopes[scope].count->key);
        digest_add_number(digest, grammar->scopes[scope].first);
    }
    for (int index = 0; index < grammar->variable_count; index++) {
        const Variable *variable = &grammar->variables[index];
        digest_add_number(digest, variable->scope);
        digest_add_number(digest, 2 * variable->decimals + variable->all_decimals);
        if (variable->width) {
            digest_add_number(digest, variable->width);
        }
        for (size_t i = 0; i < variable->tag_count; i++) {
            digest_add_number(digest, variable->tags[i]);
            digest_add_text(digest, variable->words ? variable->words[i] : "");
        }
    }
}

static bool is_plain(const Grammar *grammar, Pieces pieces) {
    for (const Piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        bool is_array = piece->kind == PIECE_LIST && piece->tuple.count == 1 && !piece->text &&
                        piece->measured == NONE;
        const Piece *value = is_array ? piece->tuple.items : piece;
        if (piece->glued || value->kind != PIECE_VALUE || (value->text && !*value->text) ||
            grammar->variables[value->variable].width ||
            grammar->variables[value->variable].reveals) {
            return false;
        }
    }
    return pieces.count > 0;
}

// Finds the lines and the blocks that have faster ways to be read and printed.
static void find_tables(const Grammar *grammar, Step *block) {
    block->is_plain = true;
    for (size_t i = 0; i < block->branch_count; i++) {
        block->is_plain &= is_plain(grammar, block->branches[i].pieces);
    }
    for (size_t i = 0; i < block->step_count; i++) {
        find_tables(grammar, &block->steps[i]);
    }
    block->is_table = block->scope > ROOT && block->step_count == 1 &&
                      block->steps[0].scope == NONE && block->steps[0].is_plain;
    FOR_EACH(index, block->is_table ? block->steps[0].variables : 0) {
        const Variable *variable = &grammar->variables[index];
        block->is_table &=
            variable->kind == VARIABLE_NUMBER && !variable->decimals && !variable->is_array;
    }
}

const Grammar *grammar_parse(Arena *arena, const Item *items, size_t item_count, Hidden hidden,
                             Where where, Error *error) {
    Grammar *grammar = ARENA_NEW(arena, Grammar, 1);
    Parser parser = {.maker = {arena, grammar}, .syntaxes = syntaxes, .error = error};
    grammar->comparison = &comparison_kind;
    Types types = {0};
    if (!parse_types(&parser, where, &types) ||
        !parse_layout(&parser, grammar, types, items, item_count, hidden) ||
        !parse_facts(&parser, where)) {
        return NULL;
    }
    add_tacit_facts(&parser, grammar);
    grammar->facts.list = parser.facts;
    grammar->facts.promises = parser.promises;
    if (!find_hidden_lengths(grammar, error)) {
        return NULL;
    }
    find_tables(grammar, &grammar->body);
    digest_layout(grammar);
    bool sound = note_stated(arena, grammar, error) &&
                 compile(parser.maker, NULL, &grammar->facts, error) &&
                 check_bounded(grammar, error) && delimit_lines(&parser, &grammar->body) &&
                 end_blocks(&parser, grammar, &grammar->body);
    // The reader cannot mistake a value for a marker, so only generating needs the facts that say
    // so.
    if (sound && parser.facts.count > grammar->facts.list.count) {
        grammar->facts.list = parser.facts;
        sound = compile(parser.maker, NULL, &grammar->facts, error);
    }
    return sound ? grammar : NULL;
}

const Facts *facts_parse(Arena *arena, const Grammar *grammar, const Facts *within, Where where,
                         Error *error) {
    Parser parser = {.maker = {arena, grammar}, .syntaxes = syntaxes, .error = error};
    if (!parse_facts(&parser, where)) {
        return NULL;
    }
    Facts *facts = ARENA_NEW(arena, Facts, 1);
    *facts = (Facts){.list = parser.facts, .promises = parser.promises, .within = within};
    facts->opposite.text =
        arena_format(arena, "not %s", parser.origin.text ? parser.origin.text : "any input");
    facts->opposite.place = parser.origin.place;
    return compile(parser.maker, within ? within->rules : grammar->facts.rules, facts, error)
               ? facts
               : NULL;
}

Digest facts_digest(const Facts *facts) {
    return facts ? facts->digest : (Digest){0};
}

Digest region_digest(const Region *region) {
    Digest digest = region->grammar->facts.digest;
    digest_add(&digest, facts_digest(region->within));
    for (size_t i = 0; i < region->outside_count; i++) {
        digest_add(&digest, facts_digest(region->outside[i]));
    }
    return digest;
}

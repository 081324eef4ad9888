// `and`, `or` and negation: checking them, and narrowing ranges by them. alternatives.c parses
// them, and generate/choices.c picks among the sides of an `or`.
#include "grammar/facts/logic/condition.h"

#include "base/text.h"
#include "grammar/solve/solver.h"
#include "grammar/validate/explain.h"

#include <string.h>

enum { SHOWN_LETTERS = 40, SHOWN_VALUES = 6, MENDING_TRIES = 64 };

static bool all_hold(Cursor *cursor, const Fact *fact) {
    for (size_t i = 0; i < fact->parts.count; i++) {
        if (!check_here(cursor, fact->parts.items[i])) {
            return false;
        }
    }
    return true;
}

static bool any_holds(Cursor *cursor, const Fact *fact) {
    for (size_t i = 0; i < fact->parts.count; i++) {
        if (check_here(cursor, fact->parts.items[i])) {
            return true;
        }
    }
    return false;
}

static bool part_fails(Cursor *cursor, const Fact *fact) {
    cursor->undefined = false;
    return !check_here(cursor, fact->parts.items[0]) || cursor->undefined;
}

// Appends the sides of comparisons that are aggregates or elements, such as "`max(a)` is 7".
static void explain_terms(Buffer *out, Cursor *cursor, const Fact *fact, int *shown) {
    for (size_t i = 0; i < fact->parts.count; i++) {
        explain_terms(out, cursor, fact->parts.items[i], shown);
    }
    const Expr *sides[] = {fact->left, fact->right};
    for (size_t i = 0; i < COUNT_OF(sides) && cursor_passes(cursor, fact->guard); i++) {
        if (!fact->names[i] || !(sides[i]->variables & ~sides[i]->direct) ||
            *shown >= SHOWN_VALUES) {
            continue;
        }
        cursor->undefined = false;
        Wide value = cursor_evaluate(cursor, sides[i]);
        if (!cursor->undefined) {
            buffer_format(out, "%s`%s` is ", out->size ? " and " : "", fact->names[i]);
            explain_number(out, value, sides[i]->decimals);
            ++*shown;
        }
    }
}

static void explain(Buffer *out, Cursor *cursor, const Violation *violation) {
    const Grammar *grammar = cursor->input->grammar;
    Set spelled = fact_spelled(violation->fact);
    int shown = 0;
    FOR_EACH(variable, violation->fact->direct) {
        if (!cursor_passes(cursor, grammar->variables[variable].guard) || shown++ >= SHOWN_VALUES) {
            continue;
        }
        if (set_has(spelled, variable)) {
            condition_explain_string(out, cursor, variable);
        } else {
            explain_variable(out, cursor, variable);
        }
    }
    explain_terms(out, cursor, violation->fact, &shown);
}

// Whether the part has something to say wherever the whole has: its variables are sure to exist.
static bool surely_applies(const Solver *solver, const Fact *whole, const Fact *part) {
    Guard guard = part->guard;
    if (!guard.branches || (whole->guard.branches && !(whole->guard.branches & ~guard.branches))) {
        return true;
    }
    Range tag = solver->ranges[guard.tag];
    return range_is_point(tag) &&
           guard_allows(guard, &solver->rules->grammar->variables[guard.tag], (int64_t)tag.low);
}

static bool narrow_part(Solver *solver, const Fact *whole, const Fact *part) {
    if (!surely_applies(solver, whole, part)) {
        return true;
    }
    solver->undefined = false;
    if (part->kind->narrow) {
        return part->kind->narrow(solver, part);
    }
    return !solver_can_check(solver, part) || check_here(solver->cursor, part);
}

static bool narrow_all(Solver *solver, const Fact *fact) {
    for (size_t i = 0; i < fact->parts.count; i++) {
        if (!narrow_part(solver, fact, fact->parts.items[i])) {
            return false;
        }
    }
    return true;
}

// Narrows by each side in turn, from the same start, and keeps what any of them leaves.
static bool narrow_any(Solver *solver, const Fact *fact) {
    size_t slots = rules_slot_count(solver->rules);
    Range start[SLOT_LIMIT];
    Range hull[SLOT_LIMIT];
    memcpy(start, solver->ranges, slots * sizeof *start);
    bool changed = solver->changed;
    bool in_some = solver->in_some;
    bool possible = false;
    bool says_nothing = false;
    solver->in_some = true;
    for (size_t i = 0; i < fact->parts.count && !says_nothing; i++) {
        solver->changed = false;
        bool fits = narrow_part(solver, fact, fact->parts.items[i]);
        says_nothing = fits && !solver->changed;
        for (size_t slot = 0; solver->changed && slot < slots; slot++) {
            Range range = solver->ranges[slot];
            if (fits) {
                hull[slot] = possible ? (Range){MIN(hull[slot].low, range.low),
                                                MAX(hull[slot].high, range.high)}
                                      : range;
            }
            solver->ranges[slot] = start[slot];
        }
        possible |= fits;
    }
    for (size_t slot = 0; possible && !says_nothing && slot < slots; slot++) {
        changed |= !range_within(start[slot], hull[slot]);
        solver->ranges[slot] = hull[slot];
    }
    solver->changed = changed;
    solver->in_some = in_some;
    return possible;
}

// Without an opposite of its own, a fact can only be tested once its values are there.
static bool narrow_not(Solver *solver, const Fact *fact) {
    const Fact *part = fact->parts.items[0];
    if (solver_can_check(solver, part)) {
        return part_fails(solver->cursor, fact);
    }
    if (!part->kind->values || part->automaton) { // a pattern's values are only lengths
        return true;
    }
    Range range = solver_range(solver, part->left);
    Wide allowed = 0;
    return !range_is_point(range) || !part->kind->values->first(part, range, ASCENDING, &allowed);
}

// Whether the part is only about the characters of `text`, which is one of the input's strings.
static bool is_about_text(const Cursor *cursor, const Fact *part, const char *text) {
    int variable = set_first(fact_spelled(part));
    if (variable == NONE || part->direct != SET_OF(variable)) {
        return false;
    }
    const Column *column = &cursor->input->columns[variable];
    return column->texts && column->texts[cursor->pass[part->scope]] == text;
}

// Mending one part may break another, as with s != "A" and s != "B", so this goes round again.
static void mend_all(Cursor *cursor, const Fact *fact, Random *random, Shape shape, Slice alphabet,
                     char *text) {
    bool mended = true;
    for (int tries = 0; mended && tries < MENDING_TRIES; tries++) {
        mended = false;
        for (size_t i = 0; i < fact->parts.count; i++) {
            const Fact *part = fact->parts.items[i];
            if (part->kind->mend_text && is_about_text(cursor, part, text) &&
                !check_here(cursor, part)) {
                part->kind->mend_text(cursor, part, random, shape, alphabet, text);
                mended = true;
            }
        }
    }
}

static void mend_any(Cursor *cursor, const Fact *fact, Random *random, Shape shape, Slice alphabet,
                     char *text) {
    size_t first = random_below(random, fact->parts.count);
    for (size_t i = 0; is_about_text(cursor, fact, text) && i < fact->parts.count; i++) {
        const Fact *part = fact->parts.items[(first + i) % fact->parts.count];
        if (part->kind->mend_text && !any_holds(cursor, fact)) {
            part->kind->mend_text(cursor, part, random, shape, alphabet, text);
        }
    }
}

// "This is not the chosen pass, or the fact applies here and fails."
static const Fact *breach(Maker maker, const Fact *fact, bool in_last) {
    const Grammar *grammar = maker.grammar;
    FactList sides = {0};
    FOR_EACH(index, grammar->scopes[fact->scope].chain & ~SET_OF(ROOT)) {
        const Scope *scope = &grammar->scopes[index];
        const Expr *chosen = in_last ? expr_plus(maker, scope->count, scope->first - 1)
                                     : expr_number(maker, scope->first);
        const Expr *position = expr_new(maker, (Expr){EXPR_POSITION, .over = index});
        fact_list_add(maker.arena, &sides, fact_implied(maker, fact, position, UNEQUAL, chosen));
    }
    FactList broken = {0};
    const Variable *tag = &grammar->variables[fact->guard.tag];
    for (size_t i = 0; fact->guard.branches && i < tag->tag_count; i++) {
        if (!(fact->guard.branches >> i & 1)) {
            const Expr *other = expr_number(maker, tag->tags[i]);
            fact_list_add(maker.arena, &broken,
                          fact_implied(maker, fact, tag->expr, UNEQUAL, other));
        }
    }
    fact_list_add(maker.arena, &broken, condition_not(maker, fact));
    fact_list_add(maker.arena, &sides, condition_all(maker, fact, broken));
    return condition_any(maker, fact, sides);
}

static const FactKind all_kind =
    FACT_KIND("all", check_each_pass, explain, .holds_here = all_hold, .narrow = narrow_all,
              .mend_text = mend_all, .breach = breach);
static const FactKind any_kind =
    FACT_KIND("any", check_each_pass, explain, .holds_here = any_holds, .narrow = narrow_any,
              .mend_text = mend_any, .breach = breach);
static const FactKind not_kind =
    FACT_KIND("not", check_each_pass, explain, .holds_here = part_fails, .narrow = narrow_not,
              .breach = breach);

// The fields of a fact that joins the parts. Parts of the same kind are taken apart.
static Fact joined(Maker maker, const FactKind *kind, const Fact *origin, FactList parts) {
    Fact fact = {.kind = kind, .text = origin->text, .place = origin->place};
    for (size_t i = 0; i < parts.count; i++) {
        FactList inner =
            parts.items[i]->kind == kind ? parts.items[i]->parts : (FactList){parts.items + i, 1};
        for (size_t k = 0; k < inner.count; k++) {
            fact_list_add(maker.arena, &fact.parts, inner.items[k]);
        }
    }
    return fact;
}

const Fact *condition_all(Maker maker, const Fact *origin, FactList parts) {
    return parts.count == 1 ? parts.items[0]
                            : fact_new(maker, joined(maker, &all_kind, origin, parts));
}

// A side holds on a line that lacks its variables, so an `or` applies only where all of them exist.
static Fact joined_by_or(Maker maker, const Fact *origin, FactList parts) {
    Fact fact = joined(maker, &any_kind, origin, parts);
    for (size_t i = 0; i < fact.parts.count; i++) {
        guard_meet(fact.guard, fact.parts.items[i]->guard, &fact.guard);
    }
    return fact;
}

const Fact *condition_any(Maker maker, const Fact *origin, FactList parts) {
    Fact fact = joined_by_or(maker, origin, parts);
    fact.choices = fact.parts;
    return parts.count == 1 ? parts.items[0] : fact_new(maker, fact);
}

// A premise such as a = c seldom holds by chance, so the generator may choose to make it hold, or
// else leave it to chance. One about a tag comes up often enough, and characters must be chosen.
const Fact *condition_if(Maker maker, const Fact *origin, const Fact *premise,
                         const Fact *conclusion) {
    const Fact *either[] = {condition_not(maker, premise), conclusion};
    const Fact *both[] = {premise, conclusion};
    Fact fact = joined_by_or(maker, origin, (FactList){either, 2});
    if (fact_spelled(premise) | fact_spelled(conclusion)) {
        fact_list_add(maker.arena, &fact.choices, either[0]);
    } else if (premise->direct & maker.grammar->tags) {
        return fact_new(maker, fact);
    } else {
        fact_list_add(maker.arena, &fact.choices, NULL);
    }
    fact_list_add(maker.arena, &fact.choices, condition_all(maker, origin, (FactList){both, 2}));
    return fact_new(maker, fact);
}

const Fact *condition_not(Maker maker, const Fact *fact) {
    FactList parts = {0};
    if (fact->kind == &not_kind) {
        return fact->parts.items[0];
    }
    if (fact->parts.count) {
        for (size_t i = 0; i < fact->parts.count; i++) {
            fact_list_add(maker.arena, &parts, condition_not(maker, fact->parts.items[i]));
        }
        return (fact->kind == &all_kind ? condition_any : condition_all)(maker, fact, parts);
    }
    Fact opposite = {.kind = fact->kind, .text = fact->text, .place = fact->place};
    if (fact->relation != NO_RELATION) {
        opposite.left = fact->right;
        opposite.right = fact->left;
        opposite.names[0] = fact->names[1];
        opposite.names[1] = fact->names[0];
        opposite.relation = relation_negated(fact->relation);
        return fact_new(maker, opposite);
    }
    if (fact->kind->opposite) {
        opposite = *fact;
        opposite.kind = fact->kind->opposite;
        return fact_new(maker, opposite);
    }
    opposite.kind = &not_kind;
    opposite.guard = fact->guard;
    fact_list_add(maker.arena, &opposite.parts, fact);
    return fact_new(maker, opposite);
}

FactList condition_conjuncts(const Fact *const *fact) {
    return (*fact)->kind == &all_kind ? (*fact)->parts : (FactList){(const Fact **)fact, 1};
}

void condition_explain_string(Buffer *out, const Cursor *cursor, int variable) {
    SCOPED_ARENA Arena scratch = {0};
    const Variable *declared = &cursor->input->grammar->variables[variable];
    Slice text = column_text(&cursor->input->columns[variable], cursor->pass[declared->scope]);
    buffer_format(out, "%s`%s` is \"%s\"", out->size ? " and " : "", declared->name,
                  text_printable(&scratch, text, SHOWN_LETTERS));
}

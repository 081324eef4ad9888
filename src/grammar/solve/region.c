#include "grammar/solve/region.h"

// The ways to stay out of one excluded subtask. Each is the rules with one of its comparisons
// negated.
typedef struct {
    const Rules **ways;
    size_t count;
    bool by_chance; // an input may also be outside it without any of these
} Escapes;

static void add_implied(Maker maker, FactList *list, const Fact *origin, const Expr *left,
                        Relation relation, const Expr *right) {
    fact_list_add(maker.arena, list, fact_implied(maker, origin, left, relation, right));
}

// Adds that the scope of a fact is not empty.
static void require_passes(Maker maker, FactList *list, const Fact *fact) {
    FOR_EACH(scope, maker.grammar->scopes[fact->scope].chain & ~SET_OF(ROOT)) {
        add_implied(maker, list, fact, expr_number(maker, 0), LESS,
                    maker.grammar->scopes[scope].count);
    }
}

// Adds a comparison that must hold in every pass or, unless `everywhere`, in at least one. Also
// adds that its scope is not empty.
static const Rules *extend_with(Maker maker, const Rules *rules, const Fact *wanted,
                                bool everywhere) {
    const Expr *left = wanted->left;
    const Expr *right = wanted->right;
    Relation relation = wanted->relation;
    FactList more = {0};
    require_passes(maker, &more, wanted);
    if (wanted->scope != ROOT && !everywhere) {
        if (!relation_is_less(relation) || (left->scope != ROOT && right->scope != ROOT)) {
            const Expr *zero = expr_number(maker, 0);
            const Expr *gap = expr_binary(maker, EXPR_SUBTRACT, left, right);
            if (!relation_is_less(relation)) {
                gap = expr_binary(maker, EXPR_ABS, gap, NULL);
            }
            // a != b becomes 0 < |a - b|, a = b becomes |a - b| <= 0, and a < b becomes a - b < 0.
            left = relation == UNEQUAL ? zero : gap;
            right = relation == UNEQUAL ? gap : zero;
            relation = relation == UNEQUAL || relation == LESS ? LESS : LESS_OR_EQUAL;
        }
        left = expr_gathered(maker, EXPR_MIN, left, ROOT);
        right = expr_gathered(maker, EXPR_MAX, right, ROOT);
    }
    add_implied(maker, &more, wanted, left, relation, right);
    const Fact *blamed = NULL;
    return rules_extend(maker, rules, more, &blamed);
}

const Rules *rules_reach(Arena *arena, const Rules *rules, const Expr *expr, Wide value, bool high,
                         bool everywhere) {
    Maker maker = {arena, rules->grammar};
    const Expr *number = expr_new(maker, (Expr){.value = value, .decimals = expr->decimals});
    const Fact *wanted = fact_implied(maker, &(Fact){.text = "the shape"}, high ? number : expr,
                                      LESS_OR_EQUAL, high ? expr : number);
    return extend_with(maker, rules, wanted, everywhere);
}

// Adds the negation of a comparison. One about sizes is negated in every pass if possible, since a
// single large case could overrun a bound on the sum of the sizes.
static const Rules *extend_with_opposite(Maker maker, const Rules *rules, const Fact *fact) {

    const char *text = arena_format(maker.arena, "not %s", fact->text);
    const Fact *opposite = fact_implied(maker, &(Fact){.text = text, .place = fact->place},
                                        fact->right, relation_negated(fact->relation), fact->left);
    bool sizes = fact->direct && !(fact->direct & (~rules->sizes | rules->structured)) &&
                 !fact->guard.branches;
    const Rules *extended = sizes ? extend_with(maker, rules, opposite, true) : NULL;
    return extended ? extended : extend_with(maker, rules, opposite, false);
}

// Adds the ways in which a fact that is no comparison can be broken.
static void add_breaches(Maker maker, const Rules *rules, const Fact *fact, Escapes *escapes) {
    for (int in_last = 0; in_last <= (fact->scope != ROOT); in_last++) {
        FactList more = {0};
        require_passes(maker, &more, fact);
        fact_list_add(maker.arena, &more, fact->kind->breach(maker, fact, in_last));
        const Fact *blamed = NULL;
        const Rules *way = rules_extend(maker, rules, more, &blamed);
        if (way) {
            *ARENA_PUSH(maker.arena, escapes->ways, escapes->count) = way;
        }
    }
}

static Escapes find_escapes(Maker maker, const Rules *rules, const Facts *exclusion) {
    Escapes escapes = {0};
    const Fact *blamed = NULL;
    if (exclusion && !rules_extend(maker, rules, exclusion->list, &blamed)) {
        escapes.by_chance = true;
        return escapes;
    }
    for (size_t i = 0; exclusion && i < exclusion->list.count; i++) {
        const Fact *fact = exclusion->list.items[i];
        if (fact->kind->breach) {
            add_breaches(maker, rules, fact, &escapes);
            continue;
        }
        const Rules *way = fact->relation != NO_RELATION && !fact->implied
                               ? extend_with_opposite(maker, rules, fact)
                               : NULL;
        escapes.by_chance |= fact->relation == NO_RELATION;
        if (way) {
            *ARENA_PUSH(maker.arena, escapes.ways, escapes.count) = way;
        }
    }
    return escapes;
}

static const Rules *rules_within(Maker maker, const Region *region, const Facts *narrow,
                                 Error *error) {
    const Rules *rules = region->within ? region->within->rules : region->grammar->facts.rules;
    if (!narrow || narrow->within == region->within) {
        return narrow ? narrow->rules : rules;
    }
    const Fact *blamed = NULL;
    rules = rules_extend(maker, rules, narrow->list, &blamed);
    if (!rules) {
        blamed = blamed ? blamed : narrow->list.items[0];
        error_at(error, blamed->place, "`%s` cannot hold within this subtask", blamed->text);
        error_remedy(error, "loosen the test's `where`, or give it another subtask");
    }
    return rules;
}

const Rules *region_rules(Arena *arena, const Region *region, const Facts *narrow, Error *error) {
    Maker maker = {arena, region->grammar};
    const Rules *rules = rules_within(maker, region, narrow, error);
    for (size_t i = 0; rules && i < region->outside_count; i++) {
        const Facts *exclusion = region->outside[i];
        Escapes escapes = find_escapes(maker, rules, exclusion);
        if (!escapes.count && !escapes.by_chance) {
            Place place =
                exclusion && exclusion->list.count ? exclusion->list.items[0]->place : (Place){0};
            error_at(error, place, "every input with these facts counts in an earlier subtask");
            error_remedy(error,
                         "with `scoring: test` a test counts only in the first subtask that it "
                         "fits: put the narrower subtasks first");
            return NULL;
        }
        if (escapes.count == 1 && !escapes.by_chance) {
            rules = escapes.ways[0];
        }
    }
    return rules;
}

const Rules *region_escape(Arena *arena, const Region *region, const Rules *rules,
                           uint64_t choice) {
    for (size_t i = 0; rules && i < region->outside_count; i++) {
        Escapes escapes = find_escapes((Maker){arena, region->grammar}, rules, region->outside[i]);
        if (escapes.count) {
            rules = escapes.ways[choice % escapes.count];
            choice /= escapes.count;
        } else if (!escapes.by_chance) {
            rules = NULL;
        }
    }
    return rules;
}

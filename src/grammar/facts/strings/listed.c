// `a, b in s`: each value is one of those of an earlier array or repeated variable, which is called
// the list. They are strings or numbers.
#include "grammar/facts/strings/listed.h"
#include "grammar/facts/strings/shared.h"
#include "grammar/generate/row_filters.h"
#include "grammar/shrink/shrinker.h"
#include "grammar/validate/explain.h"

#include <stdlib.h>
#include <string.h>

// The fact's details.
typedef struct {
    int list;
    int holder; // the innermost scope around both; each of its passes has a list of its own
} Listed;

static const Listed *listed_of(const Fact *fact) {
    return (const Listed *)(const void *)fact->details.data;
}

// A number, or a string and its length.
typedef struct {
    int64_t value;
    const char *text;
} Entry;

// The entries of a list in one pass of the holder, ascending; strings by length first.
typedef struct {
    Listed listed;
    size_t pass;
    Entry *entries;
    size_t count;
} Pool;

static Entry entry_at(const Cursor *cursor, int variable) {
    bool string = set_has(cursor->input->grammar->strings, variable);
    return (Entry){cursor_value(cursor, variable),
                   string ? cursor_text(cursor, variable).data : NULL};
}

static int compare_entries(const void *a, const void *b) {
    const Entry *first = a;
    const Entry *second = b;
    if (first->value != second->value) {
        return first->value < second->value ? -1 : 1;
    }
    return first->text && first->value ? memcmp(first->text, second->text, (size_t)first->value)
                                       : 0;
}

static Pool pool_new(Arena *arena, const Input *input, const Fact *fact) {
    const Listed *listed = listed_of(fact);
    size_t most = input->extents[input->grammar->variables[listed->list].scope].passes;
    return (Pool){*listed, SIZE_MAX, arena_alloc_raw(arena, most + 1, sizeof(Entry)), 0};
}

// Loads the list that belongs to the cursor's pass, unless it is there already.
static void pool_load(Pool *pool, const Cursor *at) {
    if (pool->pass == at->pass[pool->listed.holder]) {
        return;
    }
    const Variable *list = &at->input->grammar->variables[pool->listed.list];
    pool->pass = at->pass[pool->listed.holder];
    pool->count = 0;
    Group group = input_passes_within(at->input, list->scope, pool->listed.holder, pool->pass);
    Cursor cursor;
    cursor_start(&cursor, at->input);
    for (size_t pass = group.start; pass < group.end; pass++) {
        cursor_seek(&cursor, list->scope, pass);
        if (cursor_passes(&cursor, list->guard)) {
            pool->entries[pool->count++] = entry_at(&cursor, pool->listed.list);
        }
    }
    qsort(pool->entries, pool->count, sizeof(Entry), compare_entries);
}

// How many entries have a value, or a length, under `bound`.
static size_t pool_rank(const Pool *pool, Wide bound) {
    if (pool->count == 0 || pool->entries[pool->count - 1].value < bound) {
        return pool->count;
    }
    size_t low = 0;
    for (size_t high = pool->entries[0].value < bound ? pool->count : 0; low < high;) {
        size_t middle = (low + high) / 2;
        low = pool->entries[middle].value < bound ? middle + 1 : low;
        high = pool->entries[middle].value < bound ? high : middle;
    }
    return low;
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    SCOPED_ARENA Arena scratch = {0};
    Pool pool = pool_new(&scratch, cursor->input, fact);
    for (size_t pass = 0; pass < cursor->input->extents[fact->scope].passes; pass++) {
        cursor_seek(cursor, fact->scope, pass);
        if (!cursor_passes(cursor, fact->guard)) {
            continue;
        }
        pool_load(&pool, cursor);
        Entry entry = entry_at(cursor, fact->subjects[0]);
        if (!bsearch(&entry, pool.entries, pool.count, sizeof entry, compare_entries)) {
            return violation_at(violation, pass, "is not listed");
        }
    }
    return true;
}

// The list's range holds all of its values, unless the solver is looking at just one of them.
static bool narrow(Solver *solver, const Fact *fact) {
    int list = listed_of(fact)->list;
    return set_has(solver->fixed, solver->rules->grammar->variables[list].scope) ||
           solver_narrow(solver, fact->left, solver->ranges[list]);
}

// The subject, and the later variables beside it that come from lists made before it. They are
// drawn together, so that a pair that breaks `a != b` or `distinct(a, b)` is drawn again.
static Set variables(const Grammar *grammar, const Fact *fact) {
    int first = fact->subjects[0];
    Set own = SET_OF(first);
    for (size_t i = 0; i < grammar->facts.list.count; i++) {
        const Fact *other = grammar->facts.list.items[i];
        if (other->kind == fact->kind && other->scope == fact->scope &&
            other->subjects[0] > first && listed_of(other)->list < first &&
            (!other->guard.branches || other->guard.tag < first)) {
            own |= SET_OF(other->subjects[0]);
        }
    }
    return own;
}

typedef struct {
    Generator *generator;
    int scope;
    Set own;
    Pool pools[VARIABLE_LIMIT];
    int64_t *wishes[VARIABLE_LIMIT]; // for each pass, a place in the list as a share of SHARES
    FactList checks;                 // the facts that can judge a row by itself
    RowFilters filters;
    Random random;
} Picker;

enum { SHARES = 1 << 30 };

// Takes each variable's entry: the one that its shape wishes for or, `again`, any.
static bool pick_row(Picker *picker, size_t pass, bool again) {
    Generator *generator = picker->generator;
    Solver *solver = &generator->solver;
    if (!generator_reload(generator, picker->scope)) {
        return false;
    }
    FOR_EACH(variable, picker->own) {
        Pool *pool = &picker->pools[variable];
        Column *column = &generator->input->columns[variable];
        Entry entry = {0, ""};
        if (cursor_passes(&generator->cursor, generator->grammar->variables[variable].guard)) {
            pool_load(pool, &generator->cursor);
            size_t start = pool_rank(pool, solver->ranges[variable].low);
            size_t end = pool_rank(pool, wide_add(solver->ranges[variable].high, 1));
            if (start >= end) {
                return false;
            }
            size_t share = again ? random_below(&picker->random, SHARES)
                                 : (size_t)picker->wishes[variable][pass];
            entry = pool->entries[start + share * (end - start) / SHARES];
            solver->ranges[variable] = range_point(entry.value);
            if (variable != set_last(picker->own) && !solver_propagate(solver)) {
                return false;
            }
        }
        column->values[pass] = entry.value;
        if (column->texts) {
            column->texts[pass] = entry.text;
        }
    }
    for (size_t i = 0; i < picker->checks.count; i++) {
        if (!check_here(&generator->cursor, picker->checks.items[i])) {
            solver->blamed = picker->checks.items[i];
            return false;
        }
    }
    return true;
}

// Whether no filter refuses the row. Filters are for rows that have all the variables.
static bool offer_row(Picker *picker) {
    Generator *generator = picker->generator;
    FOR_EACH(variable, picker->own) {
        if (!cursor_passes(&generator->cursor, generator->grammar->variables[variable].guard)) {
            return true;
        }
    }
    const Fact *refusal = row_filters_offer(picker->filters, &generator->cursor);
    generator->solver.blamed = refusal ? refusal : generator->solver.blamed;
    return !refusal;
}

static bool pick_group(Picker *picker, Group group) {
    Generator *generator = picker->generator;
    size_t count = group.end - group.start;
    FOR_EACH(variable, picker->own) {
        const Style *style = &generator->design->styles[variable];
        int64_t *wishes = picker->wishes[variable] + group.start;
        numbers_fill(&picker->random,
                     set_has(generator->grammar->strings, variable) ? style->content
                                                                    : style->number,
                     (Numbers){wishes, count, 0, SHARES - 1});
    }
    size_t tries = TRIES_PER_ROW * count + SPARE_TRIES;
    row_filters_start_group(picker->filters, generator->scratch, count);
    for (size_t pass = group.start; pass < group.end; pass++) {
        generator->cursor.pass[picker->scope] = pass;
        for (bool again = false; !pick_row(picker, pass, again) || !offer_row(picker);
             again = true) {
            if (--tries == 0) {
                return false;
            }
        }
    }
    FOR_EACH(variable, picker->own & ~generator->grammar->strings) {
        if (!generator->grammar->variables[variable].guard.branches) {
            fill_sort(constraints_order(&generator->rules->constraints[variable]),
                      generator->input->columns[variable].values + group.start, count);
        }
    }
    return true;
}

static bool fill(Generator *generator, const Fact *fact) {
    Picker *picker = ARENA_NEW(generator->scratch, Picker, 1);
    Set known = generator->solver.known;
    Set own = variables(generator->grammar, fact);
    size_t passes = generator->input->extents[fact->scope].passes;
    picker->generator = generator;
    picker->scope = fact->scope;
    picker->own = own;
    picker->random = generator_stream(generator->design->seed, STREAM_CONTENT + fact->subjects[0]);
    for (size_t i = 0; i < generator->rules->all.count; i++) {
        const Fact *other = generator->rules->all.items[i];
        if (other->kind == fact->kind && set_has(own, other->subjects[0]) &&
            set_has(known, listed_of(other)->list)) {
            picker->pools[other->subjects[0]] =
                pool_new(generator->scratch, generator->input, other);
        } else if (other->kind->holds_here && other->scope == fact->scope && other->direct & own &&
                   !(other->variables & ~other->direct & own) && !other->positions &&
                   !(other->variables & ~(own | known))) {
            fact_list_add(generator->scratch, &picker->checks, other);
        }
    }
    FOR_EACH(variable, own) {
        if (!picker->pools[variable].entries) {
            return false;
        }
        input_add_column(generator->arena, generator->input, variable);
        picker->wishes[variable] = ARENA_NEW(generator->scratch, int64_t, passes + 1);
    }
    picker->filters = row_filters_new(generator, own);
    generator_focus(generator, own, fact->scope);
    for (size_t index = 0; index < input_group_count(generator->input, fact->scope); index++) {
        Group group;
        if (!generator_enter(generator, fact->scope, index, &group) ||
            (group.start < group.end && !pick_group(picker, group))) {
            return false;
        }
    }
    FOR_EACH(variable, own & generator->grammar->strings) {
        if (!generator_spend(generator, variable,
                             numbers_total(generator->input->columns[variable].values, passes))) {
            return false;
        }
    }
    return true;
}

// Points each value at one of the first entries, which frees the others to be dropped, and makes
// the strings of the list simpler wherever they occur.
static void shrink(Shrinker *shrinker, const Fact *fact) {
    enum { FIRST_ENTRIES = 3 };
    const Listed *listed = listed_of(fact);
    int list_scope = shrinker->rules->grammar->variables[listed->list].scope;
    size_t passes = shrinker->best->extents[fact->scope].passes;
    if (set_has(shrinker->rules->grammar->strings, listed->list)) {
        shrink_equal_strings(shrinker, listed->list);
    }
    for (size_t step = 0; step < passes * FIRST_ENTRIES && shrink_allows(shrinker, passes, 1);
         step++) {
        size_t pass = step / FIRST_ENTRIES;
        InputEdit edit = shrink_new_edit(shrinker);
        Cursor cursor;
        cursor_start(&cursor, shrinker->best);
        cursor_seek(&cursor, fact->scope, pass);
        Group list = input_passes_within(shrinker->best, list_scope, listed->holder,
                                         cursor.pass[listed->holder]);
        size_t entry = list.start + step % FIRST_ENTRIES;
        if (entry < list.end && cursor_passes(&cursor, fact->guard)) {
            const Column *from = &shrinker->best->columns[listed->list];
            Column *column = edit_column(&edit, fact->subjects[0]);
            column->values[pass] = from->values[entry];
            if (column->texts) {
                column->texts[pass] = from->texts[entry];
            }
            shrink_offer(shrinker, &edit);
        }
    }
}

static const ConstructionOps construction = CONSTRUCTION_OPS(variables, fill, );

static const FactKind kind = FACT_KIND("listed", check, explain_subjects, .narrow = narrow,
                                       .construction = &construction, .shrink = shrink);

bool listed_says(const Fact *fact, int variable, int list) {
    return fact->kind == &kind && fact->subjects[0] == variable && listed_of(fact)->list == list;
}

static bool add_listed(Parser *parser, const Token *at, const Variable *variable,
                       const Variable *list) {
    const Scope *scopes = parser->maker.grammar->scopes;
    if (list->scope == ROOT || list >= variable) {
        return parser_fail(
            parser, at,
            "name an array or a repeated variable that comes earlier, or write x in {1, 2, 5}",
            "`%s` is not a list that comes before `%s`", list->name, variable->name);
    }
    if (variable->kind != list->kind || list->kind == VARIABLE_TAG ||
        variable->decimals != list->decimals) {
        return parser_fail(parser, at, "use two strings, or two numbers with the same decimals",
                           "`%s` and `%s` have different kinds of value", variable->name,
                           list->name);
    }
    Listed *listed = ARENA_NEW(parser->maker.arena, Listed, 1);
    *listed = (Listed){list->expr->variable, set_last(scopes[scopes[list->scope].parent].chain &
                                                      scopes[variable->scope].chain)};
    parser_add(parser, (Fact){.kind = &kind,
                              .left = variable->expr,
                              .subjects = &variable->expr->variable,
                              .subject_count = 1,
                              .details = {(const char *)listed, sizeof *listed}});
    return true;
}

static bool parse(Parser *parser) {
    const Variable *all = parser->maker.grammar->variables;
    Set names = 0;
    if (!parse_names(parser, &names)) {
        return false;
    }
    const Token *name = ++parser->token;
    int list = parser_variable(parser);
    FOR_EACH(index, list == NONE ? 0 : names) {
        if (!add_listed(parser, name, &all[index], &all[list])) {
            return false;
        }
    }
    return list != NONE;
}

// The name of the list in `a, b in s`, or null.
static const Token *list_name(const Token *token) {
    const Token *after = token_after_names(token);
    return after > token && token_is(after, "in") && after[1].kind == TOKEN_NAME ? after + 1 : NULL;
}

static size_t recognise(const Parser *parser) {
    const Token *name = list_name(parser->token);
    return name ? (size_t)(name - parser->token) + 1 : 0;
}

// The values have the list's type.
static void note_types(Arena *arena, const Token *token, Types *types) {
    const Token *name = list_name(token);
    for (size_t i = 0; name && i < types->count; i++) {
        if (strcmp(types->items[i].name, name->text) == 0) {
            parser_note_type(arena, types, token, types->items[i]);
            return;
        }
    }
}

// Strings have the list's characters.
static void add_tacit(Parser *parser, const Variable *variable) {
    for (size_t i = 0; i < parser->facts.count; i++) {
        const Fact *fact = parser->facts.items[i];
        if (fact->kind == &kind && fact->subjects[0] == variable->expr->variable) {
            parser->origin = *fact;
            parser_add_alphabet(parser, variable, parser_alphabet(parser, listed_of(fact)->list));
        }
    }
}

const FactSyntax listed_syntax = {
    .recognise = recognise, .parse = parse, .note_types = note_types, .add_tacit = add_tacit};

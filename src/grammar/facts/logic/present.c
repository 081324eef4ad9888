// `present(x, add="+", remove="-")`: queries keep a multiset, and a value that is removed is in it.
#include "generators/strings.h"
#include "grammar/generate/generator.h"
#include "grammar/model/row_set.h"
#include "grammar/parse/parse_subjects.h"
#include "grammar/shrink/shrinker.h"
#include "grammar/validate/explain.h"

// What an alternative does with its value.
typedef enum { ADDS, REMOVES, QUERIES, FREE } Role;

// The fact's details. The multiset starts empty in each group of rows.
typedef struct {
    int tag;
    uint32_t branches[FREE]; // the alternatives that have each role
    int unique;              // whether an added value must be absent
} Roles;

static const Roles *roles_of(const Fact *fact) {
    return (const Roles *)fact->details.data;
}

static int branch_at(const Input *input, const Fact *fact, size_t pass) {
    int tag = roles_of(fact)->tag;
    return tag_branch(&input->grammar->variables[tag], input->columns[tag].values[pass]);
}

static Role role_at(const Input *input, const Fact *fact, size_t pass) {
    int branch = branch_at(input, fact, pass);
    Role role = ADDS;
    while (role != FREE && (branch == NONE || !(roles_of(fact)->branches[role] >> branch & 1))) {
        role++;
    }
    return role;
}

// The values of one group so far, each counted at the first row that had it.
typedef struct {
    RowSet firsts;
    uint32_t *counts;
    size_t start;
} Multiset;

static Multiset multiset_new(Arena *arena, const Input *input, const Fact *fact, Group rows) {
    Multiset set = {{.input = input, .fact = fact},
                    ARENA_NEW(arena, uint32_t, rows.end - rows.start),
                    rows.start};
    row_set_clear(arena, &set.firsts, rows.end - rows.start);
    return set;
}

// Carries out a row. If it is not allowed, changes nothing and returns the reason.
static const char *multiset_apply(Multiset *set, size_t pass) {
    const Fact *fact = set->firsts.fact;
    Role role = role_at(set->firsts.input, fact, pass);
    if (role == FREE) {
        return NULL;
    }
    uint32_t *count = &set->counts[row_set_first(&set->firsts, pass) - set->start];
    if (role == ADDS && *count && roles_of(fact)->unique) {
        return "is present already";
    }
    if (role != ADDS && !*count) {
        return "is not present at that time";
    }
    *count += role == ADDS;
    *count -= role == REMOVES;
    return NULL;
}

static bool check_group(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows,
                        Violation *violation) {
    Multiset set = multiset_new(scratch, cursor->input, fact, rows);
    for (size_t pass = rows.start; pass < rows.end; pass++) {
        const char *reason = multiset_apply(&set, pass);
        if (reason) {
            return violation_at(violation, pass, reason);
        }
    }
    return true;
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_group);
}

// Generating. Tags and values are drawn as if there were no multiset, so that they follow their
// bounds and shapes. Then the adds and removes trade places, and removes take values that are held.

enum { SMALL_SIZE = 8, TRIES_FOR_ABSENT = 24 };

typedef enum { TAKES_ANY, TAKES_NEWEST, TAKES_OLDEST, TAKES_COUNT } Taking;

typedef struct {
    Generator *generator;
    const Fact *fact;
    Random random;
    FactList row_facts; // those that a changed value could break in its row
    bool keeps_tags;    // they stay as drawn where they can
    bool thins_removes; // so that the multiset ends up large
    size_t echoes;      // of 8 values that are free to be new, how many repeat an earlier one

    // Of the present group.
    Group rows;
    Multiset set;
    size_t *held; // from `oldest` to before `end`, the rows whose values are still there
    size_t oldest;
    size_t end;
    size_t left[FREE]; // rows to come with each role
    size_t high;       // the multiset grows to this size, drains to `low`, and grows again
    size_t low;
    bool draining;
    bool wavers; // one step in four goes the other way
    Taking taking;
} History;

static Set subjects_of(const Fact *fact) {
    return fact->constrains & ~SET_OF(roles_of(fact)->tag);
}

static bool row_is_valid(History *history) {
    for (size_t i = 0; i < history->row_facts.count; i++) {
        if (!check_here(&history->generator->cursor, history->row_facts.items[i])) {
            return false;
        }
    }
    return true;
}

static void copy_values(History *history, size_t from, size_t to) {
    FOR_EACH(variable, subjects_of(history->fact)) {
        Column *column = &history->generator->input->columns[variable];
        column->values[to] = column->values[from];
        if (column->texts) {
            column->texts[to] = column->texts[from];
        }
    }
}

static void redraw_values(History *history, size_t pass) {
    Generator *generator = history->generator;
    FOR_EACH(variable, subjects_of(history->fact)) {
        Column *column = &generator->input->columns[variable];
        Range range = generator->solver.ranges[variable];
        if (column->texts) {
            size_t size = (size_t)column->values[pass];
            char *text = arena_alloc_raw(generator->arena, size, 1);
            strings_fill(&history->random, SHAPE_UNIFORM,
                         generator->rules->constraints[variable].alphabet, text, size);
            column->texts[pass] = text;
        } else {
            column->values[pass] =
                random_between(&history->random, wide_clamp(range.low), wide_clamp(range.high));
        }
    }
}

static void set_role(History *history, size_t pass, Role role) {
    const Roles *roles = roles_of(history->fact);
    Input *input = history->generator->input;
    const Variable *tag = &input->grammar->variables[roles->tag];
    while (role_at(input, history->fact, pass) != role) {
        input->columns[roles->tag].values[pass] =
            tag->tags[random_below(&history->random, tag->tag_count)];
    }
}

// Now and then gives the row the values of an earlier add, which may have been removed since.
// Drawn from a wide range, values would never meet otherwise.
static void echo_earlier(History *history, size_t pass) {
    if (pass == history->rows.start || random_below(&history->random, 8) >= history->echoes) {
        return;
    }
    size_t earlier =
        history->rows.start + random_below(&history->random, pass - history->rows.start);
    if (role_at(history->generator->input, history->fact, earlier) != FREE) {
        copy_values(history, earlier, pass);
    }
}

static bool try_adding(History *history, size_t pass, size_t tries) {
    set_role(history, pass, ADDS);
    echo_earlier(history, pass);
    while (!row_is_valid(history) || multiset_apply(&history->set, pass)) {
        if (tries-- == 0) {
            return false;
        }
        redraw_values(history, pass);
    }
    history->held[history->end++] = pass;
    return true;
}

// Makes the row a remove or a query of a value that is held.
static void take_held(History *history, size_t pass, Role role) {
    size_t *held = history->held;
    size_t at = history->oldest + random_below(&history->random, history->end - history->oldest);
    if (role == REMOVES && history->taking != TAKES_ANY) {
        at = history->taking == TAKES_OLDEST ? history->oldest : history->end - 1;
    }
    set_role(history, pass, role);
    copy_values(history, held[at], pass);
    multiset_apply(&history->set, pass);
    if (role == REMOVES && at == history->oldest) {
        history->oldest++;
    } else if (role == REMOVES) {
        held[at] = held[--history->end];
    }
}

static Role next_role(History *history, Role drawn) {
    size_t size = history->end - history->oldest;
    if (size == 0 || drawn == QUERIES || history->keeps_tags) {
        return size ? drawn : ADDS;
    }
    history->draining = size >= history->high || (history->draining && size > history->low);
    bool removes = history->draining != (history->wavers && !random_below(&history->random, 4));
    return history->left[REMOVES] && (removes || !history->left[ADDS]) ? REMOVES : ADDS;
}

static void plan_history(History *history) {
    Random *random = &history->random;
    size_t counts[FREE + 1] = {0};
    for (size_t pass = history->rows.start; pass < history->rows.end; pass++) {
        counts[role_at(history->generator->input, history->fact, pass)]++;
    }
    size_t changes = counts[ADDS] + counts[REMOVES];
    history->left[REMOVES] = MIN(counts[REMOVES], changes / 2) / (history->thins_removes ? 3 : 1);
    history->left[ADDS] = changes - history->left[REMOVES];
    size_t small = 1 + random_below(random, SMALL_SIZE);
    size_t wave = (size_t)numbers_draw(random, SHAPE_LOG, 1, (int64_t)changes + 1);
    const size_t marks[][2] = {
        {changes + 1, 0},                   // grow, then drain
        {changes + 1, 0},                   // (the likeliest)
        {small, small / 2},                 // churn at a small size
        {changes / 4 + small, changes / 4}, // churn at a large size
        {wave, 0},                          // fill and empty, again and again
    };
    const size_t *mark = marks[random_below(random, COUNT_OF(marks))];
    history->high = mark[0];
    history->low = MAX(mark[1], (size_t)(counts[QUERIES] > 0));
    history->draining = false;
    history->wavers = random_below(random, 3) == 0;
    history->taking = (Taking)random_below(random, TAKES_COUNT);
}

static bool rewrite_group(History *history, Arena *scratch) {
    Generator *generator = history->generator;
    const Fact *fact = history->fact;
    Group rows = history->rows;
    history->set = multiset_new(scratch, generator->input, fact, rows);
    history->held = arena_alloc_raw(scratch, rows.end - rows.start, sizeof *history->held);
    history->oldest = history->end = 0;
    plan_history(history);
    bool may_remove = history->left[REMOVES] > 0;
    for (size_t pass = rows.start; pass < rows.end; pass++) {
        generator->cursor.pass[fact->scope] = pass;
        Role role = role_at(generator->input, fact, pass);
        if (role == FREE) {
            if (cursor_passes(&generator->cursor, fact->guard)) {
                echo_earlier(history, pass);
            }
            continue;
        }
        role = next_role(history, role);
        // Where nearly every value is held, a remove takes the place of the add.
        bool can_yield = may_remove && history->end > history->oldest;
        size_t tries = can_yield ? TRIES_FOR_ABSENT : TRIES_PER_ROW * (pass - rows.start + 8);
        if (role == ADDS && !try_adding(history, pass, tries)) {
            if (!can_yield) {
                return false;
            }
            role = REMOVES;
        }
        if (role != ADDS) {
            take_held(history, pass, role);
        }
        history->left[role] -= history->left[role] > 0;
    }
    return true;
}

static bool fill(Generator *generator, const Fact *fact) {
    int tag = roles_of(fact)->tag;
    if (!generator_fill(generator, fact->constrains)) {
        return false;
    }
    const Design *design = generator->design;
    History history = {generator, fact,
                       .random = generator_stream(design->seed, STREAM_CONTENT + tag)};
    history.keeps_tags = design->styles[tag].number == SHAPE_SORTED ||
                         constraints_order(&generator->rules->constraints[tag]) ||
                         random_below(&history.random, 6) == 0;
    history.thins_removes = random_below(&history.random, 4) == 0;
    history.echoes = 2 * random_below(&history.random, 3);
    for (size_t i = 0; i < generator->rules->all.count; i++) {
        const Fact *other = generator->rules->all.items[i];
        if (other->kind->holds_here && other->scope == fact->scope &&
            other->direct & subjects_of(fact) && !(other->variables & ~generator->solver.known)) {
            fact_list_add(generator->scratch, &history.row_facts, other);
        }
    }
    SCOPED_ARENA Arena scratch = {0};
    generator_focus(generator, fact->constrains, fact->scope);
    for (size_t index = 0; index < input_group_count(generator->input, fact->scope); index++) {
        arena_reset(&scratch);
        if (!generator_enter(generator, fact->scope, index, &history.rows) ||
            !rewrite_group(&history, &scratch)) {
            generator->solver.blamed = fact;
            return false;
        }
    }
    cursor_start(&generator->cursor, generator->input); // forgets sums of the old values
    return true;
}

static Set variables(const Grammar *grammar, const Fact *fact) {
    (void)grammar;
    return fact->constrains;
}

// Shrinking: drops a run of rows, and with it the later rows that need them.
static void try_dropping(Shrinker *shrinker, const Fact *fact, size_t index, Group run) {
    InputEdit edit = shrink_new_edit(shrinker);
    Group rows = input_group(shrinker->best, fact->scope, index);
    Multiset set = multiset_new(edit.arena, shrinker->best, fact, rows);
    int count = shrinker->rules->grammar->scopes[fact->scope].count->variable;
    for (size_t pass = rows.start; pass < rows.end; pass++) {
        size_t offset = pass - rows.start;
        if ((offset >= run.start && offset < run.end) || multiset_apply(&set, pass)) {
            edit_mark(&edit, fact->scope, pass);
            edit_column(&edit, count)->values[index]--;
        }
    }
    shrink_offer(shrinker, &edit);
}

static size_t rows_in(const Shrinker *shrinker, const Fact *fact, size_t index) {
    Group rows = input_group(shrinker->best, fact->scope, index);
    return rows.end - rows.start;
}

static void shrink(Shrinker *shrinker, const Fact *fact) {
    const Scope *scope = &shrinker->rules->grammar->scopes[fact->scope];
    if (scope->count->kind != EXPR_VARIABLE || scope->count->scope != scope->parent ||
        !shrink_allows(shrinker, input_group_count(shrinker->best, fact->scope), 1)) {
        return;
    }
    for (size_t index = 0; index < input_group_count(shrinker->best, fact->scope); index++) {
        for (size_t size = rows_in(shrinker, fact, index) / 2;
             size > 0 && shrink_allows(shrinker, rows_in(shrinker, fact, index), size); size /= 2) {
            for (size_t end = rows_in(shrinker, fact, index);
                 end >= size && shrink_goes_on(shrinker); end -= size) {
                try_dropping(shrinker, fact, index, (Group){end - size, end});
            }
        }
    }
}

static const ConstructionOps construction = CONSTRUCTION_OPS(variables, fill, );

static const FactKind kind =
    FACT_KIND("present", check, explain_subjects, .construction = &construction, .shrink = shrink);

static const char usage[] = "write it like present(x, add=\"+\", remove=\"-\")";

// Takes one value of the tag, whose alternative must have the subjects and no other role.
static bool parse_branch(Parser *parser, const Fact *fact, Roles *roles, Role role) {
    const Variable *tag = &parser->maker.grammar->variables[roles->tag];
    const Token *start = parser->token;
    int64_t value = 0;
    if (tag->words && !parse_word(parser, tag, &value)) {
        return false;
    }
    if (!tag->words) {
        int sign = parser_accept(parser, "-") ? -1 : 1;
        value = sign * wide_clamp(parser->token->value);
        if (parser->token->kind != TOKEN_NUMBER || parser->token->decimals ||
            tag_branch(tag, value) == NONE) {
            return parser_unexpected(
                parser, arena_format(parser->maker.arena, "a value of `%s`", tag->name),
                "write the number that starts one of the alternatives");
        }
        parser->token++;
    }
    uint32_t branch = 1U << MAX(tag_branch(tag, value), 0);
    if (fact->guard.branches && !(fact->guard.branches & branch)) {
        return parser_fail(parser, start, "use the same names in each of these alternatives",
                           "the alternative %s lacks a variable of this fact",
                           parser_text(parser, start));
    }
    if ((roles->branches[ADDS] | roles->branches[REMOVES] | roles->branches[QUERIES]) & branch) {
        return parser_fail(parser, start, "name each alternative once",
                           "the alternative %s is named twice", parser_text(parser, start));
    }
    roles->branches[role] |= branch;
    return true;
}

// Takes `unique`, `add=1` or `add={1, 2}`.
static bool parse_option(Parser *parser, const Fact *fact, Roles *roles) {
    static const char *const names[FREE] = {"add", "remove", "query"};
    if (parser_accept(parser, "unique")) {
        roles->unique = true;
        return true;
    }
    for (Role role = ADDS; role != FREE; role++) {
        if (!token_is(parser->token, names[role]) || !token_is(parser->token + 1, "=")) {
            continue;
        }
        parser->token += 2;
        bool listed = parser_accept(parser, "{");
        do {
            if (!parse_branch(parser, fact, roles, role)) {
                return false;
            }
        } while (listed && parser_accept(parser, ","));
        return !listed || parser_expect(parser, "}", "close the bracket");
    }
    return parser_unexpected(parser, "an option", "use add=, remove=, query= or unique");
}

static bool parse(Parser *parser) {
    parser->token += 2;
    const Token *first = parser->token;
    Fact fact = {.kind = &kind};
    do {
        if (!parse_subject(parser, &fact) || !parser_expect(parser, ",", usage)) {
            return false;
        }
    } while (parser_peek_variable(parser) && !token_is(parser->token + 1, "="));
    const Variable *subject = parser_subject(parser, &fact, 0);
    if (!fact.guard.branches || subject->is_array || subject->scope == ROOT) {
        return parser_fail(parser, first,
                           "write the queries like repeat q: op=\"+\" x | op=\"-\" x",
                           "`%s` is not a single value in repeated alternatives", subject->name);
    }
    Roles *roles = ARENA_NEW(parser->maker.arena, Roles, 1);
    roles->tag = fact.guard.tag;
    do {
        if (!parse_option(parser, &fact, roles)) {
            return false;
        }
    } while (parser_accept(parser, ","));
    if (!roles->branches[ADDS]) {
        return parser_fail(parser, first, usage, "no alternative is named by `add=`");
    }
    if (!(roles->branches[REMOVES] | roles->branches[QUERIES]) && !roles->unique) {
        return parser_fail(parser, first, usage,
                           "no alternative is named by `remove=` or `query=`");
    }
    fact.details = (Slice){(const char *)roles, sizeof *roles};
    fact.constrains = SET_OF(roles->tag);
    parser_add(parser, fact);
    return parse_closing(parser);
}

static const char *const keywords[] = {"present", NULL};

const FactSyntax present_syntax = {.keywords = keywords, .parse = parse};

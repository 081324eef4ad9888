#include "generators/strings.h"
#include "grammar/generate/fill_pattern.h"
#include "grammar/generate/row_filters.h"
#include "grammar/generate/text_draft.h"

#include <stdlib.h>

enum {
    TRIES_PER_LENGTH = 24,
    TRIES_PER_PATTERN = 64,
    FEW_WORDS = 1000,
};

typedef struct {
    Generator *generator;
    int variable;
    int scope;
    Column *column;
    Slice alphabet;
    Random random;
    FactList menders;           // the constraints that rewrite characters
    const Automaton *automaton; // of all the patterns, or null
    bool *locked;               // for each character of the column, once a fact plants something
} Texts;

// Moves to a pass, and says whether its alternative has the string.
static bool exists(const Texts *texts, size_t pass) {
    Generator *generator = texts->generator;
    cursor_seek(&generator->cursor, texts->scope, pass);
    return cursor_passes(&generator->cursor, generator->grammar->variables[texts->variable].guard);
}

// Whether a fact other than its own bounds and patterns is about the string's length.
static bool length_is_tied(const Texts *texts) {
    FactList live = texts->generator->rules->live;
    for (size_t i = 0; i < live.count; i++) {
        if (!live.items[i]->automaton && !live.items[i]->no_repeats &&
            set_has(live.items[i]->variables, texts->variable)) {
            return true;
        }
    }
    return false;
}

// The length of a random one of the few strings that the patterns allow.
static int64_t length_of_any_word(Texts *texts, Range lengths, Wide words) {
    Wide word = (Wide)random_below(&texts->random, (size_t)words);
    Wide length = MAX(lengths.low, 0);
    for (; word >= texts->automaton->counts[length]; length++) {
        word -= texts->automaton->counts[length];
    }
    return (int64_t)length;
}

// Moves a length to the nearest that all the patterns together allow. False if there is none.
static bool fit_length(const Texts *texts, int64_t *length) {
    Range lengths = texts->generator->rules->ranges[texts->variable];
    Wide fitted = *length;
    bool found = !texts->automaton ||
                 automaton_first_length(texts->automaton, (Range){lengths.low, *length}, DESCENDING,
                                        &fitted) ||
                 automaton_first_length(texts->automaton, (Range){*length, lengths.high}, ASCENDING,
                                        &fitted);
    *length = (int64_t)fitted;
    return found;
}

// A large test of a few words, such as commands, mixes them, and has not only the longest.
static bool fit_lengths(Texts *texts) {
    Generator *generator = texts->generator;
    size_t passes = generator->input->extents[texts->scope].passes;
    Range lengths = generator->rules->ranges[texts->variable];
    Wide words = automaton_count(texts->automaton, lengths);
    bool mixes = words > 0 && words <= FEW_WORDS && passes > 1 &&
                 generator->design->styles[texts->variable].largest && !length_is_tied(texts);
    size_t longest = mixes ? random_below(&texts->random, passes) : 0;
    for (size_t pass = 0; pass < passes; pass++) {
        int64_t *length = &texts->column->values[pass];
        if (!exists(texts, pass)) {
            continue;
        }
        if (mixes && pass != longest) {
            *length = length_of_any_word(texts, lengths, words);
        } else if (!fit_length(texts, length)) {
            return false;
        }
    }
    return true;
}

// Joins the patterns of the string into one automaton, if it has any, and fits its lengths.
static bool prepare_patterns(Texts *texts) {
    Generator *generator = texts->generator;
    FactList facts = generator->rules->constraints[texts->variable].facts;
    const Fact *pattern = NULL;
    for (size_t i = 0; i < facts.count; i++) {
        pattern = facts.items[i]->automaton ? facts.items[i] : pattern;
    }
    if (!pattern) {
        return true;
    }
    texts->automaton =
        automaton_of_facts(generator->scratch, facts, texts->variable, texts->alphabet);
    if (!texts->automaton || !fit_lengths(texts)) {
        generator->solver.blamed = pattern;
        return false;
    }
    return true;
}

// All the strings lie one after another, so that a grid is one text.
static bool write_all(Texts *texts) {
    Generator *generator = texts->generator;
    Column *column = texts->column;
    size_t passes = generator->input->extents[texts->scope].passes;
    Shape shape = generator->design->styles[texts->variable].content;
    const Formula *formula = generator->design->styles[texts->variable].content_formula;
    Wide total = numbers_total(column->values, passes);
    if (!generator_spend(generator, texts->variable, total)) {
        return false;
    }
    char *text = arena_alloc_raw(generator->arena, (size_t)total, 1);
    Random first = texts->random;
    for (size_t pass = 0; pass < passes; pass++) {
        texts->random = shape == SHAPE_EQUAL ? first : texts->random;
        column->texts[pass] = text;
        size_t length = (size_t)column->values[pass];
        if (formula) {
            cursor_seek(&generator->cursor, texts->scope, pass);
            Surroundings surroundings = formula_surroundings(
                formula, &generator->cursor, texts->variable, generator->solver.known);
            formula_fill_text(&texts->random, formula, &surroundings, texts->alphabet, text,
                              length);
        } else {
            strings_fill(&texts->random, shape, texts->alphabet, text, length);
        }
        text += column->values[pass];
    }
    return true;
}

static size_t count_in(const Letters *letters, const char *text, size_t size) {
    size_t count = 0;
    for (size_t i = 0; i < size; i++) {
        count += letters->has[(unsigned char)text[i]];
    }
    return count;
}

// Lets each fact that can rewrite characters do so in one string, as `s[1] in "1-9"` does.
static void run_menders(Texts *texts, size_t pass, Shape shape) {
    Cursor *cursor = &texts->generator->cursor;
    for (size_t i = 0; i < texts->menders.count && exists(texts, pass); i++) {
        const Fact *fact = texts->menders.items[i];
        if (cursor_passes(cursor, fact->guard)) {
            fact->kind->mend_text(cursor, fact, &texts->random, shape, texts->alphabet,
                                  (char *)texts->column->texts[pass]);
        }
    }
}

// Makes one string meet the patterns and the menders. Where they undo each other's work, the string
// is drawn again.
static void mend_string(Texts *texts, size_t pass, Shape shape) {
    run_menders(texts, pass, shape);
    if (!texts->automaton || !exists(texts, pass)) {
        return;
    }
    Slice text = column_text(texts->column, pass);
    PatternWriter writer = {texts->automaton, texts->alphabet, &texts->random, shape};
    for (int tries = 1;; tries++) {
        size_t offset = 0;
        pattern_write(&writer, (char *)text.data, text.size);
        if (!texts->menders.count || tries == TRIES_PER_PATTERN) {
            return;
        }
        run_menders(texts, pass, writer.shape);
        if (automaton_accepts(texts->automaton, text, &offset)) {
            return;
        }
        writer.shape = SHAPE_UNIFORM;
        strings_fill(&texts->random, writer.shape, texts->alphabet, (char *)text.data, text.size);
        run_menders(texts, pass, writer.shape);
    }
}

static void mend_all_strings(Texts *texts) {
    Generator *generator = texts->generator;
    Set made = generator->solver.known | SET_OF(texts->variable);
    FactList facts = generator->rules->constraints[texts->variable].facts;
    for (size_t i = 0; i < facts.count; i++) {
        const Fact *fact = facts.items[i];
        if (fact->kind->mend_text && !fact->automaton && !(fact->variables & ~made)) {
            fact_list_add(generator->scratch, &texts->menders, fact);
        }
    }
    bool needed = texts->menders.count || texts->automaton;
    for (size_t pass = 0; needed && pass < generator->input->extents[texts->scope].passes; pass++) {
        mend_string(texts, pass, generator->design->styles[texts->variable].content);
    }
}

// The locks of the characters from `text` on, or null if none is locked.
static bool *locks_at(const Texts *texts, const char *text) {
    return texts->locked ? texts->locked + (text - texts->column->texts[0]) : NULL;
}

// Replaces up to `wanted` of the unlocked letters in `from`, chosen evenly, and says how many.
static size_t replace(Texts *texts, char *text, size_t size, const Letters *from, Slice to,
                      size_t wanted) {
    Random *random = &texts->random;
    const bool *locked = locks_at(texts, text);
    size_t candidates = to.size ? count_in(from, text, size) : 0;
    for (size_t i = 0; locked && candidates && i < size; i++) {
        candidates -= locked[i] && from->has[(unsigned char)text[i]];
    }
    wanted = MIN(wanted, candidates);
    size_t left = wanted;
    for (size_t i = 0; left; i++) {
        if (!from->has[(unsigned char)text[i]] || (locked && locked[i])) {
            continue;
        }
        if (random_below(random, candidates) < left) {
            text[i] = to.data[random_below(random, to.size)];
            left--;
        }
        candidates--;
    }
    return wanted;
}

// Brings one count to its target. It trades with characters that no count is about where it can,
// and with those of later counts where it must.
static void meet_quota(Texts *texts, const Quotas *quotas, size_t index, char *text, size_t size) {
    const Letters *own = quotas->letters[index];
    Wide surplus = (Wide)count_in(own, text, size) - quotas->targets[index];
    size_t wanted = (size_t)wide_abs(surplus);
    for (size_t spared = quotas->count; wanted && spared > index; spared--) {
        Letters others;
        for (size_t letter = 0; letter < COUNT_OF(others.has); letter++) {
            others.has[letter] = true;
            for (size_t i = 0; i < spared; i++) {
                others.has[letter] &= !quotas->letters[i]->has[letter];
            }
        }
        char room[sizeof others.has];
        Slice to = letters_select(surplus > 0 ? &others : own, texts->alphabet, room);
        wanted -= replace(texts, text, size, surplus > 0 ? own : &others, to, wanted);
    }
}

// Moves each count of characters to the nearest value that the facts allow.
static bool meet_counts(Texts *texts, int scope, Group rows) {
    Generator *generator = texts->generator;
    Solver *solver = &generator->solver;
    char *text = (char *)texts->column->texts[rows.start];
    size_t size = (size_t)numbers_total(texts->column->values + rows.start, rows.end - rows.start);
    Quotas quotas;
    quotas.count = 0;
    if (!generator_reload(generator, scope)) {
        return false;
    }
    int length =
        rules_slot(generator->rules,
                   expr_gathered((Maker){generator->scratch, generator->grammar}, EXPR_SUM,
                                 generator->grammar->variables[texts->variable].expr, scope));
    if (length != NONE) {
        solver->ranges[length] = range_point((Wide)size);
    }
    for (int i = 0; i < generator->rules->aggregate_count; i++) {
        const Expr *count = generator->rules->aggregates[i];
        int slot = generator->grammar->variable_count + i;
        if (count->kind != EXPR_COUNT || count->variable != texts->variable) {
            continue;
        }
        Wide *target = &quotas.targets[quotas.count];
        if (!solver_propagate(solver) ||
            !solver_settle(solver, slot, (Wide)count_in(count->letters, text, size), target)) {
            return false;
        }
        solver->ranges[slot] = range_point(*target);
        quotas.letters[quotas.count++] = count->letters;
    }
    if (texts->automaton) {
        PatternWriter writer = {texts->automaton, texts->alphabet, &texts->random, SHAPE_UNIFORM};
        pattern_meet_quotas(&writer, &quotas, texts->column, rows, locks_at(texts, text));
        return true;
    }
    for (size_t i = 0; i < quotas.count; i++) {
        meet_quota(texts, &quotas, i, text, size);
    }
    return true;
}

static bool meet_all_counts(Texts *texts) {
    Generator *generator = texts->generator;
    const Input *input = generator->input;
    int scope = NONE;
    for (int i = 0; i < generator->rules->aggregate_count; i++) {
        const Expr *count = generator->rules->aggregates[i];
        if (count->kind == EXPR_COUNT && count->variable == texts->variable) {
            scope = count->scope;
        }
    }
    for (size_t pass = 0; scope != NONE && pass < input->extents[scope].passes; pass++) {
        Group rows = input_passes_within(input, texts->scope, scope, pass);
        bool wanted = rows.start < rows.end && exists(texts, rows.start);
        if (wanted && !meet_counts(texts, scope, rows)) {
            return false;
        }
    }
    return true;
}

char draft_pick(const TextDraft *draft, const Letters *letters) {
    char room[sizeof(Letters)];
    char plain[sizeof(Letters)];
    Slice choice = letters_select(letters, draft->alphabet, room);
    size_t count = 0;
    for (size_t i = 0; i < choice.size; i++) {
        plain[count] = choice.data[i];
        count += !draft->counted->has[(unsigned char)choice.data[i]];
    }
    choice = count ? (Slice){plain, count} : choice;
    return choice.size ? choice.data[random_below(draft->random, choice.size)] : (char)0;
}

static void plant_in_each_grid(Texts *texts, const Fact *fact) {
    Generator *generator = texts->generator;
    Letters counted = {0};
    for (int i = 0; i < generator->rules->aggregate_count; i++) {
        const Expr *count = generator->rules->aggregates[i];
        bool own = count->kind == EXPR_COUNT && count->variable == texts->variable;
        for (size_t letter = 0; own && letter < COUNT_OF(counted.has); letter++) {
            counted.has[letter] |= count->letters->has[letter];
        }
    }
    if (!texts->locked) {
        Wide total =
            numbers_total(texts->column->values, generator->input->extents[texts->scope].passes);
        texts->locked = ARENA_NEW(generator->scratch, bool, (size_t)total + 1);
    }
    for (size_t index = 0; index < input_group_count(generator->input, texts->scope); index++) {
        Group rows = cursor_enter(&generator->cursor, texts->scope, index);
        if (rows.start == rows.end) {
            continue;
        }
        char *text = (char *)texts->column->texts[rows.start];
        TextDraft draft = {generator,
                           &texts->random,
                           generator->design->styles[texts->variable].content,
                           texts->alphabet,
                           &counted,
                           texts->column,
                           rows,
                           text,
                           locks_at(texts, text)};
        fact->kind->planting->plant(&draft, fact);
    }
}

static bool plant_all(Texts *texts) {
    FactList facts = texts->generator->rules->constraints[texts->variable].facts;
    for (PlantStage stage = 0; stage < PLANT_STAGES; stage++) {
        bool planted = false;
        for (size_t i = 0; i < facts.count; i++) {
            const Fact *fact = facts.items[i];
            const PlantOps *planting = fact->kind->planting;
            if (planting && planting->stage == stage && fact->subjects[0] == texts->variable) {
                plant_in_each_grid(texts, fact);
                planted = true;
            }
        }
        if (planted && !meet_all_counts(texts)) {
            return false;
        }
    }
    return true;
}

// Gives a string another length, since those of its own length seem used up.
static void change_length(Texts *texts, size_t pass, Range lengths) {
    int64_t *length = &texts->column->values[pass];
    Wide longer = *length + 1;
    bool grows = texts->automaton
                     ? automaton_first_length(texts->automaton, (Range){longer, lengths.high},
                                              ASCENDING, &longer)
                     : longer <= lengths.high;
    *length = grows ? (int64_t)longer
                    : random_between(&texts->random, (int64_t)lengths.low, (int64_t)lengths.high);
    fit_length(texts, length);
    texts->column->texts[pass] = arena_alloc_raw(texts->generator->arena, (size_t)*length, 1);
}

// A string that came before is drawn again, and made longer if its length seems used up.
static bool make_distinct(Texts *texts, RowFilters filters, Group group) {
    Generator *generator = texts->generator;
    Column *column = texts->column;
    Range lengths = generator->rules->ranges[texts->variable];
    size_t tries = TRIES_PER_ROW * (group.end - group.start) + SPARE_TRIES;
    row_filters_start_group(filters, generator->scratch, group.end - group.start);
    for (size_t pass = group.start; pass < group.end; pass++) {
        for (size_t failed = 1; exists(texts, pass); failed++) {
            const Fact *refusal = row_filters_offer(filters, &generator->cursor);
            if (!refusal) {
                break;
            }
            tries--;
            if (tries == 0) {
                generator->solver.blamed = refusal;
                return false;
            }
            Wide kinds = texts->automaton
                             ? automaton_count(texts->automaton, range_point(column->values[pass]))
                             : wide_power((Wide)texts->alphabet.size, column->values[pass]);
            if (failed % TRIES_PER_LENGTH == 0 && !range_is_point(lengths) &&
                kinds < 2 * (Wide)(group.end - group.start)) {
                change_length(texts, pass, lengths);
            }
            strings_fill(&texts->random, SHAPE_UNIFORM, texts->alphabet,
                         (char *)column->texts[pass], (size_t)column->values[pass]);
            mend_string(texts, pass, SHAPE_UNIFORM);
        }
    }
    return true;
}

static int compare_texts(const void *a, const void *b) {
    const Slice *first = a;
    const Slice *second = b;
    int64_t sizes[] = {(int64_t)first->size, (int64_t)second->size};
    const char *data[] = {first->data, second->data};
    return column_compare(&(Column){.values = sizes, .texts = data}, 0, 1);
}

static void sort_group(Texts *texts, Group group, bool descending) {
    size_t count = group.end - group.start;
    Slice *sorted = arena_alloc_raw(texts->generator->scratch, count, sizeof *sorted);
    for (size_t i = 0; i < count; i++) {
        sorted[i] = column_text(texts->column, group.start + i);
    }
    qsort(sorted, count, sizeof *sorted, compare_texts);
    for (size_t i = 0; i < count; i++) {
        Slice text = sorted[descending ? count - 1 - i : i];
        texts->column->texts[group.start + i] = text.data;
        texts->column->values[group.start + i] = (int64_t)text.size;
    }
}

bool fill_text(Generator *generator, int variable) {
    const Constraints *constraints = &generator->rules->constraints[variable];
    const Variable *declared = &generator->grammar->variables[variable];
    Texts texts = {generator,
                   variable,
                   declared->scope,
                   &generator->input->columns[variable],
                   constraints->alphabet,
                   .random = generator_stream(generator->design->seed, STREAM_CONTENT + variable)};
    if (!prepare_patterns(&texts) || !write_all(&texts)) {
        return false;
    }
    if (!choices_spell(generator, variable, &texts.random)) {
        return false;
    }
    mend_all_strings(&texts);
    if (!meet_all_counts(&texts) || !plant_all(&texts)) {
        return false;
    }
    RowFilters filters = row_filters_new(generator, SET_OF(variable));
    const Fact *order = constraints_order(constraints);
    for (size_t index = 0; index < input_group_count(generator->input, texts.scope); index++) {
        Group group = input_group(generator->input, texts.scope, index);
        if (filters.count && !make_distinct(&texts, filters, group)) {
            return false;
        }
        if (order && !declared->guard.branches) {
            sort_group(&texts, group, order->direction == DESCENDING);
        }
    }
    return true;
}

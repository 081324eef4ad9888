#include "generators/random.h"
#include "grammar/edit/numbers.h"
#include "grammar/edits.h"
#include "grammar/validate/check.h"

#include <string.h>

enum { TRIES = 12 };

typedef struct {
    InputEdit edit;
    const Input *other; // the input itself, if no other was given
    const Literals *literals;
    Random *random;
} Mutation;

// Makes one change to the edit. False if the input has nothing to make it on.
typedef bool Change(Mutation *mutation);

static size_t below(Mutation *mutation, size_t count) {
    return random_below(mutation->random, count);
}

// The set is not empty.
static int pick_member(Mutation *mutation, Set set) {
    for (size_t skip = below(mutation, (size_t)__builtin_popcountll(set)); skip > 0; skip--) {
        set &= set - 1;
    }
    return __builtin_ctzll(set);
}

static size_t passes_of(const Input *input, int variable) {
    return input->extents[input->grammar->variables[variable].scope].passes;
}

static bool pick_cell(Mutation *mutation, const Input *input, Set variables, Cell *cell) {
    if (!variables) {
        return false;
    }
    cell->variable = pick_member(mutation, variables);
    size_t passes = passes_of(input, cell->variable);
    cell->pass = passes ? below(mutation, passes) : 0;
    return passes && cell_exists(input, *cell);
}

// A bound, a neighbour of the present value or of another one, or any value in the range.
static Wide draw_value(Mutation *mutation, Cell cell, Range range) {
    const Input *input = &mutation->edit.input;
    const Grammar *grammar = input->grammar;
    Wide value = input->columns[cell.variable].values[cell.pass];
    Wide step = below(mutation, 2) ? 1 : -1;
    Set sources = below(mutation, 2) ? SET_OF(cell.variable) : grammar_variables(grammar);
    size_t way = below(mutation, 6);
    const Literals *literals = mutation->literals;
    Cell copied;
    if (literals->number_count && !below(mutation, 8)) {
        Wide literal = literals->numbers[below(mutation, literals->number_count)];
        Wide unit = wide_power(10, grammar->variables[cell.variable].decimals);
        return wide_add(wide_multiply(literal, unit), below(mutation, 2) ? 0 : step);
    }
    if (way == 0) {
        return (step < 0 ? range.low : range.high) - (below(mutation, 4) ? 0 : step);
    }
    if (way == 1) {
        return value + step;
    }
    if (way == 2) {
        return step < 0 ? value / 2 : value * 2;
    }
    if (way < 5 && pick_cell(mutation, input, sources, &copied)) {
        return input->columns[copied.variable].values[copied.pass] + (way == 3 ? 0 : step);
    }
    return random_between(mutation->random, wide_clamp(range.low), wide_clamp(range.high));
}

static bool change_number_at(Mutation *mutation, Cell cell) {
    InputEdit *edit = &mutation->edit;
    const Rules *rules = edit->rules;
    Range range = cell_range(&edit->input, rules->all, cell, rules->ranges[cell.variable]);
    if (range.low > range.high) {
        return false;
    }
    Wide value = range_nearest(range, draw_value(mutation, cell, range));
    const Constraints *constraints = &rules->constraints[cell.variable];
    bool allowed =
        constraints_first_value(constraints, (Range){value, range.high}, ASCENDING, &value) ||
        constraints_first_value(constraints, range, DESCENDING, &value);
    edit_column(edit, cell.variable)->values[cell.pass] = wide_clamp(value);
    return allowed;
}

static bool change_number(Mutation *mutation) {
    const Input *input = &mutation->edit.input;
    Cell cell;
    return pick_cell(mutation, input, edit_free_numbers(input->grammar), &cell) &&
           change_number_at(mutation, cell);
}

// A character of the text, or any of the variable's alphabet.
static char draw_letter(Mutation *mutation, int variable, Slice text) {
    Slice alphabet = mutation->edit.rules->constraints[variable].alphabet;
    Slice letters = text.size && (!alphabet.size || below(mutation, 2)) ? text : alphabet;
    return (char)(letters.size ? letters.data[below(mutation, letters.size)] : 'a');
}

// Replaces one character, or swaps two.
static bool change_letter_at(Mutation *mutation, Cell cell) {
    Slice text = column_text(&mutation->edit.input.columns[cell.variable], cell.pass);
    if (!text.size) {
        return false;
    }
    char *letters = edit_text(&mutation->edit, cell.variable, cell.pass);
    size_t first = below(mutation, text.size);
    if (below(mutation, 4)) {
        letters[first] = draw_letter(mutation, cell.variable, text);
    } else {
        size_t second = below(mutation, text.size);
        letters[first] = text.data[second];
        letters[second] = text.data[first];
    }
    return true;
}

static bool change_letter(Mutation *mutation) {
    const Input *input = &mutation->edit.input;
    Cell cell;
    return pick_cell(mutation, input, input->grammar->strings, &cell) &&
           change_letter_at(mutation, cell);
}

// Chooses a count or a string's length for the edit's cut, and gives its value, or -1.
static int64_t pick_count(Mutation *mutation) {
    InputEdit *edit = &mutation->edit;
    Cell cell;
    if (!pick_cell(mutation, &edit->input, edit->rules->sizes & ~edit->input.grammar->tags,
                   &cell)) {
        return -1;
    }
    int64_t count = edit->input.columns[cell.variable].values[cell.pass];
    edit->counts = edit_equal_sizes(edit->rules, cell.variable);
    edit->scope = edit->input.grammar->variables[cell.variable].scope;
    edit->pass = cell.pass;
    edit->cut.start = count > 0 ? (int64_t)below(mutation, (size_t)count) : 0;
    return count < VALUE_LIMIT ? count : -1;
}

static bool drop(Mutation *mutation) {
    InputEdit *edit = &mutation->edit;
    int64_t count = pick_count(mutation);
    if (count < 1) {
        return false;
    }
    edit->cut.size = count - edit->cut.start > 1 && !below(mutation, 4) ? 2 : 1;
    return edit_cut(edit, (References)below(mutation, REFERENCES_COUNT));
}

static void insert_letter(Mutation *mutation, Cell cell) {
    InputEdit *edit = &mutation->edit;
    Column *column = edit_column(edit, cell.variable);
    Slice text = column_text(column, cell.pass);
    Slice before = slice_part(text, 0, (size_t)edit->cut.start);
    Slice after = slice_part(text, before.size, text.size);
    Slice repeated = slice_part(after, 0, 1);
    char letter = draw_letter(mutation, cell.variable, below(mutation, 2) ? repeated : text);
    column->texts[cell.pass] =
        arena_format(edit->arena, "%.*s%c%.*s", SLICE_ARGS(before), letter, SLICE_ARGS(after));
}

// Raises a count by one, which repeats a row or adds a character.
static bool duplicate(Mutation *mutation) {
    InputEdit *edit = &mutation->edit;
    if (pick_count(mutation) < 0) {
        return false;
    }
    edit->grows = true;
    FOR_EACH(variable, edit->counts) {
        Group passes = edit_passes(edit, edit->input.grammar->variables[variable].scope);
        Column *column = edit_column(edit, variable);
        for (size_t pass = passes.start; pass < passes.end; pass++) {
            if (column->texts) {
                insert_letter(mutation, (Cell){variable, pass});
            }
            column->values[pass]++;
        }
    }
    return true;
}

// Makes a repeated row differ. Taking the top of the range names the new vertex of a tree, or the
// new element of a permutation.
static bool vary_copy(Mutation *mutation, Cell cell) {
    InputEdit *edit = &mutation->edit;
    if (set_has(edit->input.grammar->strings, cell.variable)) {
        return change_letter_at(mutation, cell);
    }
    if (below(mutation, 3)) {
        return change_number_at(mutation, cell);
    }
    Range range =
        cell_range(&edit->input, edit->rules->all, cell, edit->rules->ranges[cell.variable]);
    edit_column(edit, cell.variable)->values[cell.pass] = wide_clamp(range.high);
    return true;
}

static bool insert(Mutation *mutation) {
    if (!duplicate(mutation)) {
        return false;
    }
    InputEdit first = mutation->edit;
    const Input *grown = edit_build(&first, first.arena);
    if (!grown) {
        return false;
    }
    mutation->edit = edit_new(first.arena, first.rules, grown);
    const Grammar *grammar = grown->grammar;
    Set changeable = edit_free_numbers(grammar) | grammar->strings;
    for (int scope = 1; scope < grammar->scope_count; scope++) {
        Set variables = grammar->scopes[scope].variables & changeable;
        if (first.added[scope] && variables) {
            Cell cell = {pick_member(mutation, variables), first.added[scope]};
            if (cell_exists(grown, cell) && !vary_copy(mutation, cell)) {
                return false;
            }
        }
    }
    return true;
}

// Overwrites these variables of one row with those of a row of `source`.
static void copy_row(InputEdit *edit, Set variables, size_t pass, const Input *source,
                     size_t from) {
    FOR_EACH(variable, variables) {
        Column *column = edit_column(edit, variable);
        column->values[pass] = source->columns[variable].values[from];
        if (column->texts) {
            column->texts[pass] = source->columns[variable].texts[from];
        }
    }
}

// Picks a value, and gives the variables to move with it: itself, or its row without the counts.
static Set pick_row(Mutation *mutation, Cell *cell) {
    const Grammar *grammar = mutation->edit.input.grammar;
    Set movable = edit_free_numbers(grammar) | grammar->strings | grammar->tags;
    if (!pick_cell(mutation, &mutation->edit.input, movable, cell)) {
        return 0;
    }
    Set row = grammar->scopes[grammar->variables[cell->variable].scope].variables & movable;
    return row & grammar->tags || below(mutation, 3) ? row : SET_OF(cell->variable);
}

static bool swap_rows(Mutation *mutation) {
    InputEdit *edit = &mutation->edit;
    Cell cell;
    Set variables = pick_row(mutation, &cell);
    if (!variables) {
        return false;
    }
    size_t passes = passes_of(&edit->input, cell.variable);
    size_t second = below(mutation, 2) ? (cell.pass + 1) % passes : below(mutation, passes);
    InputEdit before = edit_new(edit->arena, edit->rules, &edit->input);
    copy_row(edit, variables, cell.pass, &before.input, second);
    copy_row(edit, variables, second, &before.input, cell.pass);
    return true;
}

// Overwrites a run of rows with a run of the other input.
static bool splice_rows(Mutation *mutation) {
    Cell cell;
    Set variables = pick_row(mutation, &cell);
    size_t theirs = variables ? passes_of(mutation->other, cell.variable) : 0;
    if (!theirs) {
        return false;
    }
    size_t from = below(mutation, theirs);
    size_t room = MIN(theirs - from, passes_of(&mutation->edit.input, cell.variable) - cell.pass);
    for (size_t i = 1 + below(mutation, room); i-- > 0;) {
        copy_row(&mutation->edit, variables, cell.pass + i, mutation->other, from + i);
    }
    return true;
}

static bool splice_letters(Mutation *mutation) {
    InputEdit *edit = &mutation->edit;
    Cell ours;
    Cell theirs;
    if (!pick_cell(mutation, &edit->input, edit->input.grammar->strings, &ours) ||
        !pick_cell(mutation, mutation->other, SET_OF(ours.variable), &theirs)) {
        return false;
    }
    Slice source = column_text(&mutation->other->columns[theirs.variable], theirs.pass);
    size_t size = column_text(&edit->input.columns[ours.variable], ours.pass).size;
    if (!size || !source.size) {
        return false;
    }
    size_t run = 1 + below(mutation, MIN(size, source.size));
    size_t start = below(mutation, size - run + 1);
    size_t from = below(mutation, source.size - run + 1);
    memcpy(edit_text(edit, ours.variable, ours.pass) + start, source.data + from, run);
    return true;
}

// A literal word, or some string of the other input; empty if the draw found neither.
static Slice draw_word(Mutation *mutation) {
    const Literals *literals = mutation->literals;
    const Input *other = mutation->other;
    Cell cell;
    if (literals->word_count && below(mutation, 4)) {
        return slice_of(literals->words[below(mutation, literals->word_count)]);
    }
    return pick_cell(mutation, other, other->grammar->strings, &cell)
               ? column_text(&other->columns[cell.variable], cell.pass)
               : (Slice){0};
}

// Puts a word in place of a string or of a part of it, or between two of its characters. Where
// facts tie the string's length to other sizes, the word overwrites as many characters as it has.
static bool put_word(Mutation *mutation) {
    InputEdit *edit = &mutation->edit;
    Slice word = draw_word(mutation);
    Cell cell;
    if (!word.size || !pick_cell(mutation, &edit->input, edit->input.grammar->strings, &cell)) {
        return false;
    }
    Column *column = edit_column(edit, cell.variable);
    Slice text = column_text(column, cell.pass);
    bool is_tied = edit_equal_sizes(edit->rules, cell.variable) != SET_OF(cell.variable);
    size_t start = 0;
    size_t end = text.size;
    if (is_tied || !below(mutation, 4)) {
        word = slice_part(word, 0, text.size);
        start = below(mutation, text.size - word.size + 1);
        end = start + word.size;
    } else if (!below(mutation, 3)) {
        start = end = below(mutation, text.size + 1);
    }
    Slice before = slice_part(text, 0, start);
    Slice after = slice_part(text, end, text.size);
    column->texts[cell.pass] = arena_format(edit->arena, "%.*s%.*s%.*s", SLICE_ARGS(before),
                                            SLICE_ARGS(word), SLICE_ARGS(after));
    column->values[cell.pass] = (int64_t)(before.size + word.size + after.size);
    return true;
}

static bool same_values(const Input *a, const Input *b) {
    FOR_EACH(variable, grammar_variables(a->grammar)) {
        const Column *first = &a->columns[variable];
        const Column *second = &b->columns[variable];
        if (passes_of(a, variable) != passes_of(b, variable)) {
            return false;
        }
        for (size_t pass = 0; pass < passes_of(a, variable); pass++) {
            if (first->values[pass] != second->values[pass] ||
                !slice_equal(column_text(first, pass), column_text(second, pass))) {
                return false;
            }
        }
    }
    return true;
}

const Input *input_mutate(Arena *arena, const Region *region, const Input *input,
                          const Input *other, const Literals *literals, uint64_t seed) {
    enum { STRING_CHANGES = 6 };
    static const Literals none = {0};
    // The last STRING_CHANGES are only for grammars with strings.
    static Change *const changes[] = {
        change_number, change_number,  change_number, change_number, insert,      insert,
        duplicate,     drop,           drop,          swap_rows,     splice_rows, change_letter,
        change_letter, splice_letters, put_word,      put_word,      put_word};
    size_t change_count = COUNT_OF(changes) - (input->grammar->strings ? 0 : STRING_CHANGES);
    const Rules *rules = edit_rules(region);
    Random random = random_new(seed, 0);
    SCOPED_ARENA Arena scratch = {0};
    for (int attempt = 0; attempt < TRIES; attempt++) {
        arena_reset(&scratch);
        Mutation mutation = {edit_new(&scratch, rules, input), other ? other : input,
                             literals ? literals : &none, &random};
        bool changed = changes[random_below(&random, change_count)](&mutation);
        const Input *result = changed ? edit_build(&mutation.edit, &scratch) : NULL;
        if (result && result->size <= VALUE_LIMIT && !same_values(input, result) &&
            !region_broken_fact(region, NULL, result)) {
            InputEdit copy = edit_new(&scratch, rules, result);
            copy.exact = true;
            return edit_build(&copy, arena);
        }
    }
    return NULL;
}

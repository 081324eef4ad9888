#include "grammar/shrink/shrinker.h"

// Values that move towards their target together.
typedef struct {
    Shrinker *shrinker;
    int variable;
    Group passes;
    bool with_equals; // and so does every other number that equals the one in `passes`
} Lowering;

static size_t passes_of(const Shrinker *shrinker, int variable) {
    return shrinker->best->extents[shrinker->rules->grammar->variables[variable].scope].passes;
}

static Wide distance_at(const Lowering *lowering, size_t pass) {
    const Shrinker *shrinker = lowering->shrinker;
    return (Wide)shrinker->best->columns[lowering->variable].values[pass] -
           shrink_target(shrinker->rules, lowering->variable);
}

// The least and the greatest distance from the target.
static Range distances(const Lowering *lowering) {
    Range range = {WIDE_LIMIT, 0};
    for (size_t pass = lowering->passes.start;
         pass < MIN(lowering->passes.end, passes_of(lowering->shrinker, lowering->variable));
         pass++) {
        Wide distance = wide_abs(distance_at(lowering, pass));
        range = (Range){MIN(range.low, distance), MAX(range.high, distance)};
    }
    return (Range){MIN(range.low, range.high), range.high};
}

static void replace_equals(InputEdit *edit, int64_t old, int64_t value) {
    const Rules *rules = edit->rules;
    FOR_EACH(variable, grammar_variables(rules->grammar) & ~rules->sizes & ~rules->structured) {
        const Variable *declared = &rules->grammar->variables[variable];
        for (size_t pass = 0; declared->kind == VARIABLE_NUMBER &&
                              pass < edit->input.extents[declared->scope].passes;
             pass++) {
            if (edit->input.columns[variable].values[pass] == old) {
                edit_column(edit, variable)->values[pass] = value;
            }
        }
    }
}

// The first value that the variable's constraints allow on the way from `value` to the target.
static int64_t allowed_towards(const Lowering *lowering, Wide value, int64_t target) {
    const Constraints *constraints = &lowering->shrinker->rules->constraints[lowering->variable];
    Range between = {MIN(value, target), MAX(value, target)};
    constraints_first_value(constraints, between, value < target ? ASCENDING : DESCENDING, &value);
    return (int64_t)value;
}

// Shifts each distance right by `bits`, and takes `amount` off.
static bool try_lowering(const Lowering *lowering, int bits, Wide amount) {
    Shrinker *shrinker = lowering->shrinker;
    if (!shrink_goes_on(shrinker)) {
        return false;
    }
    InputEdit edit = shrink_new_edit(shrinker);
    int64_t *values = edit_column(&edit, lowering->variable)->values;
    int64_t target = shrink_target(shrinker->rules, lowering->variable);
    for (size_t pass = lowering->passes.start;
         pass < MIN(lowering->passes.end, passes_of(shrinker, lowering->variable)); pass++) {
        Wide distance = distance_at(lowering, pass);
        Wide left = MAX((wide_abs(distance) >> bits) - amount, 0);
        int64_t value = allowed_towards(lowering, target + (distance < 0 ? -left : left), target);
        if (lowering->with_equals) {
            replace_equals(&edit, values[pass], value);
        }
        values[pass] = value;
    }
    return shrink_offer(shrinker, &edit);
}

static bool try_target(const Lowering *lowering) {
    return distances(lowering).high == 0 || try_lowering(lowering, 64, 0);
}

// Halves the values as often as they can take, finding how often by bisection.
static void scale_down(const Lowering *lowering) {
    if (!try_lowering(lowering, 1, 0)) {
        return;
    }
    for (int bits = 32; bits > 0; bits /= 2) {
        if (distances(lowering).high >> bits) {
            try_lowering(lowering, bits, 0);
        }
    }
}

// Takes off as much as the values can lose, by bisection, unless they cannot even lose a little.
static void shift_down(const Lowering *lowering) {
    Wide room = distances(lowering).low;
    if (room == 0 || try_lowering(lowering, 0, room) ||
        !(try_lowering(lowering, 0, 1) || (room > 2 && try_lowering(lowering, 0, 2)))) {
        return;
    }
    for (Wide step = (Wide)1 << 63; step > 0; step /= 2) {
        if (step < distances(lowering).low) {
            try_lowering(lowering, 0, step);
        }
    }
}

static void try_compressing(Shrinker *shrinker, int variable) {
    InputEdit edit = shrink_new_edit(shrinker);
    edit_compress(&edit, variable, edit_column(&edit, variable)->values,
                  passes_of(shrinker, variable), shrink_target(shrinker->rules, variable));
    shrink_offer(shrinker, &edit);
}

static void lower_fully(const Lowering *lowering) {
    if (!try_target(lowering)) {
        scale_down(lowering);
        shift_down(lowering);
    }
}

// A variable's values, or its letters, in parts of one size.
typedef struct {
    Shrinker *shrinker;
    int variable;
    size_t size;
} Parts;

static Group part_at(const Parts *parts, size_t index) {
    return (Group){index * parts->size, (index + 1) * parts->size};
}

static void lower_part(void *context, size_t index) {
    const Parts *parts = context;
    try_target(&(Lowering){parts->shrinker, parts->variable, part_at(parts, index), false});
}

// Lowers one value: first along with the numbers that equal it, since the failure may need that
// tie, and then alone.
static void lower_one(void *context, size_t pass) {
    const Parts *parts = context;
    Shrinker *shrinker = parts->shrinker;
    int variable = parts->variable;
    bool plain = shrinker->rules->grammar->variables[variable].kind == VARIABLE_NUMBER &&
                 !set_has(shrinker->rules->structured, variable);
    if (plain) {
        lower_fully(&(Lowering){shrinker, variable, {pass, pass + 1}, .with_equals = true});
    }
    lower_fully(&(Lowering){shrinker, variable, {pass, pass + 1}, .with_equals = false});
}

void shrink_numbers(Shrinker *shrinker, int variable) {
    size_t count = passes_of(shrinker, variable);
    Lowering all = {shrinker, variable, {0, count}, false};
    if (try_target(&all)) {
        return;
    }
    if (count > 1) {
        try_compressing(shrinker, variable);
        scale_down(&all);
    }
    for (size_t size = count / 2; size > 0 && shrink_allows(shrinker, count, size); size /= 2) {
        shrink_each(shrinker, (count + size - 1) / size, lower_part,
                    &(Parts){shrinker, variable, size});
    }
    if (count > 1) {
        shift_down(&all);
    }
    if (shrink_allows(shrinker, count, 1)) {
        shrink_each(shrinker, count, lower_one, &(Parts){shrinker, variable, 1});
    }
}

// Among the letters from `start` to before `end` of all the strings, replaces `old`, or all of them
// if that is NONE, where the new letter comes earlier.
static bool try_letters(Shrinker *shrinker, int variable, Group letters, int old, char letter) {
    InputEdit edit = shrink_new_edit(shrinker);
    const Column *column = &shrinker->best->columns[variable];
    bool changed = false;
    size_t offset = 0;
    for (size_t pass = 0; pass < passes_of(shrinker, variable) && offset < letters.end; pass++) {
        size_t end = offset + (size_t)column->values[pass];
        char *text = end > letters.start ? edit_text(&edit, variable, pass) : NULL;
        for (size_t at = MAX(offset, letters.start); text && at < MIN(end, letters.end); at++) {
            if ((old == NONE || text[at - offset] == old) && letter < text[at - offset]) {
                text[at - offset] = letter;
                changed = true;
            }
        }
        offset = end;
    }
    shrinker->wasted += changed ? 0 : passes_of(shrinker, variable);
    return changed && shrink_offer(shrinker, &edit);
}

static void lower_letters(void *context, size_t index) {
    const Parts *parts = context;
    Slice alphabet = parts->shrinker->rules->constraints[parts->variable].alphabet;
    try_letters(parts->shrinker, parts->variable, part_at(parts, index), NONE, alphabet.data[0]);
}

void shrink_letters(Shrinker *shrinker, int variable) {
    enum { FIRST_LETTERS = 3 };
    Slice alphabet = shrinker->rules->constraints[variable].alphabet;
    size_t count = 0;
    for (size_t pass = 0; pass < passes_of(shrinker, variable); pass++) {
        count += (size_t)shrinker->best->columns[variable].values[pass];
    }
    for (size_t size = count; size > 0 && shrink_allows(shrinker, count, size); size /= 2) {
        shrink_each(shrinker, (count + size - 1) / size, lower_letters,
                    &(Parts){shrinker, variable, size});
    }
    for (size_t old = 1; old < alphabet.size; old++) {
        for (size_t i = 0; i < MIN(old, FIRST_LETTERS) && shrink_goes_on(shrinker); i++) {
            try_letters(shrinker, variable, (Group){0, count}, alphabet.data[old],
                        alphabet.data[i]);
        }
    }
}

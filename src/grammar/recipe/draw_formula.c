// The weights here are repeats in lists, and percentages. Each use of the dice has a statement of
// its own, since C leaves the order within an expression to the compiler.
#include "grammar/recipe/draw_formula.h"

#include "grammar/recipe/apply.h"

#include <string.h>

enum { LONGEST_WORD = 64, LITERAL_TRIES = 4, LARGEST_STEP = 400000 };

static Segment named(Shape shape) {
    return (Segment){.shape = shape};
}

// Finds a literal, or a neighbour of one, that the variable can take.
static bool draw_literal(Dice *dice, int variable, int64_t *value) {
    static const int offsets[] = {-1, 0, 0, 1};
    const Literals *literals = dice->literals;
    Wide unit = wide_power(10, dice->rules->grammar->variables[variable].decimals);
    for (int i = 0; literals->number_count && i < LITERAL_TRIES; i++) {
        Wide literal = literals->numbers[random_below(&dice->random, literals->number_count)];
        literal = wide_add(wide_multiply(literal, unit), DICE_PICK(dice, offsets));
        if (range_has(dice->rules->ranges[variable], literal) && wide_is_narrow(literal)) {
            *value = (int64_t)literal;
            return true;
        }
    }
    return false;
}

// A literal word that is short and printable, or else the empty slice.
static Slice draw_word(Dice *dice) {
    const Literals *literals = dice->literals;
    if (!literals->word_count) {
        return (Slice){0};
    }
    Slice word = slice_of(literals->words[random_below(&dice->random, literals->word_count)]);
    word = slice_part(word, 0, LONGEST_WORD);
    for (size_t i = 0; i < word.size; i++) {
        if (word.data[i] < ' ' || word.data[i] > '~') {
            return (Slice){0};
        }
    }
    return (Slice){arena_copy(dice->arena, word), word.size};
}

// A few literal words in a row.
static Slice draw_words(Dice *dice) {
    Slice words = draw_word(dice);
    while (words.size && words.size < LONGEST_WORD && dice_chance(dice, 55)) {
        Slice next = draw_word(dice);
        words =
            slice_of(arena_format(dice->arena, "%.*s%.*s", SLICE_ARGS(words), SLICE_ARGS(next)));
    }
    return words;
}

static Band draw_band(Dice *dice) {
    static const Placement placements[] = {PLACEMENT_ZERO, PLACEMENT_ZERO, PLACEMENT_ZERO,
                                           PLACEMENT_ZERO, PLACEMENT_ZERO, PLACEMENT_LOW,
                                           PLACEMENT_HIGH, PLACEMENT_HIGH, PLACEMENT_MIDDLE,
                                           PLACEMENT_NONE, PLACEMENT_NONE, PLACEMENT_NONE};
    static const int64_t widths[] = {2, 3, 3, 4, 5, 6, 8, 10, 12, 20, 30, 100};
    Band band = {.placement = DICE_PICK(dice, placements)};
    if (band.placement != PLACEMENT_NONE) {
        band.width = dice_chance(dice, 80) ? DICE_PICK(dice, widths)
                                           : number_log(&dice->random, 16, INT32_MAX);
    }
    return band;
}

Dice dice_new(Arena *arena, const Rules *rules, const Literals *literals, uint64_t seed) {
    static const Literals none = {0};
    static const int64_t letter_counts[] = {0, 0, 0, 2, 2, 2, 3, 3, 4};
    Dice dice = {arena, rules, literals ? literals : &none, .random = random_new(seed, 0)};
    dice.band = draw_band(&dice);
    dice.shares_band = dice_chance(&dice, 55);
    dice.is_orderly = dice_chance(&dice, 25);
    dice.letter_count = DICE_PICK(&dice, letter_counts);
    if (rules->grammar->strings && dice_chance(&dice, 25)) {
        dice.letters = draw_words(&dice);
    }
    return dice;
}

static void give_band(Dice *dice, int variable, Segment *segment) {
    Band band = dice->band;
    if (!dice->shares_band || dice_chance(dice, 15)) {
        band = draw_band(dice);
        if (band.width && dice_chance(dice, 15) && draw_literal(dice, variable, &band.centre)) {
            band.placement = PLACEMENT_AROUND;
        }
    }
    // With decimals, a band a few units wide matters as much as one of a few last digits.
    int decimals = dice->rules->grammar->variables[variable].decimals;
    if (decimals && band.width && dice_chance(dice, 70)) {
        int64_t unit = wide_clamp(wide_power(10, decimals));
        segment->step = dice_chance(dice, 50) ? unit : 0;
        band.width = segment->step ? band.width : wide_clamp((Wide)band.width * unit);
    }
    Range range = dice->rules->ranges[variable];
    if (band.width <= range.high - range.low) {
        segment->placement = band.placement;
        segment->centre = band.centre;
        segment->width = band.width;
    }
}

// Makes the segment a copy of an earlier variable, if there is one to copy.
static bool draw_copy(Dice *dice, int variable, bool is_length, Segment *segment) {
    static const int64_t offsets[] = {0, 0, 0, -1, 1};
    const Grammar *grammar = dice->rules->grammar;
    int originals[VARIABLE_LIMIT];
    size_t count = 0;
    for (int original = 0; original < variable; original++) {
        originals[count] = original;
        count += formula_can_copy(grammar, variable, is_length, original);
    }
    if (count == 0) {
        return false;
    }
    // The nearest variables are the likeliest to be of one kind with this one.
    size_t back = (size_t)number_log(&dice->random, 0, (int64_t)count - 1);
    *segment = (Segment){SOURCE_COPY, .original = originals[count - 1 - back]};
    if (is_length || !set_has(grammar->strings, variable)) {
        segment->plus = DICE_PICK(dice, offsets);
    }
    return true;
}

// Makes the segment up to `most` literals, if the variable can take any.
static bool draw_given(Dice *dice, int variable, size_t most, Segment *segment) {
    Segment given = {.source = most > 1 ? SOURCE_PICK : SOURCE_VALUES};
    while (given.given_count < most &&
           draw_literal(dice, variable, &given.given[given.given_count])) {
        given.given_count++;
    }
    *segment = given.given_count ? given : *segment;
    return given.given_count > 0;
}

Segment dice_size(Dice *dice, int variable) {
    static const Shape shapes[] = {SHAPE_UNIFORM, SHAPE_UNIFORM, SHAPE_UNIFORM, SHAPE_LOG,
                                   SHAPE_LOG,     SHAPE_HIGH,    SHAPE_HIGH,    SHAPE_LOW,
                                   SHAPE_MIN,     SHAPE_POWERS};
    Segment segment = named(DICE_PICK(dice, shapes));
    if (dice_chance(dice, 15)) {
        draw_given(dice, variable, 1, &segment);
    } else if (dice_chance(dice, 10)) {
        draw_copy(dice, variable, set_has(dice->rules->grammar->strings, variable), &segment);
    }
    return segment;
}

Segment dice_number(Dice *dice, int variable) {
    static const Shape anywhere[] = {SHAPE_LOG,   SHAPE_LOG,    SHAPE_LOG,  SHAPE_MIN,
                                     SHAPE_MAX,   SHAPE_MAX,    SHAPE_ENDS, SHAPE_POWERS,
                                     SHAPE_ROUND, SHAPE_UNIFORM};
    Segment segment = named(SHAPE_UNIFORM);
    if ((dice_chance(dice, 12) && draw_given(dice, variable, 1, &segment)) ||
        (dice_chance(dice, 12) && draw_copy(dice, variable, false, &segment))) {
        return segment;
    }
    if (dice_chance(dice, dice->shares_band ? 70 : 25)) {
        give_band(dice, variable, &segment);
        return segment;
    }
    return named(DICE_PICK(dice, anywhere));
}

static void give_maps(Dice *dice, Segment *segment) {
    static const MapKind kinds[] = {MAP_REVERSE, MAP_REVERSE, MAP_REVERSE, MAP_FOLD,
                                    MAP_ZIGZAG,  MAP_DIVIDE,  MAP_MODULO};
    static const size_t counts[] = {0, 0, 0, 1, 1, 1, 1, 2, 2, 3};
    static const size_t divisors[] = {0, 0, 2, 2, 2, 3, 4, 10};
    segment->map_count = DICE_PICK(dice, counts);
    for (size_t i = 0; i < segment->map_count; i++) {
        segment->maps[i].kind = DICE_PICK(dice, kinds);
        segment->maps[i].by = segment->maps[i].kind >= MAP_DIVIDE ? DICE_PICK(dice, divisors) : 0;
    }
}

// A step that the variable's range has room for many of, or 0.
static int64_t draw_step(Dice *dice, int variable) {
    enum { LEAST_STEPS = 16 };
    Range range = dice->rules->ranges[variable];
    int64_t most = wide_clamp((range.high - range.low) / LEAST_STEPS);
    const Literals *literals = dice->literals;
    int64_t step = 0;
    if (literals->number_count && dice_chance(dice, 35)) {
        step = literals->numbers[random_below(&dice->random, literals->number_count)];
    } else if (dice_chance(dice, 55)) {
        step = number_prime_step(&dice->random, (uint64_t)MIN(most, LARGEST_STEP));
    } else {
        step = dice_chance(dice, 50) ? 2 : (int64_t)1 << random_between(&dice->random, 2, 32);
    }
    return step > 1 && step <= most ? step : 0;
}

static Segment draw_index(Dice *dice, int variable) {
    static const Placement placements[] = {PLACEMENT_LOW,   PLACEMENT_LOW,    PLACEMENT_HIGH,
                                           PLACEMENT_ZERO,  PLACEMENT_MIDDLE, PLACEMENT_SPREAD,
                                           PLACEMENT_SPREAD};
    Segment segment = {SOURCE_INDEX, .placement = DICE_PICK(dice, placements)};
    give_maps(dice, &segment);
    if (segment.placement != PLACEMENT_SPREAD && dice_chance(dice, 40)) {
        segment.step = draw_step(dice, variable);
    }
    return segment;
}

Segment dice_column(Dice *dice, int variable) {
    static const Shape plain[] = {SHAPE_MIN, SHAPE_MAX, SHAPE_MAX, SHAPE_EQUAL, SHAPE_UNIFORM};
    static const Shape shapes[] = {
        SHAPE_LOG,         SHAPE_LOG,      SHAPE_MIN,          SHAPE_MAX,        SHAPE_EXTREMES,
        SHAPE_EQUAL,       SHAPE_FEW,      SHAPE_FEW,          SHAPE_SORTED,     SHAPE_SORTED,
        SHAPE_REVERSED,    SHAPE_REVERSED, SHAPE_PERIODIC,     SHAPE_PALINDROME, SHAPE_NARROW,
        SHAPE_RUNS,        SHAPE_RUNS,     SHAPE_ENDS,         SHAPE_ZIGZAG,     SHAPE_ORGAN_PIPE,
        SHAPE_PRIME_STEPS, SHAPE_POWERS,   SHAPE_NEARLY_EQUAL, SHAPE_SKEWED};
    Segment segment = named(SHAPE_UNIFORM);
    if (dice_chance(dice, dice->is_orderly ? 60 : 6)) {
        return draw_index(dice, variable);
    }
    if (dice_chance(dice, dice->is_orderly ? 25 : 7) &&
        draw_copy(dice, variable, false, &segment)) {
        segment.map_count = dice_chance(dice, 20); // the first kind of map reverses
        return segment;
    }
    if (dice->is_orderly) {
        return named(DICE_PICK(dice, plain));
    }
    if (dice_chance(dice, 8) &&
        draw_given(dice, variable, (size_t)random_between(&dice->random, 2, 4), &segment)) {
        segment.noise = dice_chance(dice, 30) ? 30 : 0;
        return segment;
    }
    segment.shape = dice_chance(dice, 50) ? SHAPE_UNIFORM : DICE_PICK(dice, shapes);
    give_band(dice, variable, &segment);
    if (!segment.step && dice_chance(dice, 5)) {
        segment.step = draw_step(dice, variable);
    }
    return segment;
}

Segment dice_text(Dice *dice, int variable) {
    static const Shape shapes[] = {
        SHAPE_UNIFORM,    SHAPE_UNIFORM,      SHAPE_UNIFORM,    SHAPE_UNIFORM,   SHAPE_UNIFORM,
        SHAPE_UNIFORM,    SHAPE_RUNS,         SHAPE_RUNS,       SHAPE_RUNS,      SHAPE_MIN,
        SHAPE_MAX,        SHAPE_EQUAL,        SHAPE_SORTED,     SHAPE_REVERSED,  SHAPE_PERIODIC,
        SHAPE_PALINDROME, SHAPE_NEARLY_EQUAL, SHAPE_THUE_MORSE, SHAPE_FIBONACCI, SHAPE_SKEWED,
        SHAPE_RARE,       SHAPE_LOG,          SHAPE_EXTREMES,   SHAPE_LOW};
    static const int64_t noises[] = {0, 0, 5, 15, 30};
    static const Placement ends[] = {PLACEMENT_LOW, PLACEMENT_LOW, PLACEMENT_HIGH};
    Slice alphabet = dice->rules->constraints[variable].alphabet;
    Segment segment = {.source = SOURCE_TEXT};
    if (dice_chance(dice, 15)) {
        segment.text = draw_words(dice);
    } else if (alphabet.size && dice_chance(dice, 10)) {
        // One letter, such as a grid's floor, with the others strewn over it.
        char letter = alphabet.data[random_below(&dice->random, alphabet.size)];
        segment.text =
            (Slice){arena_copy(dice->arena, (Slice){&letter, 1}), letter >= ' ' && letter <= '~'};
    }
    if (segment.text.size ||
        (dice_chance(dice, 20) && draw_copy(dice, variable, false, &segment))) {
        segment.noise = DICE_PICK(dice, noises);
        segment.map_count = segment.source == SOURCE_COPY && dice_chance(dice, 20);
        return segment;
    }
    segment = named(DICE_PICK(dice, shapes));
    if (dice_chance(dice, 4)) {
        segment = (Segment){.source = SOURCE_INDEX};
        give_maps(dice, &segment);
    }
    segment.letters = dice->letters;
    if (!segment.letters.size && dice->letter_count && (size_t)dice->letter_count < alphabet.size) {
        segment.placement = dice->shares_band ? PLACEMENT_LOW : DICE_PICK(dice, ends);
        segment.width = dice->letter_count;
    }
    return segment;
}

void dice_adjust(Dice *dice, int variable, Segment *segment) {
    bool has_levels =
        segment->source <= SOURCE_INDEX && !set_has(dice->rules->grammar->strings, variable);
    if (!has_levels || dice_chance(dice, 35)) {
        give_maps(dice, segment);
    } else if (dice_chance(dice, 50)) {
        segment->step = draw_step(dice, variable);
    } else {
        give_band(dice, variable, segment);
    }
}

#include "grammar/model/automaton.h"

#include <string.h>

enum {
    SLOT_COUNT = 1 << 16,      // of the table of states; over twice STATE_LIMIT
    WORK_LIMIT = 60000000,     // steps, in finding the states and again in finding the lengths
    ROW_WORDS_LIMIT = 8000000, // in all the rows together
    MANY_STRINGS = 4 * VALUE_LIMIT
};

static bool is_printable(size_t letter) {
    return letter >= ' ' && letter <= '~';
}

void letter_classes_split(LetterClasses *classes, const Letters *letters) {
    int renamed[2 * sizeof classes->of] = {0}; // a new class + 1
    int count = 0;
    for (size_t letter = 0; letter < sizeof classes->of; letter++) {
        int *name = &renamed[2 * classes->of[letter] + letters->has[letter]];
        *name = *name ? *name : ++count;
        classes->of[letter] = (uint8_t)(*name - 1);
    }
    classes->last = (size_t)count - 1;
}

typedef struct {
    Arena *scratch;
    Slice *states; // the bytes of each one's list
    size_t count;
    int32_t *slots;
} StateTable;

// The number of the state with this list, which is added if it is new.
static int32_t intern(StateTable *table, const int32_t *list, size_t size) {
    if (size == 0) {
        return DEAD_STATE;
    }
    Slice bytes = {(const char *)list, size * sizeof *list};
    size_t at = digest_of(bytes).low % SLOT_COUNT;
    for (; table->slots[at]; at = (at + 1) % SLOT_COUNT) {
        Slice known = table->states[table->slots[at]];
        if (known.size == bytes.size && memcmp(known.data, list, bytes.size) == 0) {
            return table->slots[at];
        }
    }
    table->slots[at] = (int32_t)table->count;
    char *copy = arena_alloc_raw(table->scratch, size, sizeof *list);
    *ARENA_PUSH(table->scratch, table->states, table->count) =
        (Slice){memcpy(copy, list, bytes.size), bytes.size};
    return table->slots[at];
}

static const int32_t *list_of(Slice state) {
    return (const int32_t *)(const void *)state.data;
}

// Finds the states and their transitions. Returns the row of those that accept, or null.
static uint64_t *explore(Arena *arena, const AutomatonPlan *plan, Automaton *automaton) {
    SCOPED_ARENA Arena scratch = {0};
    StateTable table = {&scratch, .slots = ARENA_NEW(&scratch, int32_t, SLOT_COUNT)};
    char examples[sizeof plan->classes.of] = {0};
    for (size_t letter = ' '; is_printable(letter); letter++) {
        examples[automaton->classes.of[letter]] = (char)letter;
    }
    *ARENA_PUSH(&scratch, table.states, table.count) = (Slice){0};
    intern(&table, plan->start, plan->start_size);
    int32_t *list = ARENA_NEW(&scratch, int32_t, plan->longest);
    int32_t *next = NULL;
    size_t next_count = 0;
    size_t work = 0;
    for (size_t state = 0; state < table.count; state++) {
        size_t size = table.states[state].size / sizeof *list;
        for (size_t class = 0; class <= automaton->classes.last; class ++) {
            size_t found = size && examples[class]
                               ? plan->step(plan->context, list_of(table.states[state]), size,
                                            examples[class], list)
                               : 0;
            *ARENA_PUSH(&scratch, next, next_count) = intern(&table, list, found);
            work += size + 8 * found;
        }
        if (table.count > STATE_LIMIT || work > WORK_LIMIT) {
            return NULL;
        }
    }
    automaton->state_count = table.count;
    automaton->next =
        memcpy(arena_alloc_raw(arena, next_count, sizeof *next), next, next_count * sizeof *next);
    uint64_t *accepting = ARENA_NEW(arena, uint64_t, table.count / 64 + 1);
    for (size_t state = START_STATE; state < table.count; state++) {
        Slice bytes = table.states[state];
        bool accepts = plan->accepts(plan->context, list_of(bytes), bytes.size / sizeof *list);
        accepting[state / 64] |= (uint64_t)accepts << state % 64;
    }
    return accepting;
}

// The transitions into each state, as linked lists of their indices in `next`.
typedef struct {
    int32_t *first;
    int32_t *later;
    int32_t *live; // for each state, how many of its transitions lead into the latest row
    size_t work;
} Arrivals;

static Arrivals find_arrivals(Arena *arena, const Automaton *automaton) {
    size_t count = automaton->state_count * (automaton->classes.last + 1);
    Arrivals arrivals = {ARENA_NEW(arena, int32_t, automaton->state_count),
                         ARENA_NEW(arena, int32_t, count),
                         ARENA_NEW(arena, int32_t, automaton->state_count), 0};
    // Index 0 belongs to the dead state, so it can end the lists.
    for (size_t index = 1; index < count; index++) {
        arrivals.later[index] = arrivals.first[automaton->next[index]];
        arrivals.first[automaton->next[index]] = (int32_t)index;
    }
    return arrivals;
}

// Brings `row` up to date after a state has joined the row before it (1) or has left it (-1).
static void note_change(const Automaton *automaton, Arrivals *arrivals, size_t state, int change,
                        uint64_t *row) {
    for (int32_t index = arrivals->first[state]; index; index = arrivals->later[index]) {
        uint32_t from = (uint32_t)index / (uint32_t)(automaton->classes.last + 1);
        arrivals->live[from] += change;
        row[from / 64] &= ~SET_OF(from % 64);
        row[from / 64] |= arrivals->live[from] ? SET_OF(from % 64) : 0;
        arrivals->work++;
    }
}

// Adds rows until one comes again, which is found by Brent's method. Only the states that changed
// between the last two rows are looked at.
static bool find_lengths(Arena *arena, Automaton *automaton, const uint64_t *accepting) {
    SCOPED_ARENA Arena scratch = {0};
    Arrivals arrivals = find_arrivals(&scratch, automaton);
    size_t words = automaton->state_count / 64 + 1;
    size_t bytes = words * sizeof(uint64_t);
    const uint64_t *before = ARENA_NEW(&scratch, uint64_t, words);
    uint64_t *row = ARENA_NEW(&scratch, uint64_t, words);
    const uint64_t **rows = NULL;
    size_t count = 0;
    *ARENA_PUSH(arena, rows, count) = accepting;
    for (size_t marked = 0; count * (words + 4) < ROW_WORDS_LIMIT && arrivals.work < WORK_LIMIT;) {
        const uint64_t *last = rows[count - 1];
        for (size_t word = 0; word < words; word++) {
            FOR_EACH(bit, last[word] ^ before[word]) {
                note_change(automaton, &arrivals, word * 64 + (size_t)bit,
                            set_has(last[word], bit) ? 1 : -1, row);
            }
        }
        bool settled = memcmp(row, last, bytes) == 0;
        if (settled || memcmp(row, rows[marked], bytes) == 0) {
            automaton->rows = rows;
            automaton->row_count = count;
            automaton->period = settled ? 1 : count - marked;
            return true;
        }
        marked = count > 2 * marked ? count : marked;
        before = last;
        *ARENA_PUSH(arena, rows, count) = memcpy(arena_alloc_raw(arena, bytes, 1), row, bytes);
    }
    return false;
}

static void count_strings(Automaton *automaton) {
    SCOPED_ARENA Arena scratch = {0};
    size_t width = automaton->classes.last + 1;
    int64_t sizes[sizeof automaton->classes.of] = {0};
    for (size_t letter = ' '; is_printable(letter); letter++) {
        sizes[automaton->classes.of[letter]]++;
    }
    int64_t *ways = ARENA_NEW(&scratch, int64_t, automaton->state_count); // to reach each state
    ways[START_STATE] = 1;
    for (Wide count = 0; automaton->counted < COUNTED_LENGTHS && count < MANY_STRINGS;) {
        int64_t *onward = ARENA_NEW(&scratch, int64_t, automaton->state_count);
        count = 0;
        for (size_t state = START_STATE; state < automaton->state_count; state++) {
            count += automaton_row_has(automaton->rows[0], (int32_t)state) ? ways[state] : 0;
            for (size_t class = 0; ways[state] && class < width; class ++) {
                int64_t *to = &onward[automaton->next[state * width + class]];
                *to = MIN(*to + ways[state] * sizes[class], (int64_t)MANY_STRINGS);
            }
        }
        automaton->counts[automaton->counted++] = count;
        ways = onward;
    }
}

const Automaton *automaton_build(Arena *arena, const AutomatonPlan *plan) {
    Automaton *automaton = ARENA_NEW(arena, Automaton, 1);
    Letters printable = {0};
    memset(printable.has + ' ', true, '~' - ' ' + 1);
    automaton->classes = plan->classes;
    letter_classes_split(&automaton->classes, &printable);
    const uint64_t *accepting = explore(arena, plan, automaton);
    if (!accepting || !find_lengths(arena, automaton, accepting)) {
        return NULL;
    }
    count_strings(automaton);
    return automaton;
}

// Several automata run side by side. A state lists the state of each.
typedef struct {
    const Automaton **parts;
    size_t count;
    Letters alphabet;
} Product;

static size_t product_step(void *context, const int32_t *state, size_t size, char letter,
                           int32_t *next) {
    const Product *product = context;
    for (size_t i = 0; i < size; i++) {
        next[i] = automaton_step(product->parts[i], state[i], letter);
        if (next[i] == DEAD_STATE || !product->alphabet.has[(uint8_t)letter]) {
            return 0;
        }
    }
    return size;
}

static bool product_accepts(void *context, const int32_t *state, size_t size) {
    const Product *product = context;
    for (size_t i = 0; i < size; i++) {
        if (!automaton_row_has(product->parts[i]->rows[0], state[i])) {
            return false;
        }
    }
    return true;
}

static bool keeps_to(const Automaton *automaton, const Letters *alphabet) {
    bool seen[sizeof automaton->classes.of] = {0};
    for (size_t letter = ' '; is_printable(letter); letter++) {
        if (alphabet->has[letter] || seen[automaton->classes.of[letter]]) {
            continue;
        }
        seen[automaton->classes.of[letter]] = true;
        for (size_t state = START_STATE; state < automaton->state_count; state++) {
            if (automaton_step(automaton, (int32_t)state, (char)letter) != DEAD_STATE) {
                return false;
            }
        }
    }
    return true;
}

const Automaton *automaton_of_facts(Arena *arena, FactList facts, int variable, Slice alphabet) {
    Product product = {0};
    for (size_t i = 0; i < facts.count; i++) {
        const Fact *fact = facts.items[i];
        if (fact->automaton && fact->subjects[0] == variable) {
            product.count = fact->implied ? 0 : product.count; // it sums up the earlier ones
            *ARENA_PUSH(arena, product.parts, product.count) = fact->automaton;
        }
    }
    for (size_t i = 0; i < alphabet.size; i++) {
        product.alphabet.has[(uint8_t)alphabet.data[i]] = true;
    }
    if (product.count == 0 || (product.count == 1 && keeps_to(*product.parts, &product.alphabet))) {
        return product.count ? *product.parts : NULL;
    }
    int32_t *start = ARENA_NEW(arena, int32_t, product.count);
    AutomatonPlan plan = {&product,      .start = start, product.count,
                          product.count, product_step,   product_accepts};
    letter_classes_split(&plan.classes, &product.alphabet);
    for (size_t i = 0; i < product.count; i++) {
        const LetterClasses *classes = &product.parts[i]->classes;
        start[i] = START_STATE;
        for (size_t class = 0; class < classes->last; class ++) {
            Letters members;
            for (size_t letter = 0; letter < sizeof classes->of; letter++) {
                members.has[letter] = classes->of[letter] == class;
            }
            letter_classes_split(&plan.classes, &members);
        }
    }
    return automaton_build(arena, &plan);
}

bool automaton_accepts(const Automaton *automaton, Slice text, size_t *offset) {
    int32_t state = START_STATE;
    for (*offset = 0; *offset < text.size; ++*offset) {
        state = automaton_step(automaton, state, text.data[*offset]);
        if (state == DEAD_STATE) {
            return false;
        }
    }
    return automaton_row_has(automaton->rows[0], state);
}

bool automaton_first_length(const Automaton *automaton, Range range, Direction direction,
                            Wide *length) {
    range = range_meet(range, (Range){0, INT64_MAX});
    Wide rows = (Wide)automaton->row_count;
    int step = direction == DESCENDING ? -1 : 1;
    size_t repeating = 0; // lengths tried beyond the rows; one period of them is enough
    for (Wide at = step < 0 ? range.high : range.low; range_has(range, at); at += step) {
        if (automaton_row_has(automaton_row(automaton, (size_t)at), START_STATE)) {
            *length = at;
            return true;
        }
        repeating += at >= rows;
        if (at >= rows && repeating == automaton->period) {
            at = step < 0 ? rows : range.high;
        }
    }
    return false;
}

Wide automaton_count(const Automaton *automaton, Range lengths) {
    Wide count = 0;
    Range beyond = range_meet(lengths, range_from((Wide)automaton->counted));
    if (automaton_first_length(automaton, beyond, ASCENDING, &count)) {
        return WIDE_LIMIT;
    }
    for (size_t length = 0; length < automaton->counted; length++) {
        count += range_has(lengths, (Wide)length) ? automaton->counts[length] : 0;
    }
    return count < MANY_STRINGS ? count : WIDE_LIMIT;
}

// The rows get their counts first, with a total that the columns can hold. Squares then change
// places within rows, from fuller columns to emptier ones. Some row always allows that, since a
// fuller column has the character in a row in which the emptier one does not.
#include "generators/trees.h"
#include "grammar/facts/strings/grid_lines.h"
#include "grammar/parse/parse_bounded.h"

#include <string.h>

size_t grid_width(const Column *column, Group rows) {
    int64_t width = 0;
    for (size_t pass = rows.start; pass < rows.end; pass++) {
        width = MAX(width, column->values[pass]);
    }
    return (size_t)width;
}

LineCounts line_counts_new(Arena *arena, const Column *column, Group rows, const Letters *letters) {
    LineCounts tally = {letters,
                        {ARENA_NEW(arena, int64_t, rows.end - rows.start + 1),
                         ARENA_NEW(arena, int64_t, grid_width(column, rows) + 1)},
                        {RANGE_ALL, RANGE_ALL}};
    for (size_t pass = rows.start; pass < rows.end; pass++) {
        Slice text = column_text(column, pass);
        for (size_t at = 0; at < text.size; at++) {
            tally.counts[ROWS][pass - rows.start] += letters->has[(uint8_t)text.data[at]];
            tally.counts[COLUMNS][at] += letters->has[(uint8_t)text.data[at]];
        }
    }
    return tally;
}

// The mending of one grid. Each set of characters is mended in turn, without undoing those before.
typedef struct {
    TextDraft *draft;
    Arena *arena;
    size_t sizes[2]; // how many rows and columns there are
    LineCounts *tallies;
    size_t tally_count;
    size_t turn;
} Grid;

static size_t offset_of(const Grid *grid, size_t row, size_t column) {
    return draft_offset(grid->draft, grid->draft->rows.start + row, column);
}

static size_t length_of(const Grid *grid, size_t row) {
    return (size_t)grid->draft->column->values[grid->draft->rows.start + row];
}

// Whether a square may get this character. Rows are left out of account for an exchange within one.
static bool may_put(const Grid *grid, size_t row, size_t column, char letter, Lines first) {
    size_t offset = offset_of(grid, row, column);
    for (size_t i = 0; i < grid->turn; i++) {
        const LineCounts *tally = &grid->tallies[i];
        int change = tally->letters->has[(uint8_t)letter] -
                     tally->letters->has[(uint8_t)grid->draft->text[offset]];
        for (Lines lines = first; change && lines <= COLUMNS; lines++) {
            int64_t count = tally->counts[lines][lines == ROWS ? row : column];
            if (!range_has(tally->allowed[lines], count + change)) {
                return false;
            }
        }
    }
    return !grid->draft->locked[offset];
}

static void put(Grid *grid, size_t row, size_t column, char letter) {
    char *square = &grid->draft->text[offset_of(grid, row, column)];
    for (size_t i = 0; i < grid->tally_count; i++) {
        LineCounts *tally = &grid->tallies[i];
        int change = tally->letters->has[(uint8_t)letter] - tally->letters->has[(uint8_t)*square];
        tally->counts[ROWS][row] += change;
        tally->counts[COLUMNS][column] += change;
    }
    *square = letter;
}

// Moves numbers within their range, in random order, until they add up to `total` or can do no
// more. Each round shares what is missing evenly among those that have room.
static void fit_total(Grid *grid, int64_t *targets, Range each, Wide total) {
    size_t count = grid->sizes[ROWS];
    const int64_t *order = trees_labels(grid->arena, grid->draft->random, count, false);
    Wide missing = total - numbers_total(targets, count);
    for (size_t open = count; missing && open;) {
        Wide step = MAX(wide_abs(missing) / (Wide)open, 1);
        open = 0;
        for (size_t i = 0; i < count && missing; i++) {
            int64_t *target = &targets[order[i]];
            Range room = range_meet(each, (Range){0, (Wide)length_of(grid, (size_t)order[i])});
            Wide wish = range_nearest((Range){-step, step}, missing);
            Wide change = range_nearest(room, *target + wish) - *target;
            *target += (int64_t)change;
            missing -= change;
            open += change == wish;
        }
    }
}

// The count that each row is to have. In half of the grids, a row that is out of range gets any
// allowed count and not the nearest. A total that some `count` is about stays if it can.
static const int64_t *choose_targets(Grid *grid, const LineCounts *tally) {
    Random *random = grid->draft->random;
    int64_t *targets = ARENA_NEW(grid->arena, int64_t, grid->sizes[ROWS]);
    bool scatters = random_below(random, 2);
    for (size_t row = 0; row < grid->sizes[ROWS]; row++) {
        Range whole = {0, (Wide)length_of(grid, row)};
        Range room = {range_nearest(whole, tally->allowed[ROWS].low),
                      range_nearest(whole, tally->allowed[ROWS].high)};
        int64_t count = tally->counts[ROWS][row];
        targets[row] = scatters && !range_has(room, count) && !range_is_empty(room)
                           ? random_between(random, (int64_t)room.low, (int64_t)room.high)
                           : (int64_t)range_nearest(room, count);
    }
    bool is_counted = false;
    for (size_t letter = 0; letter < COUNT_OF(tally->letters->has); letter++) {
        is_counted |= tally->letters->has[letter] && grid->draft->counted->has[letter];
    }
    Wide total = numbers_total(is_counted ? tally->counts[ROWS] : targets, grid->sizes[ROWS]);
    Range each_column = range_meet(tally->allowed[COLUMNS], (Range){0, (Wide)grid->sizes[ROWS]});
    Wide width = (Wide)grid->sizes[COLUMNS];
    if (!range_is_empty(each_column)) {
        Range totals = {each_column.low * width, each_column.high * width};
        if (scatters && !is_counted && !range_has(totals, total)) {
            total = random_between(random, (int64_t)totals.low, (int64_t)totals.high);
        }
        fit_total(grid, targets, tally->allowed[ROWS], range_nearest(totals, total));
    }
    return targets;
}

// The characters that a square may get so as to gain the set or to lose it. With `sparing`, those
// that other facts count are left out.
static Slice replacements(const Grid *grid, bool gains, bool sparing, char *room) {
    Letters letters;
    for (size_t letter = 0; letter < COUNT_OF(letters.has); letter++) {
        bool own = grid->tallies[grid->turn].letters->has[letter];
        bool spared = grid->draft->counted->has[letter];
        for (size_t i = 0; i < grid->turn; i++) {
            spared |= grid->tallies[i].letters->has[letter];
        }
        letters.has[letter] = own == gains && (own || !sparing || !spared);
    }
    return letters_select(&letters, grid->draft->alphabet, room);
}

// Changes random squares of a row to characters of `to` until it has its target.
static void mend_row(Grid *grid, size_t row, int64_t target, Slice to, bool sparing,
                     size_t *columns) {
    Random *random = grid->draft->random;
    const LineCounts *tally = &grid->tallies[grid->turn];
    bool gains = target > tally->counts[ROWS][row];
    size_t count = 0;
    for (size_t column = 0; column < length_of(grid, row); column++) {
        uint8_t letter = (uint8_t)grid->draft->text[offset_of(grid, row, column)];
        columns[count] = column;
        count += tally->letters->has[letter] != gains &&
                 !(gains && sparing && grid->draft->counted->has[letter]);
    }
    while (to.size && count && tally->counts[ROWS][row] != target) {
        size_t *chosen = &columns[random_below(random, count)];
        char letter = to.data[random_below(random, to.size)];
        if (may_put(grid, row, *chosen, letter, ROWS)) {
            put(grid, row, *chosen, letter);
        }
        *chosen = columns[--count];
    }
}

static void mend_rows(Grid *grid) {
    const LineCounts *tally = &grid->tallies[grid->turn];
    const int64_t *targets = choose_targets(grid, tally);
    size_t *columns = ARENA_NEW(grid->arena, size_t, grid->sizes[COLUMNS] + 1);
    for (int sparing = 1; sparing >= 0; sparing--) {
        char rooms[2][sizeof(Letters)];
        const Slice to[] = {replacements(grid, false, sparing, rooms[0]),
                            replacements(grid, true, sparing, rooms[1])};
        for (size_t row = 0; row < grid->sizes[ROWS]; row++) {
            if (targets[row] != tally->counts[ROWS][row]) {
                mend_row(grid, row, targets[row], to[targets[row] > tally->counts[ROWS][row]],
                         sparing, columns);
            }
        }
    }
}

// Moves the set from one column to another, row by row, until either has `level` of it.
static void move_across(Grid *grid, size_t from, size_t to, Wide level, const int64_t *rows) {
    const LineCounts *tally = &grid->tallies[grid->turn];
    const int64_t *counts = tally->counts[COLUMNS];
    size_t start = random_below(grid->draft->random, grid->sizes[ROWS]);
    for (size_t i = 0; i < grid->sizes[ROWS] && counts[from] > level && counts[to] < level; i++) {
        size_t row = (size_t)rows[(start + i) % grid->sizes[ROWS]];
        if (MAX(from, to) >= length_of(grid, row)) {
            continue;
        }
        char given = grid->draft->text[offset_of(grid, row, from)];
        char taken = grid->draft->text[offset_of(grid, row, to)];
        if (tally->letters->has[(uint8_t)given] && !tally->letters->has[(uint8_t)taken] &&
            may_put(grid, row, from, taken, COLUMNS) && may_put(grid, row, to, given, COLUMNS)) {
            put(grid, row, from, taken);
            put(grid, row, to, given);
        }
    }
}

// Lets the columns above a level give to those below it, until one sort runs out. Each pair of
// columns finishes one of the two, unless other facts hold its squares; then it gets a few more.
static void level_columns(Grid *grid, Wide level) {
    enum { ROUNDS = 4 };
    const int64_t *counts = grid->tallies[grid->turn].counts[COLUMNS];
    Random *random = grid->draft->random;
    size_t width = grid->sizes[COLUMNS];
    const int64_t *rows = trees_labels(grid->arena, random, grid->sizes[ROWS], false);
    bool stuck = true;
    for (int round = 0; stuck && round < ROUNDS; round++) {
        const int64_t *givers = trees_labels(grid->arena, random, width, false);
        const int64_t *takers = trees_labels(grid->arena, random, width, false);
        stuck = false;
        for (size_t giver = 0, taker = 0; giver < width && taker < width;) {
            size_t from = (size_t)givers[giver];
            size_t to = (size_t)takers[taker];
            move_across(grid, from, to, level, rows);
            bool failed = counts[from] > level && counts[to] < level;
            stuck |= failed;
            giver += failed || counts[from] <= level;
            taker += failed || counts[to] >= level;
        }
    }
}

// Gathers the facts of this kind about the grid, by their sets of characters.
static void find_tallies(Grid *grid, const Fact *fact) {
    TextDraft *draft = grid->draft;
    FactList facts = draft->generator->rules->constraints[fact->subjects[0]].facts;
    for (size_t i = 0; i < facts.count; i++) {
        if (facts.items[i]->kind != fact->kind) {
            continue;
        }
        const Counted *counted = counted_by(facts.items[i]);
        size_t at = 0;
        while (at < grid->tally_count &&
               memcmp(grid->tallies[at].letters, &counted->letters, sizeof(Letters)) != 0) {
            at++;
        }
        if (at == grid->tally_count) {
            LineCounts tally =
                line_counts_new(grid->arena, draft->column, draft->rows, &counted->letters);
            *ARENA_PUSH(grid->arena, grid->tallies, grid->tally_count) = tally;
        }
        Range *allowed = &grid->tallies[at].allowed[counted->of_columns];
        *allowed = range_meet(*allowed, bounded_range(&draft->generator->cursor, facts.items[i]));
    }
}

void grid_lines_mend(TextDraft *draft, const Fact *fact) {
    SCOPED_ARENA Arena scratch = {0};
    Grid grid = {
        draft, &scratch,
        .sizes = {draft->rows.end - draft->rows.start, grid_width(draft->column, draft->rows)}};
    find_tallies(&grid, fact);
    for (; grid.sizes[COLUMNS] && grid.turn < grid.tally_count; grid.turn++) {
        mend_rows(&grid);
        Range each_column = grid.tallies[grid.turn].allowed[COLUMNS];
        if (each_column.high < (Wide)grid.sizes[ROWS]) {
            level_columns(&grid, each_column.high);
        }
        if (each_column.low > 0) {
            level_columns(&grid, each_column.low);
        }
    }
}

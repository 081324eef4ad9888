#include "grammar/model/row_set.h"

#include "base/pages.h"
#include "generators/random.h"

#include <string.h>

void row_set_clear(Arena *arena, RowSet *set, size_t most) {
    size_t size = 4;
    while (size < 2 * most) {
        size *= 2;
    }
    if (size > set->capacity) {
        set->slots = pages_alloc(arena, size, sizeof *set->slots);
        set->capacity = size;
    }
    set->mask = size - 1;
    memset(set->slots, 0, size * sizeof *set->slots);
}

static bool rows_equal(const RowSet *set, size_t a, size_t b) {
    for (size_t i = 0; i < set->fact->subject_count; i++) {
        if (column_compare(&set->input->columns[set->fact->subjects[i]], a, b)) {
            return false;
        }
    }
    return true;
}

bool row_set_has(RowSet *set, size_t pass) {
    uint64_t hash = 0;
    for (size_t i = 0; i < set->fact->subject_count; i++) {
        const Column *column = &set->input->columns[set->fact->subjects[i]];
        hash = random_mix(hash + (column->texts ? digest_of(column_text(column, pass)).low
                                                : (uint64_t)column->values[pass]));
    }
    size_t at = hash & set->mask;
    for (; set->slots[at]; at = (at + 1) & set->mask) {
        if (rows_equal(set, set->slots[at] - 1, pass)) {
            set->vacant = at;
            return true;
        }
    }
    set->vacant = at;
    return false;
}

// Cuts a box in two, and each part again, until every row has a cell of its own.
#include "grammar/facts/geometry/disjoint.h"

enum { FITTING_AXIS = 2, ANY_AXIS = 3 }; // besides 0 and 1, which give strips

typedef struct {
    Random *random;
    const Wide *least;
    size_t axis; // which way to cut
    bool even;   // cuts go through the middle
    Cell *cells;
    size_t count;
} Cutter;

// How many of the smallest cells fit along a side.
static int64_t slots_along(Cell box, const Wide least[2], size_t axis) {
    return (int64_t)(((Wide)figure_span(box.sides[axis]) + 1) / least[axis]);
}

static bool holds(Cell box, const Wide least[2], size_t count) {
    return (Wide)slots_along(box, least, 0) * slots_along(box, least, 1) >= (Wide)count;
}

static void cut(Cutter *cutter, Cell box, Wide count) {
    if (count == 1) {
        cutter->cells[cutter->count++] = box;
        return;
    }
    size_t axis = cutter->axis == ANY_AXIS ? random_below(cutter->random, 2) : cutter->axis;
    if (axis == FITTING_AXIS) {
        axis = figure_span(box.sides[1]) > figure_span(box.sides[0]);
    }
    axis = slots_along(box, cutter->least, axis) > 1 ? axis : 1 - axis;
    int64_t slots = slots_along(box, cutter->least, axis);
    Wide across = slots_along(box, cutter->least, 1 - axis);
    int64_t margin = cutter->even ? slots / 2 : MAX(slots / 4, 1);
    int64_t taken = random_between(cutter->random, margin, slots - margin);
    int64_t spare = (int64_t)((figure_span(box.sides[axis]) + 1) % cutter->least[axis]);
    Range shares = {MAX(count - (slots - taken) * across, 1), MIN(taken * across, count - 1)};
    Wide share = range_nearest(shares, (count * taken + slots / 2) / slots);
    Cell first = box;
    first.sides[axis].high = box.sides[axis].low + taken * cutter->least[axis] - 1 +
                             random_between(cutter->random, 0, spare);
    box.sides[axis].low = first.sides[axis].high + 1;
    cut(cutter, first, share);
    cut(cutter, box, count - share);
}

const Cell *cells_cut(Figure *figure, Cell box, const Wide least[2], bool square) {
    if (!holds(box, least, figure->count)) {
        return NULL;
    }
    Cutter cutter = {&figure->random, least, .axis = FITTING_AXIS};
    if (!square && random_below(&figure->random, 4)) {
        cutter.axis =
            random_below(&figure->random, 2) ? ANY_AXIS : random_below(&figure->random, 2);
    }
    cutter.even = random_below(&figure->random, 4) == 0;
    cutter.cells = arena_alloc_raw(figure->arena, figure->count, sizeof(Cell));
    cut(&cutter, box, (Wide)figure->count);
    return cutter.cells;
}

Cell cells_window(Figure *figure, Cell box, const Wide least[2], const size_t subjects[2]) {
    for (Wide slots = wide_root((Wide)figure->count - 1, 2) + 1;; slots *= 2) {
        Cell window;
        for (size_t axis = 0; axis < 2; axis++) {
            window.sides[axis] =
                figure_window(figure, subjects[axis], box.sides[axis], slots * least[axis] - 1);
        }
        if (slots >= (Wide)figure->count || holds(window, least, figure->count)) {
            return window;
        }
    }
}

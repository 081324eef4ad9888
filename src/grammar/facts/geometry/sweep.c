#include "grammar/facts/geometry/sweep.h"

#include "base/fatal.h"

#include <search.h>
#include <stdlib.h>

typedef struct {
    Wide at;
    size_t rank; // the figure's index, plus the number of figures if the line leaves it here
} Event;

typedef struct Line Line;

typedef struct {
    Line *line;
    size_t index;
} Item;

// The figures on the line are in a search tree. A search passes both neighbours of its key, so the
// comparison is where they are noted and where a clash shows.
struct Line {
    Sweep sweep;
    const Item *below;
    const Item *above;
    bool clashed;
    Clash clash;
};

static int compare_items(const void *key, const void *member) {
    const Item *a = key;
    const Item *b = member;
    Line *line = a->line;
    if (a == b) {
        return 0;
    }
    int order = line->sweep.order(line->sweep.figures, a->index, b->index);
    if (order == 0) {
        line->clashed = true;
        line->clash = (Clash){MIN(a->index, b->index), MAX(a->index, b->index)};
    }
    *(order > 0 ? &line->below : &line->above) = b;
    return order;
}

static int compare_events(const void *first, const void *second) {
    const Event *a = first;
    const Event *b = second;
    if (a->at != b->at) {
        return a->at < b->at ? -1 : 1;
    }
    return (a->rank > b->rank) - (a->rank < b->rank);
}

// Takes a figure off the line, and compares the two that become neighbours.
static void leave(Line *line, void **tree, const Item *item) {
    tdelete(item, tree, compare_items);
    line->below = NULL;
    line->above = NULL;
    tfind(item, tree, compare_items);
    if (!line->clashed && line->below && line->above) {
        compare_items(line->below, line->above);
    }
}

static void keep_item(void *item) {
    (void)item;
}

bool sweep_finds_clash(Arena *scratch, Sweep sweep, Clash *clash) {
    Line line = {.sweep = sweep};
    Item *items = arena_alloc_raw(scratch, sweep.count, sizeof *items);
    Event *events = arena_alloc_raw(scratch, 2 * sweep.count, sizeof *events);
    for (size_t i = 0; i < sweep.count; i++) {
        Range extent = sweep.extent(sweep.figures, i);
        items[i] = (Item){&line, i};
        events[2 * i] = (Event){extent.low, i};
        events[2 * i + 1] = (Event){extent.high, sweep.count + i};
    }
    qsort(events, 2 * sweep.count, sizeof *events, compare_events);
    void *tree = NULL;
    for (size_t i = 0; i < 2 * sweep.count && !line.clashed; i++) {
        if (events[i].rank >= sweep.count) {
            leave(&line, &tree, &items[events[i].rank - sweep.count]);
        } else if (!tsearch(&items[events[i].rank], &tree, compare_items)) {
            fatal_exit("out of memory", "try fewer workers with -j, or raise `ulimit -v` and `-d`");
        }
    }
    tdestroy(tree, keep_item);
    *clash = line.clash;
    return line.clashed;
}

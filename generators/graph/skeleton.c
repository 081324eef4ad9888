#include "generators/graph/skeleton.h"

#include "generators/graph/pins.h"
#include "generators/numbers.h"
#include "generators/trees.h"

enum { RANDOM_TRIES = 16 };

// A number from 0 to `most`: all of it for a path, none for a star, and otherwise of any magnitude.
static int64_t draw_length(Random *random, Shape shape, int64_t most) {
    if (shape == SHAPE_PATH || shape == SHAPE_STAR || most <= 0) {
        return shape == SHAPE_PATH ? MAX(most, 0) : 0;
    }
    bool is_long = shape == SHAPE_DEEP || random_below(random, 2);
    return numbers_draw(random, is_long ? SHAPE_UNIFORM : SHAPE_LOG, 0, most);
}

bool skeleton_add_path(Random *random, GraphDraft *draft, Shape shape, const int64_t *stops) {
    int64_t legs = (int64_t)draft->demands->stop_count - 1;
    int64_t between = stops[legs] - stops[0] - legs;
    int64_t left = draw_length(random, shape, MIN(between, (int64_t)draft->wanted - legs));
    int64_t previous = stops[0];
    for (int64_t vertex = previous + 1, next = 1; next <= legs; vertex++) {
        if (vertex == stops[next]) {
            next++;
        } else if (random_between(random, 1, between--) <= left) {
            left--;
        } else {
            continue;
        }
        if (!draft_add(draft, (Edge){previous, vertex})) {
            return false;
        }
        previous = vertex;
    }
    return true;
}

// Adds an edge between a vertex and one below `end`: from it or, with DEGREE_IN, to it. If the
// proposal is refused, this tries others at random, and then all in order from `*first_open`.
// `levels`, which may be null, says how many levels of descendants each vertex may have. Returns
// the other vertex, or -1.
static int64_t join_earlier(Random *random, GraphDraft *draft, int64_t vertex, int64_t end,
                            DegreeKind direction, int64_t proposal, const int64_t *levels,
                            int64_t *first_open) {
    for (int64_t tries = 0; proposal < end; tries++) {
        bool open = (!levels || levels[proposal] > 0) && draft_has_room(draft, proposal, direction);
        Edge edge = direction == DEGREE_OUT ? (Edge){proposal, vertex} : (Edge){vertex, proposal};
        if (open && draft_add(draft, edge)) {
            return proposal;
        }
        *first_open += !open && proposal == *first_open;
        if (tries < RANDOM_TRIES && *first_open < end) {
            proposal = random_between(random, *first_open, end - 1);
        } else {
            proposal = tries <= RANDOM_TRIES ? *first_open : proposal + 1;
        }
    }
    return -1;
}

// How long the spine of a tree should be for these limits. A tree that may not be a path reaches
// its limit, unless its shape is a shallow one.
static int64_t spine_length(Limits limits, Shape shape, int64_t longest) {
    bool shallow = shape == SHAPE_STAR || shape == SHAPE_BINARY;
    int64_t wanted = limits.most < longest && !shallow ? limits.most : 0;
    return MIN(MAX(wanted, limits.least), longest);
}

// Adds a path of the first vertices that has the depth or the diameter that is asked for, and works
// out their levels. It has two arms from vertex 0, the first of which is the longer.
static bool add_spine(Random *random, GraphDraft *draft, Shape shape, int64_t *levels) {
    int64_t longest = (int64_t)draft->vertex_count - 1;
    Limits depth = limits_meet(draft->demands->depth, (Limits){0, longest});
    Limits diameter = limits_meet(draft->demands->diameter, (Limits){0, 2 * depth.most});
    int64_t arm = MIN(spine_length(depth, shape, longest), diameter.most);
    int64_t length = spine_length(draft->demands->diameter, shape, longest);
    length = MIN(MAX(MAX(length, arm), 1), MIN(diameter.most, longest));
    if (depth.least > arm || diameter.least > length) {
        return false;
    }
    // With one child for each vertex, there is no second arm.
    bool one_arm = draft->demands->degrees[DEGREE_OUT].most < 2;
    arm = one_arm ? length
                  : random_between(random, MAX(arm, (length + 1) / 2),
                                   MAX(MIN(length, depth.most), arm));
    // Where the spine starts within a longest path that the diameter allows.
    int64_t offset = (diameter.most - length) / 2;
    for (int64_t vertex = 0; vertex <= length; vertex++) {
        int64_t place = offset + (vertex <= arm ? arm - vertex : vertex);
        int64_t own_depth = vertex <= arm ? vertex : vertex - arm;
        levels[vertex] = depth.most - own_depth;
        if (draft->demands->diameter.most < longest) {
            levels[vertex] = MIN(levels[vertex], MIN(place, diameter.most - place));
        }
        if (vertex && !draft_add(draft, (Edge){vertex == arm + 1 ? 0 : vertex - 1, vertex})) {
            return false;
        }
    }
    return true;
}

bool skeleton_add_tree(Arena *arena, Random *random, GraphDraft *draft, Shape shape) {
    const GraphDemands *demands = draft->demands;
    size_t count = draft->vertex_count;
    const int64_t *parents = trees_build(arena, random, shape, count, 0);
    int64_t *levels = NULL;
    if (limits_say_something(demands->depth) || limits_say_something(demands->diameter)) {
        levels = ARENA_NEW(arena, int64_t, count);
        if (!add_spine(random, draft, shape, levels)) {
            return false;
        }
    }
    size_t orphans = count - 1 - draft->count;
    int64_t first_open = 0;
    for (int64_t vertex = 1; vertex < (int64_t)count; vertex++) {
        if (draft->degrees[DEGREE_IN][vertex] ||
            random_below(random, orphans--) >= draft->wanted - draft->count) {
            continue;
        }
        int64_t pinned = pins_choose_parent(random, draft, vertex,
                                            MIN(orphans + 1, draft->wanted - draft->count));
        int64_t parent = join_earlier(random, draft, vertex, vertex, DEGREE_OUT,
                                      pinned < 0 ? parents[vertex] : pinned, levels, &first_open);
        if (parent < 0) {
            return false;
        }
        if (levels) {
            levels[vertex] = levels[parent] - 1;
        }
    }
    return true;
}

static bool add_run(GraphDraft *draft, int64_t start, int64_t end) {
    for (int64_t vertex = start + 1; vertex < end; vertex++) {
        if (!draft_add(draft, (Edge){vertex - 1, vertex})) {
            return false;
        }
    }
    return true;
}

// The vertices from `start` to before `end` become a path from an earlier vertex to another. In a
// deep graph those are among the latest.
static bool add_ear(Random *random, GraphDraft *draft, Shape shape, int64_t start, int64_t end,
                    int64_t first_open[2]) {
    int64_t lowest = shape == SHAPE_DEEP ? MAX(start - 4, 0) : 0;
    int64_t highest = shape == SHAPE_STAR ? 0 : start - 1;
    return join_earlier(random, draft, start, start, DEGREE_OUT,
                        random_between(random, lowest, highest), NULL, &first_open[0]) >= 0 &&
           add_run(draft, start, end) &&
           join_earlier(random, draft, end - 1, start, DEGREE_IN,
                        random_between(random, lowest, highest), NULL, &first_open[1]) >= 0;
}

bool skeleton_add_ears(Random *random, GraphDraft *draft, Shape shape) {
    int64_t count = (int64_t)draft->vertex_count;
    if (count == 1) {
        return true;
    }
    // Each ear takes one edge more than it has vertices.
    int64_t most = MIN((int64_t)draft->wanted - count, count - 2);
    int64_t ears = most - draw_length(random, shape, most);
    int64_t cycle = ears ? 2 + draw_length(random, shape, count - ears - 2) : count;
    if (draft->sides && cycle % 2) {
        cycle--;
        ears = MAX(ears, 1);
    }
    if (!add_run(draft, 0, cycle) || !draft_add(draft, (Edge){cycle - 1, 0})) {
        return false;
    }
    int64_t first_open[2] = {0, 0};
    for (int64_t start = cycle, end = cycle + 1; start < count; end++) {
        if (end == count || random_between(random, 1, count - end) < ears) {
            if (!add_ear(random, draft, shape, start, end, first_open)) {
                return false;
            }
            start = end;
            ears--;
        }
    }
    return true;
}

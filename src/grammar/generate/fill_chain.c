// Fills the variables of a chain together, row by row. A walk from the last row to the first finds
// the values of each row that leave room for the rest. A walk forwards then draws within those.
//
// A variable that can only rise, or only fall, would use up that room in a few rows if it were
// drawn freely. So it is paced: its shape says how much of the room each row takes.
#include "grammar/generate/chain.h"
#include "grammar/generate/row_filters.h"

#include <string.h>

// All of the room, as a fixed-point fraction.
#define WHOLE ((int64_t)1 << 40)

// One variable in one group of rows. The arrays have an entry for each pass of the scope.
typedef struct {
    PassBounds *room; // the values that leave the later rows possible
    int64_t *plan;    // if it is paced, the fraction of the room used so far; else proposed values
    Direction drift;
    bool proposed;
    size_t promised_pass; // a pass whose value was chosen along with the row before it
    Wide promised;
} Track;

typedef struct {
    Generator *generator;
    const Chain *chain;
    Set filling;
    RowFilters filters;
    Random random;
    Group group;
    Solver solver; // of the chain, in the present row
    Range ranges[CHAIN_SLOT_LIMIT];
    Track tracks[VARIABLE_LIMIT];
} Walk;

// Moves to a row, and narrows its ranges by the room of the rows ahead.
static bool load_row(Walk *walk, size_t pass) {
    Generator *generator = walk->generator;
    size_t following = walk->group.end - 1 - pass;
    generator->cursor.pass[walk->chain->scope] = pass;
    if (!generator_reload(generator, walk->chain->scope)) {
        return false;
    }
    walk->solver = chain_solver(walk->chain, &generator->solver, following, walk->ranges);
    FOR_EACH(variable, walk->chain->variables) {
        for (int ahead = 1; ahead <= walk->chain->reach && (size_t)ahead <= following; ahead++) {
            PassBounds room = walk->tracks[variable].room[pass + (size_t)ahead];
            walk->ranges[chain_slot(variable, ahead)] = (Range){room.low, room.high};
        }
    }
    bool possible = solver_propagate(&walk->solver);
    generator->solver.blamed = walk->solver.blamed;
    return possible;
}

static bool pin(Walk *walk, int slot, Wide value) {
    walk->ranges[slot] = range_point(value);
    return solver_propagate(&walk->solver);
}

static bool find_room(Walk *walk) {
    walk->generator->solver.filling = 0; // no earlier row has values yet
    for (size_t pass = walk->group.end; pass-- > walk->group.start;) {
        if (!load_row(walk, pass)) {
            return false;
        }
        FOR_EACH(variable, walk->chain->variables) {
            Range range = walk->ranges[variable];
            walk->tracks[variable].room[pass] =
                (PassBounds){wide_clamp(range.low), wide_clamp(range.high)};
        }
    }
    return true;
}

// Whether a variable that has gone far in a direction cannot come back in the next row. This is
// tried in the middle row, where all the comparisons apply.
static bool drifts(Walk *walk, int variable, Direction direction) {
    size_t pass = walk->group.start + (walk->group.end - walk->group.start - 1) / 2;
    for (int halvings = 0; halvings < 64 && pass + 1 < walk->group.end && load_row(walk, pass);
         halvings++) {
        Range range = walk->ranges[variable];
        Wide step = (range.high - range.low) >> halvings;
        Wide value = direction == ASCENDING ? range.low + step : range.high - step;
        if (pin(walk, variable, value)) {
            return range_within(walk->ranges[chain_slot(variable, 1)],
                                direction == ASCENDING ? range_from(value) : range_up_to(value));
        }
    }
    return false;
}

static void plan_track(Walk *walk, int variable) {
    Generator *generator = walk->generator;
    Track *track = &walk->tracks[variable];
    Shape shape = generator->design->styles[variable].number;
    Numbers plan = {track->plan + walk->group.start, walk->group.end - walk->group.start, 0, WHOLE};
    track->promised_pass = SIZE_MAX;
    track->drift = drifts(walk, variable, ASCENDING) ? ASCENDING : UNORDERED;
    if (track->drift == UNORDERED && drifts(walk, variable, DESCENDING)) {
        track->drift = DESCENDING;
    }
    track->proposed = track->drift == UNORDERED && numbers_are_related(shape);
    if (track->proposed) {
        Range range = generator->rules->ranges[variable];
        range = generator_window(generator, variable, range, 0);
        plan.low = wide_clamp(range.low);
        plan.high = wide_clamp(range.high);
    }
    numbers_fill(&walk->random, shape, plan);
    if (track->drift != UNORDERED) {
        for (size_t i = 0; track->drift == DESCENDING && i < plan.count; i++) {
            plan.values[i] = WHOLE - plan.values[i];
        }
        numbers_sort(plan.values, plan.count);
    }
}

// The value of a paced variable in a pass. After `refusals` it takes a random and growing share.
static Wide pace(Walk *walk, const Track *track, size_t pass, Range range, size_t refusals) {
    int64_t used = pass == walk->group.start ? 0 : track->plan[pass - 1];
    Wide share = track->plan[pass] - used;
    Wide left = MAX(WHOLE - used, 1);
    Wide width = range.high - range.low;
    Wide step = (width * share + random_between(&walk->random, 0, (int64_t)left - 1)) / left;
    step = (used == WHOLE ? width : step) >> walk->generator->design->thrift;
    if (refusals) {
        Wide most = (width / (Wide)(walk->group.end - pass) + 1) * (Wide)refusals;
        most = MAX(most >> walk->generator->design->thrift, (Wide)refusals);
        step = random_between(&walk->random, 0, wide_clamp(MIN(most, width)));
    }
    return track->drift == ASCENDING ? range.low + step : range.high - step;
}

// Gives a variable the possible value that is nearest to a proposal.
static bool place(Walk *walk, int variable, size_t pass, Wide value) {
    Solver *whole = &walk->generator->solver;
    value = range_nearest(walk->ranges[variable], value);
    if (walk->generator->has_gaps) {
        whole->ranges[variable] = walk->ranges[variable];
        if (!solver_settle(whole, variable, value, &value)) {
            return false;
        }
    }
    whole->ranges[variable] = range_point(value);
    walk->generator->input->columns[variable].values[pass] = (int64_t)value;
    return pin(walk, variable, value);
}

// Places a paced variable, and chooses its next value too, so that the rest of this row fits in
// between.
static bool place_paced(Walk *walk, int variable, size_t pass, size_t refusals) {
    Track *track = &walk->tracks[variable];
    bool promised = track->promised_pass == pass && !refusals;
    if (!place(walk, variable, pass,
               promised ? track->promised
                        : pace(walk, track, pass, walk->ranges[variable], refusals))) {
        return false;
    }
    if (pass + 1 == walk->group.end) {
        return true;
    }
    int next = chain_slot(variable, 1);
    track->promised_pass = pass + 1;
    track->promised = pace(walk, track, pass + 1, walk->ranges[next], refusals);
    return pin(walk, next, track->promised);
}

static Wide draw(Walk *walk, int variable, size_t pass, size_t refusals) {
    Generator *generator = walk->generator;
    Range range = walk->ranges[variable];
    Shape shape = SHAPE_UNIFORM;
    if (!refusals) {
        if (generator->proposals[variable]) {
            return generator->proposals[variable][pass];
        }
        if (walk->tracks[variable].proposed) {
            return walk->tracks[variable].plan[pass];
        }
        range = generator_window(generator, variable, range, 0);
        shape = generator->design->styles[variable].number;
    }
    return numbers_draw(&walk->random, shape, wide_clamp(range.low), wide_clamp(range.high));
}

static bool place_row(Walk *walk, size_t pass, size_t refusals) {
    Range before[VARIABLE_LIMIT];
    memcpy(before, walk->ranges, (size_t)(set_last(walk->filling) + 1) * sizeof *before);
    Set rest = walk->filling;
    FOR_EACH(variable, walk->filling) {
        // A variable that a paced one holds back needs no pace of its own.
        Direction drift = walk->tracks[variable].drift;
        Range now = walk->ranges[variable];
        if ((drift == ASCENDING && now.high == before[variable].high) ||
            (drift == DESCENDING && now.low == before[variable].low)) {
            rest &= ~SET_OF(variable);
            if (!place_paced(walk, variable, pass, refusals)) {
                return false;
            }
        }
    }
    FOR_EACH(variable, rest) {
        if (!place(walk, variable, pass, draw(walk, variable, pass, refusals))) {
            return false;
        }
    }
    return true;
}

static bool fill_group(Walk *walk) {
    Generator *generator = walk->generator;
    if (!find_room(walk)) {
        return false;
    }
    FOR_EACH(variable, walk->filling) {
        plan_track(walk, variable);
    }
    generator->solver.filling = walk->filling;
    row_filters_start_group(walk->filters, generator->scratch, walk->group.end - walk->group.start);
    for (size_t pass = walk->group.start; pass < walk->group.end; pass++) {
        for (size_t refusals = 0;; refusals++) {
            if (refusals == SPARE_TRIES || !load_row(walk, pass)) {
                return false;
            }
            if (place_row(walk, pass, refusals) &&
                !row_filters_offer(walk->filters, &generator->cursor)) {
                break;
            }
        }
    }
    return true;
}

Set fill_chain(Generator *generator, const Chain *chain) {
    Walk *walk = ARENA_NEW(generator->scratch, Walk, 1);
    size_t passes = generator->input->extents[chain->scope].passes;
    walk->generator = generator;
    walk->chain = chain;
    walk->filling = chain->variables & ~generator->solver.known;
    walk->filters = row_filters_new(generator, walk->filling);
    walk->random =
        generator_stream(generator->design->seed, STREAM_NUMBERS + set_first(walk->filling));
    FOR_EACH(variable, chain->variables) {
        Track *track = &walk->tracks[variable];
        track->room = arena_alloc_raw(generator->scratch, passes, sizeof *track->room);
        track->plan = arena_alloc_raw(generator->scratch, passes, sizeof *track->plan);
    }
    FOR_EACH(variable, walk->filling) {
        input_add_column(generator->arena, generator->input, variable);
    }
    generator_focus(generator, walk->filling, chain->scope);
    for (size_t index = 0; index < input_group_count(generator->input, chain->scope); index++) {
        if (!generator_enter(generator, chain->scope, index, &walk->group) ||
            (walk->group.start < walk->group.end && !fill_group(walk))) {
            return 0;
        }
    }
    return walk->filling;
}

#include "search/harden/choice/turns.h"

#include "base/text.h"
#include "search/harden/result.h"
#include "trial/tasks/task_type.h"

#include <math.h>

// A feature's worth is multiplied by this for each test that has it.
#define DECAY 0.3F
// What the signals count for whose turn it is not.
#define OTHER_SIGNALS 0.25F

enum {
    TINY_BYTES = 64,
    LARGE_DIVISOR = 8, // a large input has at least this part of the bytes of the largest
};

typedef enum { ANY_INPUT, TINY_INPUT, MEDIUM_INPUT, LARGE_INPUT, BOUNDARY_INPUT } InputClass;

typedef struct {
    Signal signal;
    InputClass class;
    bool only_new; // it counts only what no test has yet
} Turn;

// Small values miss overflows, and large inputs hide special cases, so each size has its turns.
static const Turn turns[] = {
    {SIGNAL_EDGE, ANY_INPUT, false},   {SIGNAL_RIVAL, ANY_INPUT, false},
    {SIGNAL_ANSWER, ANY_INPUT, false}, {SIGNAL_ANSWER, LARGE_INPUT, false},
    {SIGNAL_EDGE, TINY_INPUT, false},  {SIGNAL_EDGE, BOUNDARY_INPUT, false},
    {SIGNAL_RIVAL, ANY_INPUT, false},  {SIGNAL_EDGE, MEDIUM_INPUT, false},
    {SIGNAL_EDGE, ANY_INPUT, false},   {SIGNAL_TRAIT, LARGE_INPUT, false},
    {SIGNAL_TRAIT, ANY_INPUT, false},  {SIGNAL_ANSWER, TINY_INPUT, false},
    {SIGNAL_EDGE, LARGE_INPUT, false}, {SIGNAL_RIVAL, BOUNDARY_INPUT, false},
};

// One search of the pool.
typedef struct {
    Chooser *chooser;
    size_t subtask;
    Turn turn;
} Ballot;

typedef struct {
    const PoolItem *item;
    float gains[SIGNAL_COUNT];
} Entrant;

static bool is_in_class(const InputPool *pool, const Prospect *prospect, InputClass class) {
    switch (class) {
    case TINY_INPUT:
        return prospect->bytes <= TINY_BYTES ||
               (prospect->origin.lane == LANE_TINY && prospect->bytes <= SMALL_TEST_BYTES);
    case MEDIUM_INPUT:
        return prospect->origin.lane == LANE_MEDIUM;
    case LARGE_INPUT:
        // A recipe may ask for a small size even in the lane without a cap.
        return prospect->origin.lane == LANE_MAXIMAL &&
               prospect->bytes >=
                   pool->subtasks[prospect->origin.subtask].most_bytes / LARGE_DIVISOR;
    case BOUNDARY_INPUT:
        return prospect->origin.lane == LANE_BOUNDARY;
    case ANY_INPUT:
        break;
    }
    return true;
}

static const Rival *rival_of(const Chooser *chooser, uint32_t feature) {
    return &chooser->pool->setup->rivals[feature - FIRST_RIVAL_FEATURE];
}

// A mutant that no test kills, or an edge that none takes any number of times.
static bool is_new(const Ballot *ballot, uint32_t feature) {
    const uint8_t *covered = ballot->chooser->covered[ballot->subtask];
    if (feature_signal(feature) == SIGNAL_RIVAL) {
        return !covered[feature] && rival_of(ballot->chooser, feature)->role == RIVAL_MUTANT;
    }
    uint32_t first = feature >> EDGE_BUCKET_BITS << EDGE_BUCKET_BITS;
    bool is_taken = feature_signal(feature) != SIGNAL_EDGE;
    for (uint32_t bucket = 0; bucket < 1U << EDGE_BUCKET_BITS && !is_taken; bucket++) {
        is_taken = covered[first + bucket];
    }
    return !is_taken;
}

static Entrant weigh(const Ballot *ballot, const PoolItem *item, const float *decays) {
    const Chooser *chooser = ballot->chooser;
    Entrant entrant = {.item = item};
    for (size_t i = 0; i < item->prospect.feature_count; i++) {
        uint32_t feature = item->prospect.features[i];
        Signal signal = feature_signal(feature);
        if (ballot->turn.only_new && signal == ballot->turn.signal) {
            entrant.gains[signal] += (float)is_new(ballot, feature);
        } else {
            entrant.gains[signal] += pool_rarity(chooser->pool, ballot->subtask, feature) *
                                     decays[chooser->covered[ballot->subtask][feature]];
        }
    }
    return entrant;
}

// A test that brings nothing new must not overfill any subtask that it counts in.
static bool may_enter(const Ballot *ballot, const PoolItem *item) {
    const Chooser *chooser = ballot->chooser;
    if (!subtasks_have(&item->counted_in, ballot->subtask) ||
        !is_in_class(chooser->pool, &item->prospect, ballot->turn.class)) {
        return false;
    }
    bool wants_own = ballot->turn.class == LARGE_INPUT;
    if (wants_own && item->prospect.origin.subtask != ballot->subtask) {
        return false;
    }
    for (size_t s = 0; s < chooser->judged->problem->subtask_count && !ballot->turn.only_new; s++) {
        if (subtasks_have(&item->counted_in, s) && chooser->hardened[s] >= MOST_ADDED_TESTS) {
            return false;
        }
    }
    return chooser_can_take(chooser, item, false);
}

// On a boundary's turn two inputs are alike if the same variable was moved to find them, and
// otherwise if they have the same answer.
static bool are_alike(Turn turn, const Prospect *test, const Prospect *entrant) {
    if (turn.class == BOUNDARY_INPUT) {
        return test->origin.lane == LANE_BOUNDARY && test->origin.moved == entrant->origin.moved;
    }
    return test->answer_hash == entrant->answer_hash;
}

static size_t count_alike(const Ballot *ballot, const PoolItem *item) {
    const Chooser *chooser = ballot->chooser;
    size_t alike = 0;
    for (size_t i = 0; i < chooser->test_count; i++) {
        alike += are_alike(ballot->turn, &chooser->tests[i]->prospect, &item->prospect) &&
                 subtasks_have(&chooser->tests[i]->counted_in, ballot->subtask);
    }
    return alike;
}

// Each signal's gain counts as a share of the best entrant's.
static float score(const Ballot *ballot, const Entrant *entrant, const float *most) {
    float total = 1e-6F;
    for (Signal signal = 0; signal < SIGNAL_COUNT; signal++) {
        float share = most[signal] > 0 ? entrant->gains[signal] / most[signal] : 0;
        total += signal == ballot->turn.signal ? share : OTHER_SIGNALS * share;
    }
    return total / (float)(1 + count_alike(ballot, entrant->item));
}

static const PoolItem *elect(const Ballot *ballot) {
    SCOPED_ARENA Arena arena = {0};
    const InputPool *pool = ballot->chooser->pool;
    float decays[UINT8_MAX + 1] = {1};
    for (size_t i = 1; i < COUNT_OF(decays); i++) {
        decays[i] = decays[i - 1] * DECAY;
    }
    Entrant *entrants = arena_alloc_raw(&arena, pool->count, sizeof *entrants);
    size_t count = 0;
    float most[SIGNAL_COUNT] = {0};
    for (size_t i = 0; i < pool->count; i++) {
        if (!may_enter(ballot, pool->items[i])) {
            continue;
        }
        Entrant entrant = weigh(ballot, pool->items[i], decays);
        if (!ballot->turn.only_new || entrant.gains[ballot->turn.signal] > 0) {
            entrants[count++] = entrant;
            for (Signal signal = 0; signal < SIGNAL_COUNT; signal++) {
                most[signal] = fmaxf(most[signal], entrant.gains[signal]);
            }
        }
    }
    const PoolItem *best = NULL;
    float best_score = 0;
    for (size_t i = 0; i < count; i++) {
        float own = score(ballot, &entrants[i], most);
        if (own > best_score) {
            best = entrants[i].item;
            best_score = own;
        }
    }
    return best;
}

// The mutant that the test is best for, and how many others it is the first to kill.
static const char *describe_kills(const Ballot *ballot, const Prospect *prospect) {
    const Chooser *chooser = ballot->chooser;
    const Mutant *best = NULL;
    float best_worth = 0;
    size_t first_kills = 0;
    for (size_t i = 0; i < prospect->feature_count; i++) {
        uint32_t feature = prospect->features[i];
        if (feature_signal(feature) != SIGNAL_RIVAL ||
            rival_of(chooser, feature)->role != RIVAL_MUTANT) {
            continue;
        }
        uint8_t covered = chooser->covered[ballot->subtask][feature];
        float worth = pool_rarity(chooser->pool, ballot->subtask, feature) * powf(DECAY, covered);
        first_kills += covered == 0;
        if (worth > best_worth && (covered == 0 || !ballot->turn.only_new)) {
            best = &chooser->mutants[rival_of(chooser, feature)->index];
            best_worth = worth;
        }
    }
    if (!best) {
        return NULL;
    }
    const char *more =
        first_kills > 1 ? arena_format(chooser->arena, ", and %zu more", first_kills - 1) : "";
    return arena_format(chooser->arena, "%s the mutant of line %zu (%s)%s",
                        first_kills ? "kills" : "also kills", best->line, best->change, more);
}

static const char *describe(const Ballot *ballot, const Prospect *prospect) {
    static const char *const inputs[] = {[ANY_INPUT] = "an input",
                                         [TINY_INPUT] = "a tiny input",
                                         [MEDIUM_INPUT] = "a medium input",
                                         [LARGE_INPUT] = "a large input"};
    Turn turn = ballot->turn;
    if (turn.class == BOUNDARY_INPUT) {
        return "one side of a boundary at which the answer changes";
    }
    const char *kills = turn.signal == SIGNAL_RIVAL ? describe_kills(ballot, prospect) : NULL;
    if (kills) {
        return kills;
    }
    bool has_edges = false;
    for (size_t i = 0; i < prospect->feature_count; i++) {
        has_edges |= feature_signal(prospect->features[i]) == SIGNAL_EDGE;
    }
    bool has_answers = task_wants_answers(ballot->chooser->judged->problem);
    const char *what = has_answers ? "with an uncommon answer" : "for variety";
    if (turn.signal == SIGNAL_EDGE && has_edges) {
        what = turn.only_new ? "that takes a new branch of the main solution"
                             : "that takes a rare path through the main solution";
    } else if (turn.signal == SIGNAL_TRAIT && ballot->chooser->judged->problem->grammar) {
        what = "with an uncommon mix of sizes and values";
    }
    return arena_format(ballot->chooser->arena, "%s %s", inputs[turn.class], what);
}

static void take_other_side(const Ballot *ballot, const PoolItem *side) {
    const InputPool *pool = ballot->chooser->pool;
    for (size_t i = 0; i < pool->count; i++) {
        const PoolItem *item = pool->items[i];
        if (item->prospect.origin.seed == side->prospect.origin.seed && may_enter(ballot, item)) {
            chooser_take(ballot->chooser, item, "the other side of that boundary", false);
            return;
        }
    }
}

static bool take_turn(Chooser *chooser, size_t subtask, Turn turn) {
    Ballot ballot = {chooser, subtask, turn};
    const PoolItem *item = elect(&ballot);
    if (!item) {
        return false;
    }
    chooser_take(chooser, item, describe(&ballot, &item->prospect), false);
    if (turn.class == BOUNDARY_INPUT) {
        take_other_side(&ballot, item);
    }
    chooser_stop_solutions(chooser); // a test that one of them passes may have raised its score
    return true;
}

static void take_all_that_is_new(Chooser *chooser, Signal signal) {
    for (bool took = true; took;) {
        took = false;
        for (size_t s = 0; s < chooser->judged->problem->subtask_count; s++) {
            took |= take_turn(chooser, s, (Turn){signal, ANY_INPUT, true});
        }
    }
}

void turns_choose_new(Chooser *chooser) {
    take_all_that_is_new(chooser, SIGNAL_RIVAL);
    take_all_that_is_new(chooser, SIGNAL_EDGE);
}

void turns_fill(Chooser *chooser) {
    size_t subtask_count = chooser->judged->problem->subtask_count;
    for (size_t turn = 0, idle = 0; idle < COUNT_OF(turns); turn++) {
        idle++;
        for (size_t s = 0; s < subtask_count; s++) {
            if (chooser->hardened[s] < MOST_ADDED_TESTS &&
                take_turn(chooser, s, turns[turn % COUNT_OF(turns)])) {
                idle = 0;
            }
        }
    }
}

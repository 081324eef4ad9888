#include "search/harden/job/boundary.h"

#include "generators/random.h"
#include "grammar/edits.h"
#include "search/harden/job/inputs.h"
#include "search/harden/job/runs.h"

#include <math.h>
#include <stdlib.h>

// A jump is a step on which the answer changes so many times as fast as over the whole way.
enum { JUMP_FACTOR = 8 };

typedef struct {
    uint64_t hash;
    double number; // its first word; NAN if that is not a number
} Answer;

// Many bisections go in step, so that each step is one batch of the main solution. One either seeks
// the first change of the answer, or a jump. The second suits an answer such as a distance, which
// changes a little with every step.
typedef struct {
    const Input *input;
    size_t number; // which of its numbers is moved
    int64_t start;
    int64_t near; // what is sought lies between this and `far`
    int64_t far;  // until `has_far`, the end of the range
    int64_t tried;
    Answer at_start;
    Answer at_near;
    Answer at_far;
    double slope; // of the answer, from `start` to the end of the range
    bool seeks_jump;
    bool has_answer;
    bool has_far;
    bool far_is_valid;
    bool skips_one; // only one value lies between `near` and `far`, and it is not valid
    bool is_dropped;
} Bisection;

static Bisection bisection_new(const JobRun *run, Arena *arena, Random *random) {
    Bisection bisection = {.input = inputs_parent(run, arena, random_next(random))};
    size_t count = bisection.input ? input_number_count(bisection.input) : 0;
    if (count == 0) {
        return (Bisection){.is_dropped = true};
    }
    int64_t low = 0;
    int64_t high = 0;
    bisection.number = random_below(random, count);
    int64_t value = input_number_at(bisection.input, bisection.number, &low, &high);
    bool rises = random_below(random, 2);
    int64_t from_end = rises ? low : high;
    bisection.start = bisection.near = random_below(random, 2) ? value : from_end;
    bisection.far = rises ? high : low;
    bisection.seeks_jump = random_below(random, 2);
    return bisection;
}

static bool is_over(const Bisection *bisection) {
    __int128 gap = (__int128)bisection->far - bisection->near;
    return bisection->is_dropped || bisection->skips_one || (gap >= -1 && gap <= 1);
}

static int64_t next_value(const Bisection *bisection) {
    if (!bisection->has_answer) {
        return bisection->start;
    }
    return bisection->has_far ? (int64_t)(((__int128)bisection->near + bisection->far) / 2)
                              : bisection->far;
}

static Answer answer_of(const Prospect *prospect) {
    const char *text = prospect->answer.data; // a copy, which ends in a zero byte
    char *end = NULL;
    double number = strtod(text, &end);
    bool is_number = end != text && (!*end || char_is_space(*end));
    return (Answer){prospect->answer_hash, is_number ? number : NAN};
}

// Infinite between different answers whose numbers do not tell them apart.
static double distance(Answer a, Answer b) {
    double gap = fabs(a.number - b.number);
    if (a.hash == b.hash) {
        return 0;
    }
    return gap > 0 ? gap : INFINITY;
}

static bool lies_beyond(const Bisection *bisection, Answer answer) {
    double from_near = distance(bisection->at_near, answer);
    return from_near == 0 || (bisection->seeks_jump && bisection->has_far &&
                              from_near < distance(answer, bisection->at_far));
}

static void set_far(Bisection *bisection, int64_t value, Answer answer, bool is_valid) {
    if (!bisection->far_is_valid) {
        bisection->slope =
            distance(bisection->at_start, answer) / fabs((double)value - (double)bisection->start);
    }
    bisection->far = value;
    bisection->at_far = answer;
    bisection->has_far = true;
    bisection->far_is_valid = is_valid;
}

// A search for a jump may run up to where the input stops being valid, and pass the jump on its
// way. It then begins again, on the values that are now known to be valid.
static void turn_back_if_at_end(Bisection *bisection) {
    if (is_over(bisection) && bisection->has_far && !bisection->far_is_valid &&
        bisection->at_near.hash != bisection->at_start.hash) {
        set_far(bisection, bisection->near, bisection->at_near, true);
        bisection->near = bisection->start;
        bisection->at_near = bisection->at_start;
    }
}

// A value that has no answer, as when the input is not valid, counts as having another.
static void learn(Bisection *bisection, const Prospect *tried) {
    bool answered = tried && tried->answer.data;
    Answer answer = answered ? answer_of(tried) : (Answer){0, NAN};
    if (!bisection->has_answer) {
        bisection->is_dropped = !answered;
        bisection->has_answer = true;
        bisection->at_start = bisection->at_near = answer;
    } else if (answered && lies_beyond(bisection, answer)) {
        bisection->near = bisection->tried;
        bisection->at_near = answer;
    } else if (!answered && bisection->far_is_valid) {
        __int128 gap = (__int128)bisection->far - bisection->near;
        bisection->skips_one = gap == 2 || gap == -2;
        bisection->is_dropped = !bisection->skips_one;
    } else {
        set_far(bisection, bisection->tried, answer, answered);
    }
    turn_back_if_at_end(bisection);
}

static const Input *with_value(const JobRun *run, Arena *arena, const Bisection *bisection,
                               int64_t value) {
    return input_with_number(arena, &run->setup->regions[run->job->subtask], bisection->input,
                             bisection->number, value);
}

// The inputs on the way are not shown to the validators, so a failure on one means nothing, and
// the step has a harvest of its own.
static bool step(const JobRun *run, Bisection *bisections, size_t count, bool *moved) {
    Harvest own = {0};
    JobRun inner = {run->worker, run->setup, run->job, &own, run->deadline};
    Prospect *prospects = ARENA_NEW(&own.arena, Prospect, count);
    Bisection **owners = ARENA_NEW(&own.arena, Bisection *, count);
    size_t asked = 0;
    SCOPED_BUFFER Buffer text = {0};
    *moved = false;
    for (Bisection *bisection = bisections; bisection < bisections + count; bisection++) {
        if (is_over(bisection)) {
            continue;
        }
        *moved = true;
        bisection->tried = next_value(bisection);
        const Input *input = with_value(run, &own.arena, bisection, bisection->tried);
        if (!input) {
            learn(bisection, NULL);
            continue;
        }
        text.size = 0;
        input_print(input, &text);
        owners[asked] = bisection;
        prospects[asked++] = (Prospect){
            .text = {arena_copy(&own.arena, buffer_slice(&text)), text.size}, .bytes = text.size};
    }
    bool done = runs_answer(&inner, prospects, asked);
    size_t answered = 0;
    for (; answered < asked && prospects[answered].answer.data; answered++) {
        learn(owners[answered], &prospects[answered]);
    }
    if (own.suspicion.input.data) {
        owners[answered]->is_dropped = true;
    }
    arena_free(&own.arena);
    return done;
}

// An answer that changes evenly with every step of the number has no boundary worth a test.
static bool has_found_one(const Bisection *bisection) {
    if (bisection->is_dropped || !is_over(bisection) || !bisection->far_is_valid) {
        return false;
    }
    return bisection->near != bisection->start &&
           (!bisection->seeks_jump || isinf(bisection->slope) ||
            distance(bisection->at_near, bisection->at_far) >= JUMP_FACTOR * bisection->slope);
}

static bool offer_both_sides(const JobRun *run, Arena *arena, const Bisection *bisection) {
    if (!has_found_one(bisection)) {
        return true;
    }
    const Input *near = with_value(run, arena, bisection, bisection->near);
    const Input *far = with_value(run, arena, bisection, bisection->far);
    size_t before = run->harvest->count;
    if (near && far && !(inputs_offer(run, near) && inputs_offer(run, far))) {
        return false;
    }
    // The two sides share a seed, by which one finds the other.
    for (size_t i = before; i < run->harvest->count; i++) {
        Origin *origin = &run->harvest->prospects[i].origin;
        origin->seed = run->harvest->prospects[before].digest.low;
        origin->moved = input_number_variable(bisection->input, bisection->number);
    }
    return true;
}

bool boundaries_make(const JobRun *run) {
    SCOPED_ARENA Arena arena = {0};
    Random random = random_new(run->job->seed, 0);
    size_t count = run->job->count;
    Bisection *bisections = ARENA_NEW(&arena, Bisection, count);
    for (size_t i = 0; i < count; i++) {
        bisections[i] = bisection_new(run, &arena, &random);
    }
    run->harvest->attempts = count;
    for (bool moved = true; moved && !job_is_late(run);) {
        if (!step(run, bisections, count, &moved)) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!offer_both_sides(run, &arena, &bisections[i])) {
            return false;
        }
    }
    return true;
}

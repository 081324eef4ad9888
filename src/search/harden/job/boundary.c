#include "search/harden/job/boundary.h"

#include "generators/random.h"
#include "grammar/edits.h"
#include "search/harden/job/inputs.h"
#include "search/harden/job/runs.h"

// Many bisections go in step, so that each step is one batch of the main solution.
typedef struct {
    const Input *input;
    size_t number; // which of its numbers is moved
    int64_t start;
    int64_t near; // the furthest value known to give the answer that `start` gives
    int64_t far;  // the nearest known not to; until `has_far`, the end of the range
    int64_t tried;
    uint64_t answer;
    bool has_answer;
    bool has_far;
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
    return bisection;
}

static bool is_over(const Bisection *bisection) {
    __int128 gap = (__int128)bisection->far - bisection->near;
    return bisection->is_dropped || (gap >= -1 && gap <= 1);
}

static int64_t next_value(const Bisection *bisection) {
    if (!bisection->has_answer) {
        return bisection->start;
    }
    return bisection->has_far ? (int64_t)(((__int128)bisection->near + bisection->far) / 2)
                              : bisection->far;
}

// A value that has no answer, as when the input is not valid, counts as having another.
static void learn(Bisection *bisection, const Prospect *tried) {
    bool answered = tried && tried->answer.data;
    if (!bisection->has_answer) {
        bisection->is_dropped = !answered;
        bisection->has_answer = true;
        bisection->answer = answered ? tried->answer_hash : 0;
    } else if (answered && tried->answer_hash == bisection->answer) {
        bisection->near = bisection->tried;
    } else {
        bisection->far = bisection->tried;
        bisection->has_far = true;
    }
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

// An answer that changes with every step of the number has no boundary worth a test.
static bool offer_both_sides(const JobRun *run, Arena *arena, const Bisection *bisection) {
    if (bisection->is_dropped || !is_over(bisection) || !bisection->has_far ||
        bisection->near == bisection->start) {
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
        run->harvest->prospects[i].origin.seed = run->harvest->prospects[before].digest.low;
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

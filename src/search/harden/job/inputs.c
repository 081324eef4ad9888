#include "search/harden/job/inputs.h"

#include "base/path.h"
#include "generators/random.h"
#include "grammar/edits.h"

enum {
    LEAST_SIZE = 2,
    TINY_SIZE = 8,
    SMALL_DOUBLINGS = 5, // of TINY_SIZE
    MEDIUM_SIZE = 256,
    MEDIUM_DOUBLINGS = 6,
    SAMPLE_EVERY = 5, // of the tiny and small inputs, one in so many is drawn as `stress` draws it
    MOST_EDITS = 3,   // of one parent at a time
    JOB_BYTES = 32 * MIB,
};

static Demand demand_for(size_t subtask) {
    Demand demand = {.subtask = subtask + 1, .classifies = true};
    subtasks_add(&demand.stated, subtask);
    demand.groups = demand.stated;
    return demand;
}

bool inputs_admit(Worker *worker, const HardenSetup *setup, size_t subtask, Candidate *candidate) {
    Gate gate = stress_gate(&setup->base);
    Demand demand = demand_for(subtask);
    return input_admit(worker, &gate, &demand, candidate);
}

const Recipe *origin_recipe(Arena *arena, const HardenSetup *setup, const Origin *origin) {
    if (origin->recipe) {
        return origin->recipe;
    }
    Recipe *recipe = ARENA_NEW(arena, Recipe, 1);
    *recipe = *recipe_draw(arena, &setup->regions[origin->subtask], &setup->literals,
                           origin->recipe_seed);
    recipe->size_cap = origin->size_cap;
    return recipe;
}

static bool from_grammar(Worker *worker, const HardenSetup *setup, const Origin *origin,
                         Candidate *candidate) {
    SCOPED_ARENA Arena arena = {0};
    Draw draw = {.region = &setup->regions[origin->subtask],
                 .recipe = origin->by_recipe ? origin_recipe(&arena, setup, origin) : NULL,
                 .size_cap = origin->size_cap,
                 .seed = origin->seed,
                 .demand = demand_for(origin->subtask)};
    Gate gate = stress_gate(&setup->base);
    DrawEnd end = DRAW_AS_ASKED;
    if (!input_draw(worker, &gate, &draw, candidate, &end)) {
        return false;
    }
    if (end == DRAW_UNMADE) {
        *candidate = (Candidate){.fault = arena_string(&worker->scratch, worker->error.cause)};
    }
    return true;
}

static bool from_generator(Worker *worker, const HardenSetup *setup, const Origin *origin,
                           Candidate *candidate) {
    const Tool *generator = &setup->base.generators[origin->generator];
    const Grammar *grammar = setup->base.problem->grammar;
    Arena *arena = &worker->scratch;
    arena_reset(arena);
    *candidate = (Candidate){0};
    worker->input.digest = (Digest){0};
    if (!tool_generate(worker, &setup->base.toolbox, generator, origin->seed, &worker->input.bytes,
                       &candidate->fault)) {
        return false;
    }
    candidate->text = buffer_slice(&worker->input.bytes);
    if (grammar && !candidate->fault) {
        Source *source = ARENA_NEW(arena, Source, 1);
        *source = (Source){arena_format(arena, "the output of %s", path_name(generator->path)),
                           candidate->text};
        Error error = {0};
        candidate->input = input_read(arena, grammar, source, NULL, &error);
        candidate->fault = candidate->input ? NULL : error_render(arena, &error);
    }
    return candidate->fault || inputs_admit(worker, setup, origin->subtask, candidate);
}

bool origin_make(Worker *worker, const HardenSetup *setup, const Origin *origin,
                 Candidate *candidate) {
    return origin->lane == LANE_GENERATED ? from_generator(worker, setup, origin, candidate)
                                          : from_grammar(worker, setup, origin, candidate);
}

static size_t size_on_log_scale(Random *random, size_t least, size_t doublings) {
    size_t base = least << random_below(random, doublings);
    return base + random_below(random, base);
}

// One of the generators that may make inputs of the subtask. The lane is only used if there is one.
static size_t pick_generator(const JobRun *run, Random *random) {
    const HardenSetup *setup = run->setup;
    size_t picked = 0;
    size_t suited = 0;
    for (size_t i = 0; i < setup->base.generator_count; i++) {
        size_t stated = setup->generator_subtasks[i];
        if ((!stated || stated == run->job->subtask + 1) && random_below(random, ++suited) == 0) {
            picked = i;
        }
    }
    return picked;
}

static Origin next_origin(const JobRun *run, Random *random) {
    InputLane lane = run->job->lane;
    // A seed of 31 bits is what a generator program gets, and is short in a problem file.
    Origin origin = {.lane = lane,
                     .subtask = run->job->subtask,
                     .seed = random_next(random) & INT32_MAX,
                     .by_recipe = lane != LANE_GENERATED};
    origin.recipe_seed = origin.seed;
    if (run->job->recipe_count && random_below(random, 2)) {
        origin.recipe_seed = run->job->recipe_seeds[random_below(random, run->job->recipe_count)];
    }
    if (lane == LANE_TINY || lane == LANE_SMALL) {
        origin.by_recipe = random_below(random, SAMPLE_EVERY) != 0;
        origin.size_cap = lane == LANE_TINY ? (size_t)random_between(random, LEAST_SIZE, TINY_SIZE)
                                            : size_on_log_scale(random, TINY_SIZE, SMALL_DOUBLINGS);
    } else if (lane == LANE_MEDIUM) {
        origin.size_cap = size_on_log_scale(random, MEDIUM_SIZE, MEDIUM_DOUBLINGS);
    } else if (lane == LANE_GENERATED) {
        origin.generator = pick_generator(run, random);
    }
    return origin;
}

static void keep(const JobRun *run, const Origin *origin, const Candidate *candidate) {
    Harvest *harvest = run->harvest;
    Arena *arena = &harvest->arena;
    if (candidate->fault) {
        harvest->refusal =
            harvest->refusal ? harvest->refusal : arena_string(arena, candidate->fault);
        return;
    }
    Digest digest = digest_of(candidate->text);
    for (size_t i = 0; i < harvest->count; i++) {
        if (harvest->prospects[i].digest.low == digest.low) {
            return;
        }
    }
    Prospect *prospect = ARENA_PUSH(arena, harvest->prospects, harvest->count);
    *prospect = (Prospect){.origin = *origin,
                           .text = {arena_copy(arena, candidate->text), candidate->text.size},
                           .bytes = candidate->text.size,
                           .digest = digest,
                           .members = candidate->members};
    if (candidate->input) {
        const BoundsCoverage *bounds = run->setup->bounds[origin->subtask];
        size_t count = 0;
        coverage_measures(bounds, &count);
        Span *seen = ARENA_NEW(arena, Span, count);
        coverage_read(bounds, candidate->input, seen);
        prospect_add_traits(arena, prospect, bounds, seen);
        prospect_add_words(arena, prospect, candidate->input, &run->setup->literals);
    }
}

// A changed input may have lost what the repair program put there. If no validator would notice,
// it is repaired again.
static bool repair_if_unchecked(const JobRun *run, Candidate *candidate) {
    const Problem *problem = run->setup->base.problem;
    size_t subtask = run->job->subtask + 1;
    if (problem_checks_repair(problem, subtask)) {
        return true;
    }
    BlobBuffer *buffer = &run->worker->input;
    buffer->digest = (Digest){0};
    buffer->bytes.size = 0;
    buffer_add(&buffer->bytes, candidate->text);
    Gate gate = stress_gate(&run->setup->base);
    return input_repair(run->worker, &gate, problem_repair(problem, subtask), run->job->seed,
                        candidate);
}

static bool offer_within(const JobRun *run, const Input *input, size_t most_bytes) {
    SCOPED_BUFFER Buffer text = {0};
    input_print(input, &text);
    Candidate candidate = {.text = buffer_slice(&text), .input = input};
    if (text.size <= most_bytes && !repair_if_unchecked(run, &candidate)) {
        return false;
    }
    if (candidate.text.size > most_bytes) {
        return true;
    }
    if (!candidate.fault && !inputs_admit(run->worker, run->setup, run->job->subtask, &candidate)) {
        return false;
    }
    keep(run, &(Origin){.lane = run->job->lane, .subtask = run->job->subtask}, &candidate);
    return true;
}

bool inputs_offer(const JobRun *run, const Input *input) {
    return offer_within(run, input, SMALL_TEST_BYTES);
}

bool inputs_offer_any(const JobRun *run, const Input *input) {
    return offer_within(run, input, SIZE_MAX);
}

const Input *inputs_read(Arena *arena, const HardenSetup *setup, Slice text) {
    Source *source = ARENA_NEW(arena, Source, 1);
    *source = (Source){"input", text};
    Error ignored;
    return input_read(arena, setup->base.problem->grammar, source, NULL, &ignored);
}

const Input *inputs_parent(const JobRun *run, Arena *arena, size_t index) {
    return inputs_read(arena, run->setup, run->job->parents[index % run->job->parent_count]);
}

static bool make_edited(const JobRun *run, Random *random) {
    Arena *arena = &run->worker->scratch;
    arena_reset(arena);
    const Region *region = &run->setup->regions[run->job->subtask];
    const Input *input = inputs_parent(run, arena, random_next(random));
    const Input *other = inputs_parent(run, arena, random_next(random));
    const Input *edited = NULL;
    for (size_t edits = 1 + random_below(random, MOST_EDITS); input && edits > 0; edits--) {
        const Input *next =
            input_mutate(arena, region, input, other, &run->setup->literals, random_next(random));
        if (next) {
            edited = input = next;
        }
    }
    return !edited || inputs_offer(run, edited);
}

bool inputs_add(const JobRun *run, const Origin *origin) {
    Candidate candidate;
    if (!origin_make(run->worker, run->setup, origin, &candidate)) {
        return false;
    }
    keep(run, origin, &candidate);
    return true;
}

static bool make_drawn(const JobRun *run, Random *random) {
    Origin origin = next_origin(run, random);
    return inputs_add(run, &origin);
}

bool inputs_make(const JobRun *run) {
    Harvest *harvest = run->harvest;
    Random random = random_new(run->job->seed, 0);
    size_t bytes = 0;
    while (harvest->attempts < run->job->count && bytes < JOB_BYTES &&
           !(harvest->attempts && job_is_late(run))) {
        size_t before = harvest->count;
        harvest->attempts++;
        if (!(run->job->lane == LANE_EDITED ? make_edited : make_drawn)(run, &random)) {
            return false;
        }
        bytes += harvest->count > before ? harvest->prospects[before].bytes : 0;
    }
    return true;
}

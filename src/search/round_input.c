#include "search/round_input.h"

#include "base/path.h"

// Most rounds are tiny, since most faults show there and such rounds are cheap. Small, medium and
// maximal ones are each rarer than the last. Rounds are numbered from 0, and the offsets keep the
// kinds from falling on the same round. docs/stress.md has the sizes that result.
enum {
    GROWING_ROUNDS = 200, // over which the size climbs from the least to TINY_SIZE
    LEAST_SIZE = 2,
    TINY_SIZE = 12,
    SMALL_SIZE = 256,
    MEDIUM_SIZE = 16384,

    SMALL_EVERY = 8,
    MEDIUM_EVERY = 128,
    MEDIUM_OFFSET = 126,
    MAXIMAL_EVERY = 1024,
    MAXIMAL_OFFSET = 255,
    GENERATOR_EVERY = 2048, // where there are generators as well as a grammar
    GENERATOR_OFFSET = 1024,
    OTHER_REGION_EVERY = 5,
};

// A size on a log scale: `low` is doubled a random number of times, and up to as much again is
// added. It is doubled fewer times than `high` has more bits, so from 12 and 256 come 12 to 383.
static size_t size_on_log_scale(size_t low, size_t high, uint64_t random) {
    size_t doublings = (size_t)(__builtin_clzll(low) - __builtin_clzll(high));
    size_t base = low << (random % doublings);
    return base + (random >> 8) % base;
}

static RoundKind kind_of(const StressSetup *setup, size_t round) {
    if (!setup->uses_grammar ||
        (setup->generator_count > 0 && round % GENERATOR_EVERY == GENERATOR_OFFSET)) {
        return KIND_GENERATED;
    }
    if (round < GROWING_ROUNDS) {
        return KIND_TINY;
    }
    if (round % MAXIMAL_EVERY == MAXIMAL_OFFSET) {
        return KIND_MAXIMAL;
    }
    if (round % MEDIUM_EVERY == MEDIUM_OFFSET) {
        return KIND_MEDIUM;
    }
    return round % SMALL_EVERY == 0 ? KIND_SMALL : KIND_TINY;
}

bool round_kind_occurs(const StressSetup *setup, RoundKind kind) {
    return kind == KIND_GENERATED ? setup->generator_count > 0
                                  : kind == KIND_ANY || setup->uses_grammar;
}

size_t round_next(const StressSetup *setup, RoundKind kind, size_t from) {
    static const struct {
        size_t every;
        size_t offset;
    } spacing[ROUND_KIND_COUNT] = {
        [KIND_TINY] = {1, 0},
        [KIND_SMALL] = {SMALL_EVERY, 0},
        [KIND_MEDIUM] = {MEDIUM_EVERY, MEDIUM_OFFSET},
        [KIND_MAXIMAL] = {MAXIMAL_EVERY, MAXIMAL_OFFSET},
        [KIND_GENERATED] = {GENERATOR_EVERY, GENERATOR_OFFSET},
    };
    if (kind == KIND_ANY || !setup->uses_grammar) {
        return from;
    }
    size_t every = MAX(spacing[kind].every, 1);
    size_t round = from + (spacing[kind].offset + every - from % every) % every;
    while (kind_of(setup, round) != kind) {
        round += every;
    }
    return round;
}

static size_t size_cap(RoundKind kind, size_t round, uint64_t random) {
    if (round < GROWING_ROUNDS) {
        return LEAST_SIZE + round * (TINY_SIZE - LEAST_SIZE) / GROWING_ROUNDS;
    }
    if (kind == KIND_MEDIUM) {
        return size_on_log_scale(SMALL_SIZE, MEDIUM_SIZE, random);
    }
    if (kind == KIND_SMALL) {
        return size_on_log_scale(TINY_SIZE, SMALL_SIZE, random);
    }
    return LEAST_SIZE + random % TINY_SIZE;
}

// Follows PackageRules.adds_final_newline.
static void end_last_line(const StressSetup *setup, Buffer *text) {
    if (setup->adds_final_newline && text->size && text->data[text->size - 1] != '\n') {
        buffer_add_char(text, '\n');
    }
}

bool round_input_admit(Worker *worker, const StressSetup *setup, size_t subtask, RoundInput *made) {
    end_last_line(setup, &worker->input.bytes);
    Gate gate = stress_gate(setup);
    Candidate candidate = {.text = buffer_slice(&worker->input.bytes)};
    if (!input_admit(worker, &gate, &(Demand){.subtask = subtask}, &candidate)) {
        return false;
    }
    *made = (RoundInput){candidate.fault ? INPUT_REFUSED : INPUT_MADE, candidate.fault};
    return true;
}

static bool from_grammar(Worker *worker, const StressSetup *setup, size_t round, Digest random,
                         RoundInput *made) {
    RoundKind kind = kind_of(setup, round);
    Draw draw = {.size_cap = size_cap(kind, round, random.high), .seed = random.low};
    size_t region = 0;
    if (kind == KIND_MAXIMAL) {
        draw.recipe = &setup->maximal_recipes[round / MAXIMAL_EVERY % setup->maximal_recipe_count];
    } else if (round % OTHER_REGION_EVERY == OTHER_REGION_EVERY - 1) {
        // The subtasks take turns, since a special structure, such as a tree that is a path, would
        // hardly ever turn up by chance in the widest one.
        region = round / OTHER_REGION_EVERY % setup->region_count;
    }
    draw.region = &setup->regions[region];
    draw.demand.subtask = setup->region_subtasks[region];
    Gate gate = stress_gate(setup);
    Candidate candidate;
    DrawEnd end = DRAW_AS_ASKED;
    if (!input_draw(worker, &gate, &draw, &candidate, &end)) {
        return false;
    }
    if (end == DRAW_UNMADE) {
        *made = (RoundInput){INPUT_UNMADE, arena_string(&worker->scratch, worker->error.cause)};
        // A failure in the first round most likely means facts that can never be met, which is an
        // error. Later it means facts that are met only now and then, and the round is passed over.
        return round > 0;
    }
    *made = (RoundInput){end == DRAW_REFUSED ? INPUT_REFUSED : INPUT_MADE, candidate.fault};
    return true;
}

// `turn` counts the rounds that have used a generator, so that each generator gets its share.
static bool from_generator(Worker *worker, const StressSetup *setup, size_t turn, uint64_t seed,
                           RoundInput *made) {
    const Tool *generator = &setup->generators[turn % setup->generator_count];
    const Grammar *grammar = setup->problem->grammar;
    const char *fault = NULL;
    if (!tool_generate(worker, &setup->toolbox, generator, seed, &worker->input.bytes, &fault)) {
        return false;
    }
    if (fault) {
        return error_set(&worker->error, FAULT_JUDGE, "%s", fault);
    }
    if (!grammar) {
        return round_input_admit(worker, setup, setup->subtask, made);
    }
    Source source = {arena_format(&worker->scratch, "the output of %s", path_name(generator->path)),
                     buffer_slice(&worker->input.bytes)};
    const Input *input = input_read(&worker->scratch, grammar, &source, NULL, &worker->error);
    if (!input) {
        worker->error.fault = FAULT_FINDING;
        return false;
    }
    if (setup->subtask && setup->regions[0].within &&
        !input_meets(input, setup->regions[0].within)) {
        *made = (RoundInput){.end = INPUT_OUTSIDE};
        return true;
    }
    return round_input_admit(worker, setup, setup->subtask, made);
}

bool round_input_make(Worker *worker, const StressSetup *setup, size_t round, RoundInput *made) {
    Digest random = {0};
    digest_add(&random, (Digest){setup->seed, round});
    worker->input.digest = (Digest){0};
    worker->input.bytes.size = 0;
    if (!setup->uses_grammar) {
        return from_generator(worker, setup, round, random.low, made);
    }
    if (kind_of(setup, round) == KIND_GENERATED) {
        return from_generator(worker, setup, round / GENERATOR_EVERY, random.low, made);
    }
    return from_grammar(worker, setup, round, random, made);
}

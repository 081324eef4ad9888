#include "trial/draw.h"

#include "base/path.h"
#include "base/translate.h"
#include "grammar/plan.h"

#include <string.h>

// A recipe is drawn from in stages, each of which lets more of it go. Draws are counted, and never
// timed, so that every machine makes the same test.
static const struct {
    Variation variation;
    size_t least_draws; // for large inputs
    size_t most_draws;
} stages[] = {
    {VARY_NOTHING, 3, 8},
    {VARY_UNSHAPED, 6, 12},
    {VARY_SHAPES, 16, 32},
    {VARY_SIZES, 64, 64},
};

enum {
    STAGE_VALUES = 200000, // a stage goes past its least draws while it has drawn fewer values
    DRAWS_PER_SIZE = 2,
    TINY_SIZE = 8,
    SAMPLE_DRAWS = 16,
};

bool input_repair(Worker *worker, const Gate *gate, const Tool *repair, uint64_t seed,
                  Candidate *candidate) {
    Buffer *bytes = &worker->input.bytes;
    *candidate = (Candidate){0};
    if (!tool_repair(worker, gate->toolbox, repair, seed, bytes, &candidate->fault)) {
        return false;
    }
    if (candidate->fault) {
        return true;
    }
    Arena *arena = &worker->scratch;
    Source *source = ARENA_NEW(arena, Source, 1);
    *source = (Source){arena_format(arena, _("the output of %s"), path_name(repair->path)),
                       buffer_slice(bytes)};
    Error error = {0};
    Error blemish = {0};
    candidate->input = input_read(arena, gate->problem->grammar, source, &blemish, &error);
    if (!candidate->input) {
        candidate->fault = error_render(arena, &error);
    } else if (blemish.fault) {
        // Stray blanks would get the test refused by a strict validator, or by another judge.
        source->text = (Slice){arena_copy(arena, source->text), bytes->size};
        candidate->input = input_read(arena, gate->problem->grammar, source, NULL, &error);
        bytes->size = 0;
        input_print(candidate->input, bytes);
    }
    candidate->text = buffer_slice(bytes);
    return true;
}

// One input_draw.
typedef struct {
    Worker *worker;
    const Gate *gate;
    const Draw *draw;
    Candidate *candidate;
    size_t count; // of the draws so far
    size_t size;  // of the latest, before its repair
    size_t first_size;
    Buffer first_fault;
    Buffer refused; // the digests of the inputs that were
    bool is_over;
    DrawEnd end;
} Drawing;

static uint64_t next_seed(Drawing *drawing) {
    Digest mixed = {0};
    if (drawing->count++ == 0) {
        return drawing->draw->seed;
    }
    digest_add(&mixed, (Digest){drawing->draw->seed, drawing->count});
    return mixed.low;
}

// Where there are few inputs, most draws repeat one, and no program need be asked again.
static bool was_refused(const Drawing *drawing, Slice text) {
    Digest digest = drawing->refused.size ? digest_of(text) : (Digest){0};
    for (size_t at = 0; at < drawing->refused.size; at += sizeof digest) {
        if (memcmp(drawing->refused.data + at, &digest, sizeof digest) == 0) {
            return true;
        }
    }
    return false;
}

static bool repair_and_admit(Drawing *drawing, uint64_t seed) {
    const Gate *gate = drawing->gate;
    const Demand *demand = &drawing->draw->demand;
    const Tool *repair = problem_repair(gate->problem, demand->subtask);
    Candidate *candidate = drawing->candidate;
    if (repair->path && !input_repair(drawing->worker, gate, repair, seed, candidate)) {
        return false;
    }
    if (!candidate->fault && was_refused(drawing, candidate->text)) {
        candidate->fault = _("it was refused before");
    }
    if (candidate->fault) {
        return true;
    }
    if (!input_admit(drawing->worker, gate, demand, candidate)) {
        return false;
    }
    if (candidate->fault) {
        Digest digest = digest_of(candidate->text);
        buffer_add(&drawing->refused, (Slice){(const char *)&digest, sizeof digest});
    }
    return true;
}

static bool draw_once(Drawing *drawing, Variation variation, size_t size_cap) {
    Worker *worker = drawing->worker;
    const Draw *draw = drawing->draw;
    Arena *arena = &worker->scratch;
    arena_reset(arena);
    uint64_t seed = next_seed(drawing);
    const Input *input = NULL;
    if (draw->recipe) {
        Recipe recipe = recipe_varied(arena, draw->recipe, variation, size_cap);
        input = recipe.packs && drawing->count == 1 ? input_pack(arena, draw->region, seed) : NULL;
        input = input ? input : input_generate(arena, draw->region, &recipe, seed, &worker->error);
    } else {
        input = input_sample(arena, draw->region, size_cap, seed, &worker->error);
    }
    if (!input) {
        drawing->is_over = drawing->count == 1;
        drawing->end = DRAW_UNMADE;
        return true;
    }
    worker->input.digest = (Digest){0};
    worker->input.bytes.size = 0;
    input_print(input, &worker->input.bytes);
    drawing->size = input_size(input);
    *drawing->candidate = (Candidate){.text = buffer_slice(&worker->input.bytes), .input = input};
    if (!repair_and_admit(drawing, seed)) {
        return false;
    }
    const char *fault = drawing->candidate->fault;
    if (fault && drawing->count == 1) {
        drawing->first_size = drawing->size;
        buffer_add(&drawing->first_fault, slice_of(fault));
    }
    drawing->is_over = !fault;
    drawing->end = DRAW_AS_ASKED;
    return true;
}

// The cap on sizes in the last stage. The largest halve until they are tiny, and the smallest grow.
static size_t size_cap_at(const Drawing *drawing, size_t turn) {
    size_t step = turn / DRAWS_PER_SIZE;
    if (drawing->draw->recipe->size == SIZE_SMALLEST) {
        return 2 + step * step / TINY_SIZE;
    }
    size_t halved = drawing->first_size >> step;
    return halved > TINY_SIZE ? halved : 1 + turn % TINY_SIZE;
}

static DrawEnd end_of_stage(const Drawing *drawing, Variation variation) {
    const Recipe *recipe = drawing->draw->recipe;
    if (variation == VARY_SIZES && recipe->size != SIZE_RANDOM &&
        drawing->size != drawing->first_size) {
        return DRAW_OTHER_SIZE;
    }
    return variation >= VARY_SHAPES && recipe_has_shapes(recipe) ? DRAW_OTHER_SHAPES
                                                                 : DRAW_AS_ASKED;
}

static bool draw_from_recipe(Drawing *drawing) {
    bool is_brief = drawing->draw->gives_up_early;
    for (size_t s = 0; s < (is_brief ? 1 : COUNT_OF(stages)) && !drawing->is_over; s++) {
        Variation variation = stages[s].variation;
        for (size_t turn = 0; turn < stages[s].most_draws && !drawing->is_over; turn++) {
            if (turn >= stages[s].least_draws &&
                (is_brief || turn * drawing->first_size > STAGE_VALUES)) {
                break;
            }
            size_t size_cap = variation == VARY_SIZES ? size_cap_at(drawing, turn) : 0;
            if (!draw_once(drawing, variation, size_cap)) {
                return false;
            }
        }
        if (drawing->end == DRAW_AS_ASKED) {
            drawing->end = end_of_stage(drawing, variation);
        }
    }
    return true;
}

// The cap grows a little, since the tiniest inputs may all be invalid.
static bool draw_sample(Drawing *drawing) {
    for (size_t turn = 0; turn < SAMPLE_DRAWS && !drawing->is_over; turn++) {
        if (!draw_once(drawing, VARY_SIZES, drawing->draw->size_cap + turn / 4)) {
            return false;
        }
    }
    return true;
}

bool input_draw(Worker *worker, const Gate *gate, const Draw *draw, Candidate *candidate,
                DrawEnd *end) {
    Drawing drawing = {.worker = worker, .gate = gate, .draw = draw, .candidate = candidate};
    bool done = draw->recipe ? draw_from_recipe(&drawing) : draw_sample(&drawing);
    *end = drawing.is_over ? drawing.end : DRAW_REFUSED;
    if (done && *end == DRAW_REFUSED) {
        *candidate =
            (Candidate){.fault = arena_format(
                            &worker->scratch,
                            _("none of %zu inputs that were drawn will do; a `repair` program "
                              "can make them valid. The first: %s"),
                            drawing.count, buffer_string(&drawing.first_fault))};
    }
    buffer_free(&drawing.first_fault);
    buffer_free(&drawing.refused);
    return done;
}

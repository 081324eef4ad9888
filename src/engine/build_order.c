#include "engine/build_order.h"

#include "engine/work_source.h"

// Precompiling a header takes as long as two or three plain compiles, and no worker waits for it.
// With fewer sources than this, they would all be done before it paid off.
enum { LEAST_SOURCES = 4, LEAST_SOURCES_PER_WORKER = 3 };

typedef enum { TURN_MAKES_HEADER, TURN_PLAIN, TURN_USES_HEADER } Turn;

typedef struct {
    Build *build;
    bool wants_header;
    Digest header;
    Turn turn;
} Candidate;

static bool find_header(Worker *worker, void *context, size_t index) {
    Candidate *candidate = (Candidate *)context + index;
    candidate->wants_header = program_wants_header(worker->engine->toolchain,
                                                   &candidate->build->request, &candidate->header);
    return true;
}

static bool share_header(const Candidate *a, const Candidate *b) {
    return a->wants_header && b->wants_header && digest_equal(a->header, b->header);
}

// Has the first candidate make its header, if at least `least` of them all would use it.
static void plan_header(Candidate *candidates, size_t count, size_t least) {
    size_t users = 0;
    for (size_t i = 0; i < count; i++) {
        users += share_header(candidates, &candidates[i]);
    }
    for (size_t i = 0; users >= least && i < count; i++) {
        if (share_header(candidates, &candidates[i])) {
            candidates[i].turn = i == 0 ? TURN_MAKES_HEADER : TURN_USES_HEADER;
            candidates[i].build->request.precompile = true;
        }
    }
}

bool build_order_plan(Engine *engine, Build *builds, size_t count, Build **order, Error *error) {
    SCOPED_ARENA Arena arena = {0};
    Candidate *candidates = ARENA_NEW(&arena, Candidate, count);
    for (size_t i = 0; i < count; i++) {
        candidates[i] = (Candidate){.build = &builds[i], .turn = TURN_PLAIN};
    }
    size_t least = MAX(LEAST_SOURCES_PER_WORKER * work_source_worker_count(engine), LEAST_SOURCES);
    engine_begin(engine, NULL, 0);
    if (count >= least && !engine_each(engine, count, find_header, candidates, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (candidates[i].wants_header && candidates[i].turn == TURN_PLAIN) {
            plan_header(candidates + i, count - i, least);
        }
    }
    for (Turn turn = TURN_MAKES_HEADER; turn <= TURN_USES_HEADER; turn++) {
        for (size_t i = 0; i < count; i++) {
            if (candidates[i].turn == turn) {
                *order++ = candidates[i].build;
            }
        }
    }
    return true;
}

#include "engine/build_order.h"

#include "engine/work_source.h"

#include <stdlib.h>

// Precompiling a header takes as long as two or three plain compiles, and no worker waits for it.
// With fewer sources than this, they would all be done before it paid off.
enum { LEAST_SOURCES = 4, LEAST_SOURCES_PER_WORKER = 3 };

static bool look_ahead(Worker *worker, void *context, size_t index) {
    OrderedBuild *item = (OrderedBuild *)context + index;
    item->forecast = program_forecast(worker->engine->toolchain, &item->build->request);
    item->waits = item->build->may_wait && item->forecast.compiles;
    return true;
}

static bool share_header(const BuildForecast *a, const BuildForecast *b) {
    return a->wants_header && b->wants_header && digest_equal(a->header, b->header);
}

// Has the first item make its header, if at least `least` of them all would use it.
static void plan_header(OrderedBuild *items, size_t count, size_t least) {
    size_t users = 0;
    for (size_t i = 0; i < count; i++) {
        users += share_header(&items[0].forecast, &items[i].forecast);
    }
    for (size_t i = 0; users >= least && i < count; i++) {
        if (share_header(&items[0].forecast, &items[i].forecast)) {
            items[i].turn = i == 0 ? TURN_MAKES_HEADER : TURN_USES_HEADER;
            items[i].build->request.precompile = true;
        }
    }
}

static int earliest_first(const void *first, const void *second) {
    const OrderedBuild *a = first;
    const OrderedBuild *b = second;
    if (a->waits != b->waits) {
        return a->waits - b->waits;
    }
    if (a->turn != b->turn) {
        return (int)a->turn - (int)b->turn;
    }
    return (a->build > b->build) - (a->build < b->build);
}

bool build_order_plan(Engine *engine, Build *builds, size_t count, OrderedBuild *order,
                      Error *error) {
    for (size_t i = 0; i < count; i++) {
        order[i] = (OrderedBuild){.build = &builds[i], .turn = TURN_PLAIN};
    }
    if (count < 2) {
        return true;
    }
    engine_begin(engine, NULL, 0);
    if (!engine_each(engine, count, look_ahead, order, error)) {
        return false;
    }
    size_t least = MAX(LEAST_SOURCES_PER_WORKER * work_source_worker_count(engine), LEAST_SOURCES);
    for (size_t i = 0; i < count; i++) {
        if (order[i].forecast.wants_header && order[i].turn == TURN_PLAIN) {
            plan_header(order + i, count - i, least);
        }
    }
    qsort(order, count, sizeof *order, earliest_first);
    return true;
}

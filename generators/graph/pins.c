#include "generators/graph/pins.h"

#include "generators/trees.h"

Limits pin_places(const GraphDemands *demands, const Pin *pin, int64_t count) {
    const Limits *degrees = pin->degrees;
    if (degrees[DEGREE_IN].most == 0 && degrees[DEGREE_OUT].most > 0) {
        return (Limits){0, 0};
    }
    int64_t above = MAX(degrees[DEGREE_OUT].least, degrees[DEGREE_ALL].least - 1);
    int64_t below = MAX(demands->kind.acyclic ? degrees[DEGREE_IN].least : 0,
                        degrees[DEGREE_OUT].most == 0 ? count - 1 : 0);
    below = MIN(below, count - 1);
    // Twice the room that it needs leaves a choice of neighbours.
    return (Limits){below, MAX(count - 1 - 2 * MIN(above, count), below)};
}

// How many more edges of that kind the pin needs.
static int64_t lack(const GraphDraft *draft, const Pin *pin, DegreeKind which) {
    int64_t out = which == DEGREE_IN ? 0 : draft->degrees[DEGREE_OUT][pin->vertex];
    int64_t in = which == DEGREE_OUT ? 0 : draft->degrees[DEGREE_IN][pin->vertex];
    return MAX(pin->degrees[which].least - out - in, 0);
}

int64_t pins_choose_parent(Random *random, const GraphDraft *draft, int64_t vertex, size_t left) {
    const GraphDemands *demands = draft->demands;
    int64_t lot = demands->pin_count ? (int64_t)random_below(random, left) : 0;
    for (size_t i = 0; i < demands->pin_count; i++) {
        const Pin *pin = &demands->pins[i];
        lot -= MAX(lack(draft, pin, DEGREE_OUT), lack(draft, pin, DEGREE_ALL));
        if (lot < 0 && pin->vertex < vertex) {
            return pin->vertex;
        }
    }
    return -1;
}

// Offers the edges between a pin and each vertex once, for as long as it lacks any of that kind.
static void offer_edges(Random *random, GraphDraft *draft, const Pin *pin, DegreeKind which,
                        const int64_t *others) {
    bool acyclic = draft->demands->kind.acyclic;
    for (size_t i = 0; i < draft->vertex_count && lack(draft, pin, which); i++) {
        bool leaves = which == DEGREE_OUT;
        if (which == DEGREE_ALL) {
            leaves = acyclic ? pin->vertex < others[i] : random_below(random, 2);
        }
        Edge edge = leaves ? (Edge){pin->vertex, others[i]} : (Edge){others[i], pin->vertex};
        if (acyclic && edge.from > edge.to) {
            continue;
        }
        if (!draft_add(draft, edge) && which == DEGREE_ALL && !acyclic) {
            draft_add(draft, (Edge){edge.to, edge.from});
        }
    }
}

bool pins_add_edges(Arena *arena, Random *random, GraphDraft *draft) {
    const GraphDemands *demands = draft->demands;
    const int64_t *others = NULL;
    for (size_t i = 0; i < demands->pin_count; i++) {
        const Pin *pin = &demands->pins[i];
        for (DegreeKind which = DEGREE_OUT; which < DEGREE_KINDS; which++) {
            while (lack(draft, pin, which)) {
                size_t before = draft->count;
                others = others ? others : trees_labels(arena, random, draft->vertex_count, false);
                if (!graph_kind_is_forest(demands->kind)) {
                    offer_edges(random, draft, pin, which, others);
                }
                if (draft->count == before) {
                    return false;
                }
            }
        }
    }
    return true;
}

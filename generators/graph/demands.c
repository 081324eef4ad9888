#include "generators/graph/pins.h"
#include "generators/graph/skeleton.h"
#include "generators/numbers.h"

#include <string.h>

GraphDemands graph_demands_new(GraphKind kind) {
    Limits any = {0, INT64_MAX};
    return (GraphDemands){.kind = kind, .degrees = {any, any, any}, .depth = any, .diameter = any};
}

static bool limits_one_end(const Limits *degrees) {
    return limits_say_something(degrees[DEGREE_OUT]) || limits_say_something(degrees[DEGREE_IN]);
}

bool graph_demands_limit_one_end(const GraphDemands *demands) {
    bool limited = limits_one_end(demands->degrees);
    for (size_t i = 0; i < demands->pin_count; i++) {
        limited |= limits_one_end(demands->pins[i].degrees);
    }
    return limited;
}

bool graph_demands_are_special(const GraphDemands *demands) {
    return demands->kind.bipartite || demands->kind.strong || demands->stop_count > 1 ||
           demands->pin_count || limits_one_end(demands->degrees) ||
           limits_say_something(demands->degrees[DEGREE_ALL]) ||
           limits_say_something(demands->depth) || limits_say_something(demands->diameter);
}

static bool needs_stop(const GraphDemands *demands, int64_t vertex) {
    for (size_t i = 0; i < demands->stop_count; i++) {
        if (demands->stops[i] == vertex) {
            return false;
        }
    }
    return demands->stop_count < MOST_STOPS;
}

void graph_demands_add_path(GraphDemands *demands, int64_t source, int64_t target) {
    if (needs_stop(demands, source)) {
        memmove(demands->stops + 1, demands->stops, demands->stop_count++ * sizeof source);
        demands->stops[0] = source;
    }
    if (needs_stop(demands, target)) {
        demands->stops[demands->stop_count++] = target;
    }
}

void graph_demands_add_pin(GraphDemands *demands, int64_t vertex, DegreeKind which, Limits limits) {
    size_t at = 0;
    while (at < demands->pin_count && demands->pins[at].vertex != vertex) {
        at++;
    }
    if (at == MOST_PINS) {
        return;
    }
    if (at == demands->pin_count) {
        Limits any = {0, INT64_MAX};
        demands->pins[demands->pin_count++] = (Pin){vertex, {any, any, any}};
    }
    demands->pins[at].degrees[which] = limits_meet(demands->pins[at].degrees[which], limits);
}

bool graph_demands_pin_beyond(const GraphDemands *demands, int64_t first) {
    bool found = false;
    for (size_t i = 0; i < demands->pin_count; i++) {
        found |= demands->pins[i].vertex >= first;
    }
    return found;
}

Limits graph_demands_edge_limits(const GraphDemands *demands, int64_t vertex_count) {
    GraphKind kind = demands->kind;
    __int128 count = vertex_count;
    __int128 least = kind.connected ? count - 1 : MAX((int64_t)demands->stop_count - 1, 0);
    __int128 most = count == 1 && demands->no_loops ? 0 : graphs_most_edges(kind, vertex_count);
    if (kind.strong && count > 1) {
        least = count + (kind.bipartite ? count % 2 : 0);
    }
    for (DegreeKind which = DEGREE_OUT; which < DEGREE_KINDS; which++) {
        Limits degree = demands->degrees[which];
        int ends = which == DEGREE_ALL ? 2 : 1;
        least = MAX(least, (count * degree.least + ends - 1) / ends);
        most = MIN(most, (kind.bipartite ? count / 2 * 2 : count) * degree.most / ends);
        if (ends == 1 && kind.acyclic && kind.directed) {
            // The last vertices have few to point at.
            __int128 each = kind.simple ? MIN(degree.most, count - 1) : degree.most;
            most = MIN(most, each * (count - 1) - (kind.simple ? each * (each - 1) / 2 : 0));
        }
    }
    for (size_t i = 0; i < demands->pin_count; i++) {
        const Limits *degrees = demands->pins[i].degrees;
        bool both_ways = kind.directed && !kind.acyclic;
        __int128 possible = (count - 1) * (both_ways ? 2 : 1);
        __int128 own = degrees[DEGREE_ALL].most;
        own = MIN(own, MIN(degrees[DEGREE_OUT].most, count - 1) +
                           MIN(degrees[DEGREE_IN].most, count - 1));
        if (kind.simple && own < possible) {
            most = MIN(most, graphs_most_edges(kind, vertex_count - 1) + own);
        }
        least = MAX(least, MAX(degrees[DEGREE_OUT].least, degrees[DEGREE_IN].least));
        least = MAX(least, degrees[DEGREE_ALL].least / (kind.simple ? 1 : 2));
    }
    return (Limits){(int64_t)MIN(least, INT64_MAX), (int64_t)most};
}

// A graph is built on places 0 to count - 1, which are then given labels. With 10^9 vertices and
// ten edges there are fewer places than vertices, and each stands for a stretch of them.
typedef struct {
    size_t count;
    int64_t *labels;
    int64_t stops[MOST_STOPS];
} Places;

static void shuffle_places(Random *random, const GraphDemands *demands, Places *places) {
    size_t fixed = demands->kind.connected && !limits_say_something(demands->diameter);
    fixed |= limits_say_something(demands->depth);
    numbers_shuffle(random, places->labels + fixed, places->count - fixed);
    // The path runs from the first place to the last, so that it can be of any length.
    for (size_t i = 0; i < demands->stop_count; i++) {
        size_t place = i * (places->count - 1) / (demands->stop_count - 1);
        for (size_t other = 0; other < places->count; other++) {
            if (places->labels[other] == demands->stops[i]) {
                places->labels[other] = places->labels[place];
            }
        }
        places->labels[place] = demands->stops[i];
        places->stops[i] = (int64_t)place;
    }
}

// False if the stops are not in the order that the labelling needs.
static bool lay_out(Arena *arena, Random *random, const GraphOrder *order, Places *places) {
    const GraphDemands *demands = &order->demands;
    size_t count = MIN((size_t)order->vertex_count, 8 * order->edge_count + 1024);
    int64_t stretch = order->vertex_count / (int64_t)count;
    int64_t last = (int64_t)count - 1;
    bool descends = order->labelling == LABELS_DESCENDING;
    *places = (Places){count, arena_alloc_raw(arena, count, sizeof(int64_t)), {0}};
    for (int64_t i = 0; i <= last; i++) {
        int64_t end = i == last ? order->vertex_count : (i + 1) * stretch;
        places->labels[descends ? last - i : i] = random_between(random, i * stretch, end - 1);
    }
    if (order->labelling == LABELS_SHUFFLED) {
        shuffle_places(random, demands, places);
        return true;
    }
    for (size_t i = 0; i < demands->stop_count; i++) {
        int64_t rank = MIN(demands->stops[i] / stretch, last);
        places->stops[i] = descends ? last - rank : rank;
        places->labels[places->stops[i]] = demands->stops[i];
        if (i && places->stops[i] <= places->stops[i - 1]) {
            return false;
        }
    }
    return true;
}

// The place that has a label, or -1.
static int64_t place_of(const Places *places, int64_t label) {
    for (size_t place = 0; place < places->count; place++) {
        if (places->labels[place] == label) {
            return (int64_t)place;
        }
    }
    return -1;
}

// Whether a place belongs to a stop, or to one of the first `pins` pins.
static bool is_reserved(const GraphDemands *demands, const Places *places, size_t pins,
                        int64_t place) {
    bool reserved = false;
    for (size_t i = 0; i < demands->stop_count; i++) {
        reserved |= places->stops[i] == place;
    }
    for (size_t i = 0; i < pins; i++) {
        reserved |= demands->pins[i].vertex == place;
    }
    return reserved;
}

// Gives each pinned vertex a place, which from then on stands for it in the demands. Among shuffled
// labels, it moves to a place that suits its degrees.
static void place_pins(Random *random, GraphOrder *order, Places *places) {
    GraphDemands *demands = &order->demands;
    int64_t count = (int64_t)places->count;
    for (size_t i = 0; i < demands->pin_count; i++) {
        Pin *pin = &demands->pins[i];
        int64_t old = place_of(places, pin->vertex);
        Limits suited = pin_places(demands, pin, count);
        bool is_root = old == 0 && limits_say_something(demands->depth);
        bool stays = old >= 0 && (order->labelling != LABELS_SHUFFLED || is_root ||
                                  is_reserved(demands, places, 0, old) ||
                                  (suited.least <= old && old <= suited.most));
        int64_t place = stays ? old : random_between(random, suited.least, suited.most);
        for (int64_t step = place < count / 2 ? 1 : count - 1, tries = 0;
             !stays && tries < count && is_reserved(demands, places, i, place); tries++) {
            place = (place + step) % count;
        }
        if (old >= 0) {
            places->labels[old] = places->labels[place];
        }
        places->labels[place] = pin->vertex;
        pin->vertex = place;
    }
}

static bool add_skeleton(Arena *arena, Random *random, GraphDraft *draft, Shape shape,
                         const Places *places) {
    GraphKind kind = draft->demands->kind;
    if (kind.strong) {
        return skeleton_add_ears(random, draft, shape);
    }
    bool spanned = kind.connected || graph_kind_is_forest(kind) ||
                   (shape_is_for_trees(shape) && shape != SHAPE_RANDOM);
    return (!draft->demands->stop_count ||
            skeleton_add_path(random, draft, shape, places->stops)) &&
           (!spanned || skeleton_add_tree(arena, random, draft, shape));
}

// Labels the edges, turns those that may be turned, and shuffles the list.
static void finish(Random *random, const GraphOrder *order, const Places *places, bool reversed,
                   Edge *edges) {
    bool turns = !order->demands.kind.directed && !graph_demands_limit_one_end(&order->demands);
    for (size_t i = 0; i < order->edge_count; i++) {
        Edge edge = {places->labels[edges[i].from], places->labels[edges[i].to]};
        if (turns ? random_below(random, 2) == 0 : reversed) {
            edge = (Edge){edge.to, edge.from};
        }
        size_t other = random_below(random, i + 1);
        edges[i] = edges[other];
        edges[other] = edge;
    }
}

// A tree gives each vertex one edge in and any number out. If the demands leave less room for edges
// out, the graph is built backwards. Returns whether it is.
static bool reverse_if_easier(GraphDemands *demands) {
    Limits out = demands->degrees[DEGREE_OUT];
    if (out.most >= demands->degrees[DEGREE_IN].most) {
        return false;
    }
    demands->degrees[DEGREE_OUT] = demands->degrees[DEGREE_IN];
    demands->degrees[DEGREE_IN] = out;
    for (Pin *pin = demands->pins; pin < demands->pins + demands->pin_count; pin++) {
        out = pin->degrees[DEGREE_OUT];
        pin->degrees[DEGREE_OUT] = pin->degrees[DEGREE_IN];
        pin->degrees[DEGREE_IN] = out;
    }
    for (size_t i = 0; i < demands->stop_count / 2; i++) {
        int64_t kept = demands->stops[i];
        demands->stops[i] = demands->stops[demands->stop_count - 1 - i];
        demands->stops[demands->stop_count - 1 - i] = kept;
    }
    return true;
}

Edge *graph_build_to_order(Arena *arena, Random *random, GraphOrder order) {
    GraphDemands *demands = &order.demands;
    GraphKind kind = demands->kind;
    if (demands->stop_count < 2 || kind.strong || (kind.connected && !kind.directed)) {
        demands->stop_count = 0;
    }
    Limits edges = graph_demands_edge_limits(demands, order.vertex_count);
    bool reversed = reverse_if_easier(demands);
    Places places;
    if ((int64_t)order.edge_count < edges.least || (int64_t)order.edge_count > edges.most ||
        !lay_out(arena, random, &order, &places)) {
        return NULL;
    }
    place_pins(random, &order, &places);
    // A path is the skeleton that leaves the most room.
    const Shape shapes[] = {order.shape, SHAPE_RANDOM, SHAPE_PATH};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        SCOPED_ARENA Arena scratch = {0};
        GraphDraft draft = draft_new(&scratch, demands, places.count, order.edge_count);
        bool near = order.shape == SHAPE_PATH || order.shape == SHAPE_DEEP ||
                    (demands->stop_count && random_below(random, 2));
        if (add_skeleton(&scratch, random, &draft, shapes[i], &places) &&
            pins_add_edges(&scratch, random, &draft) &&
            draft_fill(&scratch, random, &draft, near)) {
            finish(random, &order, &places, reversed, draft.edges);
            Edge *built = arena_alloc_raw(arena, draft.count + 1, sizeof *built);
            return memcpy(built, draft.edges, draft.count * sizeof *built);
        }
    }
    return NULL;
}

int64_t *tree_build_to_order(Arena *arena, Random *random, GraphDemands demands, Shape shape,
                             size_t count, size_t most_neighbours) {
    demands.degrees[DEGREE_IN].most = 1;
    demands.degrees[DEGREE_ALL] =
        limits_meet(demands.degrees[DEGREE_ALL], (Limits){0, (int64_t)most_neighbours});
    GraphOrder order = {demands, shape, LABELS_ASCENDING, (int64_t)count, count - 1};
    const Edge *edges = graph_build_to_order(arena, random, order);
    if (!edges) {
        return NULL;
    }
    int64_t *parents = arena_alloc_raw(arena, count, sizeof *parents);
    parents[0] = -1;
    for (size_t i = 0; i + 1 < count; i++) {
        parents[edges[i].to] = edges[i].from;
    }
    return parents;
}

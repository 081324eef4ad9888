// Fills a draft with random edges: first between the vertices that lack some, and then anywhere.
#include "generators/graph/draft.h"
#include "generators/trees.h"

// Counted in refusals since the last edge was added.
enum { NEAR_MISSES = 8, MISSES_BEFORE_REWIRING = 16, MISSES_BEFORE_WIDENING = 200 };
enum { MOST_MISSES = 4000 };
// A side that is smaller than this part of the vertices is too seldom drawn.
enum { SMALLEST_SIDE = 8 };

typedef bool VertexTest(const GraphDraft *draft, int64_t vertex, DegreeKind end);

// The vertices that pass a test. Those that no longer do are dropped when they are drawn.
typedef struct {
    VertexTest *passes;
    DegreeKind end;
    int64_t *vertices;
    size_t count;
} Pool;

typedef struct {
    Arena *arena;
    Random *random;
    GraphDraft *draft;
    size_t kept;   // the first edges, which are never rewired
    int64_t reach; // how far apart the ends of an edge should be at most, or 0
    Pool lacking[2];
    Pool open[2];
} Filler;

static Pool pool_new(Arena *arena, const GraphDraft *draft, VertexTest *passes, DegreeKind end) {
    Pool pool = {passes, end, arena_alloc_raw(arena, draft->vertex_count, sizeof(int64_t)), 0};
    for (size_t vertex = 0; vertex < draft->vertex_count; vertex++) {
        if (passes(draft, (int64_t)vertex, end)) {
            pool.vertices[pool.count++] = (int64_t)vertex;
        }
    }
    return pool;
}

// A random vertex of the pool, or -1 if it is empty.
static int64_t draw(Filler *filler, Pool *pool) {
    while (pool->count) {
        size_t at = random_below(filler->random, pool->count);
        if (pool->passes(filler->draft, pool->vertices[at], pool->end)) {
            return pool->vertices[at];
        }
        pool->vertices[at] = pool->vertices[--pool->count];
    }
    return -1;
}

// The edges of an acyclic graph all go upwards.
static bool add(Filler *filler, Edge edge) {
    return !(filler->draft->demands->kind.acyclic && edge.from > edge.to) &&
           draft_add(filler->draft, edge);
}

// Gives each end of a refused edge another partner: a random edge x-y makes way for from-y and
// x-to, which leaves the degrees of x and y as they were.
static bool rewire(Filler *filler, Edge edge) {
    GraphDraft *draft = filler->draft;
    if (draft->count == filler->kept) {
        return false;
    }
    size_t index = filler->kept + random_below(filler->random, draft->count - filler->kept);
    Edge old = draft->edges[index];
    draft_remove(draft, index);
    if (add(filler, (Edge){edge.from, old.to})) {
        if (add(filler, (Edge){old.from, edge.to})) {
            return true;
        }
        draft_remove(draft, draft->count - 1);
    }
    draft_add(draft, old);
    return false;
}

// An edge between vertices that lack one, or else that have room. An end is -1 if none has.
static Edge propose(Filler *filler, size_t misses) {
    int64_t ends[2];
    bool lacks[2];
    for (size_t end = 0; end < 2; end++) {
        bool widened = misses >= MISSES_BEFORE_WIDENING && misses % 2 == end;
        ends[end] = widened ? -1 : draw(filler, &filler->lacking[end]);
        lacks[end] = ends[end] >= 0;
        ends[end] = lacks[end] ? ends[end] : draw(filler, &filler->open[end]);
    }
    int64_t last = (int64_t)filler->draft->vertex_count - 1;
    bool upwards = filler->draft->demands->kind.acyclic;
    if (filler->reach && misses < NEAR_MISSES && !lacks[1] && ends[0] >= 0) {
        ends[1] = random_between(filler->random, MAX(ends[0] - (upwards ? 0 : filler->reach), 0),
                                 MIN(ends[0] + filler->reach, last));
    } else if (upwards && ends[0] > ends[1] && ends[1] >= 0) {
        // Either end may be the one that has little room.
        size_t moved = random_below(filler->random, 2);
        ends[moved] = moved ? random_between(filler->random, ends[0], last)
                            : random_between(filler->random, 0, ends[1]);
    }
    return (Edge){ends[0], ends[1]};
}

// In a dense graph random pairs would mostly be taken already, so this offers each pair once.
static void offer_all_pairs(Filler *filler) {
    GraphDraft *draft = filler->draft;
    int64_t count = (int64_t)draft->vertex_count;
    const int64_t *pairs =
        trees_labels(filler->arena, filler->random, (size_t)(count * count), false);
    bool has_needs = filler->lacking[0].count || filler->lacking[1].count;
    for (int64_t i = 0; i < count * count && draft->count < draft->wanted; i++) {
        Edge edge = {pairs[i] / count, pairs[i] % count};
        if (!has_needs ||
            (draft_lacks(draft, edge.from, DEGREE_OUT) && draft_lacks(draft, edge.to, DEGREE_IN))) {
            add(filler, edge);
        }
    }
}

// Whether two sides, the smaller of which has that many vertices, can hold the wanted edges.
static bool sides_suffice(const GraphDraft *draft, size_t smaller) {
    const GraphDemands *demands = draft->demands;
    const Limits *degrees = demands->degrees;
    __int128 larger = draft->vertex_count - smaller;
    __int128 most =
        MIN((__int128)degrees[DEGREE_OUT].most + degrees[DEGREE_IN].most, degrees[DEGREE_ALL].most);
    __int128 least =
        MAX(degrees[DEGREE_OUT].least + degrees[DEGREE_IN].least, degrees[DEGREE_ALL].least);
    if (demands->kind.simple) {
        most = MIN(most, larger * (demands->kind.directed && !demands->kind.acyclic ? 2 : 1));
    }
    return smaller * SMALLEST_SIDE >= draft->vertex_count && most * smaller >= draft->wanted &&
           least * larger <= draft->wanted;
}

// Puts the vertices that have no edge yet on sides, which are as uneven as chance and room allow.
static bool choose_sides(Random *random, GraphDraft *draft) {
    size_t count = draft->vertex_count;
    size_t first_side = 0;
    size_t undecided = 0;
    for (size_t vertex = 0; vertex < count; vertex++) {
        first_side += draft->sides[vertex] > 0;
        undecided += draft->sides[vertex] == 0;
    }
    size_t size = first_side + random_below(random, undecided + 1);
    if (!sides_suffice(draft, MIN(size, count - size))) {
        size = MIN(MAX(count / 2, first_side), first_side + undecided);
    }
    for (size_t vertex = 0; vertex < count; vertex++) {
        if (!draft->sides[vertex]) {
            bool first = random_below(random, undecided--) < size - first_side;
            draft->sides[vertex] = (int8_t)(first ? 1 : -1);
            first_side += first;
        }
    }
    return sides_suffice(draft, MIN(size, count - size));
}

bool draft_fill(Arena *arena, Random *random, GraphDraft *draft, bool near) {
    size_t count = draft->vertex_count;
    Filler filler = {arena, random, draft, draft->count,
                     .reach = near ? (int64_t)(4 * draft->wanted / count + 3) : 0};
    for (DegreeKind end = DEGREE_OUT; end <= DEGREE_IN; end++) {
        filler.lacking[end] = pool_new(arena, draft, draft_lacks, end);
        filler.open[end] = pool_new(arena, draft, draft_has_room, end);
    }
    if (draft->count < draft->wanted && draft->sides && !choose_sides(random, draft)) {
        return false;
    }
    if (draft->demands->kind.simple && draft->count < draft->wanted &&
        (__int128)count * count <= (__int128)8 * draft->wanted) {
        offer_all_pairs(&filler);
    }
    for (size_t misses = 0; draft->count < draft->wanted;) {
        Edge edge = propose(&filler, misses);
        if (edge.from < 0 || edge.to < 0 || misses == MOST_MISSES) {
            return false;
        }
        bool added =
            add(&filler, edge) || (misses >= MISSES_BEFORE_REWIRING && rewire(&filler, edge));
        misses = added ? 0 : misses + 1;
    }
    return draw(&filler, &filler.lacking[0]) < 0 && draw(&filler, &filler.lacking[1]) < 0;
}

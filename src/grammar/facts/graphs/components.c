// `transitive`: every component is a clique. `unicyclic`: every component has exactly one cycle.
// Each is a fact beside its graph's, with the same `left` and subjects, and builds the edges.
#include "grammar/facts/graphs/components.h"

#include "generators/trees.h"
#include "grammar/generate/generator.h"
#include "grammar/model/disjoint_sets.h"
#include "grammar/validate/explain.h"

#include <string.h>

enum { SIZES_TRIED = 4 }; // for the largest clique, when vertices are scarce

// The components of one group of rows. Only vertices with an edge count, numbered by rank.
typedef struct {
    size_t *of_edge;
    Wide *vertices; // in each component
    Wide *edges;
} Components;

static Components find_components(Arena *arena, const Cursor *cursor, const Fact *fact,
                                  Group rows) {
    size_t count = rows.end - rows.start;
    const int64_t *from = cursor->input->columns[fact->subjects[0]].values + rows.start;
    const int64_t *to = cursor->input->columns[fact->subjects[1]].values + rows.start;
    int64_t *used = arena_alloc_raw(arena, 2 * count, sizeof *used);
    memcpy(used, from, count * sizeof *used);
    memcpy(used + count, to, count * sizeof *used);
    numbers_sort(used, 2 * count);
    uint32_t *forest = disjoint_sets_new(arena, 2 * count);
    Components found = {ARENA_NEW(arena, size_t, count), ARENA_NEW(arena, Wide, 2 * count),
                        ARENA_NEW(arena, Wide, 2 * count)};
    for (size_t i = 0; i < count; i++) {
        found.of_edge[i] = numbers_rank(used, 2 * count, from[i]);
        disjoint_sets_join(forest, (int64_t)found.of_edge[i],
                           (int64_t)numbers_rank(used, 2 * count, to[i]));
    }
    for (size_t i = 0; i < 2 * count; i++) {
        found.vertices[disjoint_sets_find(forest, i)] += i == 0 || used[i] != used[i - 1];
    }
    for (size_t i = 0; i < count; i++) {
        found.of_edge[i] = disjoint_sets_find(forest, found.of_edge[i]);
        found.edges[found.of_edge[i]]++;
    }
    return found;
}

static Wide pairs_of(Wide vertices) {
    return vertices * (vertices - 1) / 2;
}

// The graph's own fact sees to it that no edge repeats.
static bool check_cliques(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows,
                          Violation *violation) {
    if (rows.start == rows.end) {
        return true;
    }
    Components found = find_components(scratch, cursor, fact, rows);
    for (size_t i = 0; i < rows.end - rows.start; i++) {
        if (found.edges[found.of_edge[i]] < pairs_of(found.vertices[found.of_edge[i]])) {
            return violation_at(violation, rows.start + i,
                                "is in a component that is not a clique");
        }
    }
    return true;
}

// There are as many edges as vertices, so a component without a cycle leaves another with two.
static bool check_cycles(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows,
                         Violation *violation) {
    if (rows.start == rows.end) {
        return true;
    }
    Components found = find_components(scratch, cursor, fact, rows);
    for (size_t i = 0; i < rows.end - rows.start; i++) {
        if (found.edges[found.of_edge[i]] > found.vertices[found.of_edge[i]]) {
            return violation_at(violation, rows.start + i,
                                "is in a component with more than one cycle");
        }
    }
    return true;
}

static bool check_transitive(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_cliques);
}

static bool check_unicyclic(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_cycles);
}

// The edges of one graph so far, on the vertices below `used`.
typedef struct {
    Arena *arena;
    Random *random;
    GraphKind kind;
    Shape shape;
    int64_t shortest_cycle;
    int64_t vertex_count;
    size_t edge_count;
    Edge *edges;
    size_t count;
    int64_t used;
} Builder;

// The largest clique within these bounds.
static Wide largest_clique(Wide vertices, Wide edges) {
    Wide size = (1 + wide_root(8 * edges + 1, 2)) / 2;
    return MIN(size, vertices);
}

// The most edges, up to `edges`, that cliques were found for. `first` gets the size of one of them.
static Wide pack_cliques(Wide vertices, Wide edges, Wide *first) {
    Wide largest = largest_clique(vertices, edges);
    Wide best = 0;
    for (Wide size = largest; size >= 2 && size > largest - SIZES_TRIED && best < edges; size--) {
        Wide next = 0;
        Wide total = pairs_of(size) + pack_cliques(vertices - size, edges - pairs_of(size), &next);
        *first = total > best ? size : *first;
        best = MAX(best, total);
    }
    return best;
}

// Cliques have random sizes for as long as that leaves vertices enough for the other edges.
static bool build_cliques(Builder *builder) {
    Shape sizes = random_below(builder->random, 2) ? SHAPE_UNIFORM : SHAPE_LOG;
    while (builder->count < builder->edge_count) {
        Wide vertices = builder->vertex_count - builder->used;
        Wide edges = (Wide)(builder->edge_count - builder->count);
        Wide largest = largest_clique(vertices, edges);
        Wide size = numbers_draw(builder->random, builder->kind.connected ? SHAPE_MAX : sizes, 2,
                                 (int64_t)MAX(largest, 2));
        Wide rest = edges - pairs_of(size);
        Wide next = 0;
        if ((size > vertices || pack_cliques(vertices - size, rest, &next) < rest) &&
            pack_cliques(vertices, edges, &size) < edges) {
            return false;
        }
        for (int64_t later = 1; later < size; later++) {
            for (int64_t earlier = 0; earlier < later; earlier++) {
                builder->edges[builder->count++] =
                    (Edge){builder->used + earlier, builder->used + later};
            }
        }
        builder->used += (int64_t)size;
    }
    return true;
}

// A cycle, with a tree of the builder's shape hung on it.
static void add_cycle(Builder *builder, int64_t size) {
    static const Shape lengths[] = {SHAPE_LOG, SHAPE_UNIFORM, SHAPE_MIN, SHAPE_MAX};
    Shape shape = shape_is_for_trees(builder->shape)
                      ? SHAPE_MIN
                      : lengths[random_below(builder->random, COUNT_OF(lengths))];
    int64_t cycle = numbers_draw(builder->random, shape, builder->shortest_cycle, size);
    const int64_t *parents =
        trees_build(builder->arena, builder->random, builder->shape, (size_t)size, 0);
    for (int64_t vertex = 0; vertex < size; vertex++) {
        int64_t next = vertex < cycle ? (vertex + 1) % cycle : parents[vertex];
        builder->edges[builder->count++] = (Edge){builder->used + vertex, builder->used + next};
    }
    builder->used += size;
}

// One component, a few large ones, or many small ones.
static bool build_cycles(Builder *builder) {
    static const Shape sizes[] = {SHAPE_MAX, SHAPE_UNIFORM, SHAPE_LOG, SHAPE_LOW};
    Shape shape = builder->kind.connected || shape_is_for_trees(builder->shape)
                      ? SHAPE_MAX
                      : sizes[random_below(builder->random, COUNT_OF(sizes))];
    if (builder->vertex_count < builder->shortest_cycle ||
        (size_t)builder->vertex_count != builder->edge_count) {
        return false;
    }
    while (builder->used < builder->vertex_count) {
        int64_t left = builder->vertex_count - builder->used;
        int64_t size = numbers_draw(builder->random, shape, builder->shortest_cycle, left);
        add_cycle(builder, left - size < builder->shortest_cycle ? left : size);
    }
    return true;
}

// Whether a fact compares the ends in one of these ways, a bit for each relation.
static bool ends_relate(const Rules *rules, int left, int right, Set relations) {
    for (size_t i = 0; i < rules->all.count; i++) {
        const Fact *fact = rules->all.items[i];
        if (fact_relates(fact, left, right) && set_has(relations, (int)fact->relation)) {
            return true;
        }
    }
    return false;
}

// Writes the edges with random labels, in random order. Each row meets `u < v` or `u > v`.
static void write_edges(Generator *generator, const Fact *fact, Builder *builder, Group rows) {
    const int *ends = fact->subjects;
    Set less = SET_OF(LESS) | SET_OF(LESS_OR_EQUAL);
    bool ascends = ends_relate(generator->rules, ends[0], ends[1], less);
    bool descends = ends_relate(generator->rules, ends[1], ends[0], less);
    Numbers labels = {ARENA_NEW(builder->arena, int64_t, (size_t)builder->used),
                      (size_t)builder->used, fact->first_vertex,
                      fact->first_vertex + builder->vertex_count - 1};
    numbers_fill_distinct(builder->random, SHAPE_UNIFORM, labels);
    int64_t *from = generator->input->columns[ends[0]].values + rows.start;
    int64_t *to = generator->input->columns[ends[1]].values + rows.start;
    for (size_t i = 0; i < builder->count; i++) {
        int64_t a = labels.values[builder->edges[i].from];
        int64_t b = labels.values[builder->edges[i].to];
        bool flips = ascends || descends
                         ? (a > b) == ascends
                         : !builder->kind.directed && random_below(builder->random, 2);
        from[i] = flips ? b : a;
        to[i] = flips ? a : b;
    }
    Random same = *builder->random;
    numbers_shuffle(&same, from, builder->count);
    numbers_shuffle(builder->random, to, builder->count);
}

static bool fill_with(Generator *generator, const Fact *fact, bool (*build)(Builder *builder)) {
    const int *ends = fact->subjects;
    const Rules *rules = generator->rules;
    if (!generator_fill(generator, fact->left->variables)) {
        return false;
    }
    SCOPED_ARENA Arena arena = {0};
    Random random = generator_stream(generator->design->seed, STREAM_CONTENT + ends[0]);
    Builder start = {&arena, &random, rules->constraints[ends[0]].structure->graph,
                     .shape = generator->design->styles[ends[0]].content};
    Set unequal = SET_OF(LESS) | SET_OF(UNEQUAL);
    bool no_loops = ends_relate(rules, ends[0], ends[1], unequal) ||
                    ends_relate(rules, ends[1], ends[0], unequal);
    start.shortest_cycle = start.kind.simple && !start.kind.directed ? 3 : 1 + no_loops;
    input_add_column(generator->arena, generator->input, ends[0]);
    input_add_column(generator->arena, generator->input, ends[1]);
    generator->solver.blamed = fact;
    for (size_t index = 0; index < input_group_count(generator->input, fact->scope); index++) {
        Group rows = cursor_enter(&generator->cursor, fact->scope, index);
        if (rows.start == rows.end) {
            continue;
        }
        arena_reset(&arena);
        Builder builder = start;
        builder.vertex_count = wide_clamp(cursor_evaluate(&generator->cursor, fact->left));
        builder.edge_count = rows.end - rows.start;
        builder.edges = ARENA_NEW(&arena, Edge, builder.edge_count);
        if (!build(&builder)) {
            return false;
        }
        write_edges(generator, fact, &builder, rows);
    }
    return true;
}

static bool fill_transitive(Generator *generator, const Fact *fact) {
    return fill_with(generator, fact, build_cliques);
}

static bool fill_unicyclic(Generator *generator, const Fact *fact) {
    return fill_with(generator, fact, build_cycles);
}

static Set ends_of(const Grammar *grammar, const Fact *fact) {
    (void)grammar;
    return SET_OF(fact->subjects[0]) | SET_OF(fact->subjects[1]);
}

static const ConstructionOps cliques = CONSTRUCTION_OPS(ends_of, fill_transitive, );
static const ConstructionOps cycles = CONSTRUCTION_OPS(ends_of, fill_unicyclic, );

static const FactKind transitive_kind =
    FACT_KIND("transitive", check_transitive, explain_subjects, .construction = &cliques);
static const FactKind unicyclic_kind =
    FACT_KIND("unicyclic", check_unicyclic, explain_subjects, .construction = &cycles);

// Not every number of edges makes cliques of so many vertices: 4 vertices cannot have 5. While a
// test is generated, this keeps the number, `right`, to those that can be built.
static bool narrow_edges(Solver *solver, const Fact *fact) {
    Range edges = solver_range(solver, fact->right);
    if (!solver->cursor || !range_has((Range){1, VALUE_LIMIT}, edges.high)) {
        return true;
    }
    Wide first = 0;
    Wide most = pack_cliques(solver_range(solver, fact->left).high, edges.high, &first);
    return solver_narrow(solver, fact->right, range_up_to(most));
}

static bool check_edges(Cursor *cursor, const Fact *fact, Violation *violation) {
    (void)cursor;
    (void)fact;
    (void)violation;
    return true; // a wrong number breaks `transitive` itself, which can say where
}

static const FactKind clique_edges_kind =
    FACT_KIND("edges of cliques", check_edges, explain_subjects, .narrow = narrow_edges);

bool components_add(Parser *parser, const Token *start, const Fact *graph) {
    GraphKind kind = graph->graph;
    if (!kind.transitive && !kind.unicyclic) {
        return true;
    }
    const char *option = kind.transitive ? "transitive" : "unicyclic";
    if (!graph->kind->structure->rows_are_edges) {
        return parser_fail(parser, start,
                           "use it on a list of edges, like graph(n, u, v, unicyclic)",
                           "`%s` needs one edge in each row", option);
    }
    if (kind.acyclic || (kind.transitive && (kind.directed || kind.unicyclic))) {
        return parser_fail(parser, start, "drop one of the two", "`%s` does not go with `%s`",
                           option,
                           kind.acyclic ? "acyclic" : (kind.directed ? "directed" : "unicyclic"));
    }
    Maker maker = parser->maker;
    const Expr *edges =
        maker.grammar->scopes[maker.grammar->variables[graph->subjects[0]].scope].count;
    if (kind.transitive) {
        parser_add(parser, (Fact){.kind = &clique_edges_kind,
                                  .left = graph->left,
                                  .right = edges,
                                  .implied = true});
    } else if (edges->key != graph->left->key) {
        parser_imply(parser, edges, EQUAL, graph->left);
    }
    if (kind.transitive && kind.connected) {
        const Expr *twice =
            expr_binary(maker, EXPR_MULTIPLY, graph->left, expr_plus(maker, graph->left, -1));
        parser_imply(parser, edges, EQUAL,
                     expr_binary(maker, EXPR_DIVIDE, twice, expr_number(maker, 2)));
    }
    parser_add(parser, (Fact){.kind = kind.transitive ? &transitive_kind : &unicyclic_kind,
                              .left = graph->left,
                              .subjects = graph->subjects,
                              .subject_count = graph->subject_count,
                              .first_vertex = graph->first_vertex});
    return true;
}

#include "generators/trees.h"
#include "grammar/generate/generator.h"
#include "grammar/validate/check.h"

enum { TRIES_PER_ROW = 64, SPARE_TRIES = 512 };

// One tree or graph. It is first built with random labels. If further facts, such as `v = u+1`,
// refuse that, it is built again in order, each edge as near to the shape as they allow.
typedef struct {
    Generator *generator;
    const Fact *fact;
    FactList further; // the facts that each row must meet
    GraphKind kind;
    Shape shape;
    Random random;
    Arena arena; // emptied for each group
    Group rows;
    int64_t vertex_count;
} Builder;

static int64_t *column_of(const Builder *builder, size_t subject) {
    return builder->generator->input->columns[builder->fact->subjects[subject]].values;
}

static FactList find_further(Generator *generator, const Fact *structure, Set own) {
    FactList further = {0};
    for (size_t i = 0; i < generator->rules->all.count; i++) {
        const Fact *fact = generator->rules->all.items[i];
        if (fact->kind <= FACT_MEMBER && fact->scope == structure->scope && fact->direct & own &&
            !(fact->variables & ~(own | generator->solver.known)) &&
            fact->text != structure->text &&
            !((fact->left->variables & ~fact->left->direct) & own) &&
            !(fact->right && (fact->right->variables & ~fact->right->direct) & own)) {
            fact_list_add(generator->scratch, &further, fact);
        }
    }
    return further;
}

static bool row_fits(Builder *builder, size_t pass) {
    Cursor *cursor = &builder->generator->cursor;
    cursor->pass[builder->fact->scope] = pass;
    for (size_t i = 0; i < builder->further.count; i++) {
        if (!check_here(cursor, builder->further.items[i])) {
            return false;
        }
    }
    return true;
}

static bool put_edge(Builder *builder, size_t pass, int64_t from, int64_t to) {
    column_of(builder, 0)[pass] = from + builder->fact->first_vertex;
    column_of(builder, 1)[pass] = to + builder->fact->first_vertex;
    return row_fits(builder, pass);
}

// Gives a subject the possible vertex within `allowed` that is nearest to the wish.
static bool settle_vertex(Builder *builder, size_t subject, Range allowed, int64_t wish) {
    Generator *generator = builder->generator;
    Solver *solver = &generator->solver;
    int variable = builder->fact->subjects[subject];
    int64_t first = builder->fact->first_vertex;
    Wide value = 0;
    solver->ranges[variable] =
        range_meet(solver->ranges[variable], range_add(allowed, range_point(first)));
    if (range_is_empty(solver->ranges[variable]) || !solver_propagate(solver) ||
        !solver_settle(solver, variable, wish + first, &value)) {
        return false;
    }
    solver->ranges[variable] = range_point(value);
    column_of(builder, subject)[generator->cursor.pass[builder->fact->scope]] = (int64_t)value;
    return true;
}

static bool start_row(Builder *builder, size_t pass) {
    builder->generator->cursor.pass[builder->fact->scope] = pass;
    return generator_reload(builder->generator, builder->fact->scope);
}

// Joins a child to an earlier vertex, counting from the first vertex or from the last.
static bool attach(Builder *builder, size_t pass, int64_t parent, int64_t child, bool mirrored) {
    int64_t last = builder->vertex_count - 1;
    Range earlier = mirrored ? (Range){last - child + 1, last} : (Range){0, child - 1};
    parent = mirrored ? last - parent : parent;
    child = mirrored ? last - child : child;
    if (put_edge(builder, pass, parent, child)) {
        return true;
    }
    for (size_t side = 0; side < 2; side++) {
        if (start_row(builder, pass) &&
            settle_vertex(builder, 1 - side, range_point(child), child) &&
            settle_vertex(builder, side, earlier, parent)) {
            return true;
        }
    }
    return false;
}

static Edge edge_at(const Builder *builder, size_t pass) {
    return (Edge){column_of(builder, 0)[pass], column_of(builder, 1)[pass]};
}

static bool draw_edge(Builder *builder, size_t pass) {

    if (!start_row(builder, pass)) {
        return false;
    }
    for (size_t side = 0; side < 2; side++) {
        const Range *ranges = &builder->generator->solver.ranges[builder->fact->subjects[side]];
        int64_t wish =
            random_between(&builder->random, wide_clamp(ranges->low), wide_clamp(ranges->high));
        if (!settle_vertex(builder, side, RANGE_ALL, wish - builder->fact->first_vertex) ||
            !solver_propagate(&builder->generator->solver)) {
            return false;
        }
    }
    // All edges of an acyclic graph go one way, where the facts leave the choice.
    Edge edge = edge_at(builder, pass);
    int64_t first = builder->fact->first_vertex;
    if (builder->kind.acyclic && edge.from > edge.to &&
        !put_edge(builder, pass, edge.to - first, edge.from - first)) {
        put_edge(builder, pass, edge.from - first, edge.to - first);
    }
    return true;
}

static void shuffle_rows(Builder *builder) {
    for (size_t i = 0; i < builder->further.count; i++) {
        const Fact *fact = builder->further.items[i];
        if (fact->positions || fact->variables & builder->generator->solver.known &
                                   builder->generator->grammar->scopes[fact->scope].variables) {
            return;
        }
    }
    for (size_t side = 0; side < 2; side++) {
        Random same = builder->random;
        numbers_shuffle(&same, column_of(builder, side) + builder->rows.start,
                        builder->rows.end - builder->rows.start);
    }
}

static bool build_edges_in_order(Builder *builder, bool mirrored) {
    GraphKind kind = builder->kind;
    size_t count = builder->rows.end - builder->rows.start;
    bool spanned = kind.connected || (kind.acyclic && !kind.directed);
    size_t spanning = spanned ? MIN(count, (size_t)builder->vertex_count - 1) : 0;
    const int64_t *parents =
        trees_build(&builder->arena, &builder->random, builder->shape, spanning + 1, 0);
    EdgeSet seen = edge_set_new(&builder->arena, kind.simple ? count : 0, kind.directed);
    size_t tries = TRIES_PER_ROW * count + SPARE_TRIES;
    for (size_t row = 0; row < count;) {
        size_t pass = builder->rows.start + row;
        bool placed = row < spanning
                          ? attach(builder, pass, parents[row + 1], (int64_t)row + 1, mirrored)
                          : draw_edge(builder, pass);
        if (!placed || --tries == 0) {
            return false;
        }
        row += !kind.simple || edge_set_add(&seen, edge_at(builder, pass));
    }
    shuffle_rows(builder);
    return true;
}

static bool build_edges(Builder *builder) {
    GraphKind kind = builder->kind;
    size_t count = builder->rows.end - builder->rows.start;
    if (count > (size_t)graphs_most_edges(kind, builder->vertex_count) ||
        (kind.connected && (size_t)builder->vertex_count > count + 1)) {
        return false;
    }
    const Edge *edges = graphs_build(&builder->arena, &builder->random, builder->shape, kind,
                                     builder->vertex_count, count);
    for (size_t i = 0; i < count; i++) {
        size_t pass = builder->rows.start + i;
        if (!put_edge(builder, pass, edges[i].from, edges[i].to) &&
            (kind.directed || !put_edge(builder, pass, edges[i].to, edges[i].from))) {
            return build_edges_in_order(builder, false) || build_edges_in_order(builder, true);
        }
    }
    return true;
}

// Puts the edges in the order that a fact asks of one of their ends.
static void sort_edges(Builder *builder, size_t side) {
    const Fact *order = builder->generator->rules->roles[builder->fact->subjects[side]].order;
    size_t count = builder->rows.end - builder->rows.start;
    if (!order) {
        return;
    }
    int64_t *keys = column_of(builder, side) + builder->rows.start;
    int64_t *others = column_of(builder, 1 - side) + builder->rows.start;
    Edge *edges = arena_alloc_raw(&builder->arena, count, sizeof *edges);
    for (size_t i = 0; i < count; i++) {
        edges[i] = (Edge){keys[i], others[i]};
    }
    graphs_sort(edges, count);
    for (size_t i = 0; i < count; i++) {
        Edge edge = edges[order->descending ? count - 1 - i : i];
        keys[i] = edge.from;
        others[i] = edge.to;
    }
}

static bool build_parents(Builder *builder) {
    size_t count = (size_t)builder->vertex_count;
    size_t skipped = !builder->fact->lists_root;
    if (builder->rows.end - builder->rows.start + skipped != count) {
        return false;
    }
    const Role *role = &builder->generator->rules->roles[builder->fact->subjects[0]];
    int64_t *parents =
        trees_build(&builder->arena, &builder->random,
                    role_forbids_repeats(role) ? SHAPE_PATH : builder->shape, count, 0);
    const int64_t *labels = trees_labels(&builder->arena, &builder->random, count, skipped);
    int64_t *column = column_of(builder, 0);
    int64_t first = builder->fact->first_vertex;
    for (size_t vertex = skipped; vertex < count; vertex++) {
        column[builder->rows.start + (size_t)labels[vertex] - skipped] =
            first + (vertex ? labels[parents[vertex]] : -1);
    }
    // Parents in order are those of a tree numbered breadth first.
    numbers_sort(parents, role->order ? count : 0);
    bool fits = !role->order;
    for (size_t pass = builder->rows.start; fits && pass < builder->rows.end; pass++) {
        fits = row_fits(builder, pass);
    }
    for (size_t vertex = skipped; !fits && vertex < count; vertex++) {
        size_t pass = builder->rows.start + vertex - skipped;
        column[pass] = first + parents[vertex];
        Range earlier = {vertex ? 0 : -1, (Wide)vertex - 1};
        if (!row_fits(builder, pass) &&
            !(start_row(builder, pass) && settle_vertex(builder, 0, earlier, parents[vertex])) &&
            !(start_row(builder, pass) &&
              settle_vertex(builder, 0, RANGE_ALL, (int64_t)vertex + 1))) {
            return false;
        }
    }
    return true;
}

// The lists of the groups follow each other in one column, which has room for them all.
static bool build_neighbours(Builder *builder) {
    Generator *generator = builder->generator;
    const Fact *fact = builder->fact;
    size_t count = builder->rows.end - builder->rows.start;
    size_t most = (size_t)generator->solver.ranges[fact->subjects[1]].high;
    const int64_t *parents =
        trees_build(&builder->arena, &builder->random, builder->shape, count, most);
    const int64_t *labels = trees_labels(&builder->arena, &builder->random, count, true);
    int64_t *degrees = column_of(builder, 1) + builder->rows.start;
    int64_t *neighbours = column_of(builder, 0);
    size_t *starts =
        generator->input->extents[generator->grammar->variables[fact->subjects[0]].scope].starts +
        builder->rows.start;
    size_t *ends = arena_alloc_raw(&builder->arena, count, sizeof *ends);
    for (size_t vertex = 0; vertex < count; vertex++) {
        degrees[vertex] = vertex > 0;
    }
    for (size_t vertex = 1; vertex < count; vertex++) {
        degrees[labels[parents[vertex]]]++;
    }
    for (size_t vertex = 0; vertex < count; vertex++) {
        ends[vertex] = starts[vertex];
        starts[vertex + 1] = starts[vertex] + (size_t)degrees[vertex];
    }
    for (size_t vertex = 1; vertex < count; vertex++) {
        neighbours[ends[labels[vertex]]++] = labels[parents[vertex]] + fact->first_vertex;
        neighbours[ends[labels[parents[vertex]]]++] = labels[vertex] + fact->first_vertex;
    }
    const Fact *order = generator->rules->roles[fact->subjects[0]].order;
    for (size_t vertex = 0; vertex < count; vertex++) {
        numbers_shuffle(&builder->random, neighbours + starts[vertex], (size_t)degrees[vertex]);
        numbers_sort(neighbours + starts[vertex], order ? (size_t)degrees[vertex] : 0);
        numbers_reverse(neighbours + starts[vertex],
                        order && order->descending ? (size_t)degrees[vertex] : 0);
    }
    return true;
}

static bool open_lists(Generator *generator, const Fact *fact) {
    Input *input = generator->input;
    int list = generator->grammar->variables[fact->subjects[0]].scope;
    size_t rows = input->extents[fact->scope].passes;
    size_t trees = 0;
    for (size_t index = 0; index < input_group_count(input, fact->scope); index++) {
        Group group = input_group(input, fact->scope, index);
        trees += group.start < group.end;
    }
    size_t passes = 2 * (rows - trees);
    if (!generator_spend(generator, fact->subjects[0], (Wide)passes)) {
        return false;
    }
    input->extents[list] = (Extent){passes, ARENA_NEW(generator->arena, size_t, rows + 1)};
    generator->opened |= SET_OF(list);
    return true;
}

static bool build_group(Builder *builder, size_t index) {
    Generator *generator = builder->generator;
    if (!generator_enter(generator, builder->fact->scope, index, &builder->rows)) {
        return false;
    }
    builder->vertex_count = wide_clamp(cursor_evaluate(&generator->cursor, builder->fact->left));
    arena_reset(&builder->arena);
    if (builder->rows.start == builder->rows.end) {
        return true;
    }
    if (builder->fact->kind == FACT_NEIGHBOURS) {
        return build_neighbours(builder);
    }
    if (builder->fact->kind == FACT_PARENTS) {
        return build_parents(builder);
    }
    if (!build_edges(builder)) {
        return false;
    }
    sort_edges(builder, 1);
    sort_edges(builder, 0);
    return true;
}

bool fill_structure(Generator *generator, const Fact *fact) {
    Set own = fact->direct & ~fact->left->direct;
    int first = fact->subjects[0];
    Builder builder = {generator,
                       fact,
                       find_further(generator, fact, own),
                       fact->graph,
                       generator->design->styles[first].content,
                       .random = generator_stream(generator->design->seed, STREAM_CONTENT + first)};
    builder.kind.simple |= generator->rules->roles[first].distinct != NULL;
    // Where u < v gives the directions, any simple graph will do.
    if (builder.kind.directed && builder.kind.simple && !builder.kind.connected &&
        rules_are_ordered(generator->rules, first, fact->subjects[1])) {
        builder.kind = (GraphKind){.simple = true};
    }
    if (fact->kind == FACT_NEIGHBOURS && !open_lists(generator, fact)) {
        return false;
    }
    FOR_EACH(variable, own) {
        input_add_column(generator->arena, generator->input, variable);
    }
    generator_focus(generator, own, fact->scope);
    generator->solver.blamed = fact;
    bool built = true;
    for (size_t index = 0; built && index < input_group_count(generator->input, fact->scope);
         index++) {
        built = build_group(&builder, index);
    }
    arena_free(&builder.arena);
    return built;
}

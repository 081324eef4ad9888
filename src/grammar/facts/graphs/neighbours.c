// `tree(n, adj=c)` for rows such as `d c[d]`: a tree with each vertex's neighbours in a row. The
// fact's subjects are the neighbours, c, and how many there are, d.
#include "generators/trees.h"
#include "grammar/edit/contract.h"
#include "grammar/facts/graphs/graph.h"
#include "grammar/validate/explain.h"

#include <string.h>

// Walks the lists from the first vertex. In a tree each is reached once, and lists once the
// vertex that it was reached from.
static bool check_group(Arena *arena, Cursor *cursor, const Fact *fact, Group rows,
                        Violation *violation) {
    const Input *input = cursor->input;
    int list = input->grammar->variables[fact->subjects[0]].scope;
    const int64_t *neighbours = input->columns[fact->subjects[0]].values;
    size_t count = rows.end - rows.start;
    uint32_t *queue = ARENA_NEW(arena, uint32_t, count);
    uint32_t *parents = ARENA_NEW(arena, uint32_t, count); // + 1, and 0 until reached
    uint32_t *entries = ARENA_NEW(arena, uint32_t, count);
    size_t reached = 1;
    parents[0] = UINT32_MAX;
    violation->scope = list;
    for (size_t next = 0; next < reached; next++) {
        size_t vertex = queue[next];
        Group row = input_group(input, list, rows.start + vertex);
        bool lists_parent = vertex == 0;
        for (size_t pass = row.start; pass < row.end; pass++) {
            size_t other = (size_t)(neighbours[pass] - fact->first_vertex);
            if (!lists_parent && other + 1 == parents[vertex]) {
                lists_parent = true;
            } else if (parents[other]) {
                return violation_at(violation, pass, "closes a cycle or repeats an edge");
            } else {
                parents[other] = (uint32_t)vertex + 1;
                entries[other] = (uint32_t)pass;
                queue[reached++] = (uint32_t)other;
            }
        }
        if (!lists_parent) {
            return violation_at(violation, entries[vertex], "does not list this vertex in return");
        }
    }
    violation->scope = fact->scope;
    for (size_t vertex = 0; vertex < count; vertex++) {
        if (!parents[vertex]) {
            return violation_at(violation, rows.start + vertex,
                                "belongs to a vertex cut off from the first");
        }
    }
    return true;
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_group);
}

// The lists of the groups follow each other in one column, which has room for them all.
static bool build(StructureBuilder *builder) {
    Generator *generator = builder->generator;
    const Fact *fact = builder->fact;
    size_t count = builder->rows.end - builder->rows.start;
    size_t most = (size_t)generator->solver.ranges[fact->subjects[1]].high;
    GraphDemands demands = graph_gather_demands(generator, fact);
    const int64_t *parents =
        graph_demands_are_special(&demands)
            ? tree_build_to_order(&builder->arena, &builder->random, demands, builder->shape, count,
                                  most)
            : trees_build(&builder->arena, &builder->random, builder->shape, count, most);
    if (!parents) {
        return false;
    }
    int64_t *labels = trees_labels(&builder->arena, &builder->random, count, true);
    if (graph_demands_pin_beyond(&demands, 1)) {
        numbers_sort(labels, count);
    }
    int64_t *degrees = structure_column(builder, 1) + builder->rows.start;
    int64_t *neighbours = structure_column(builder, 0);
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
    const Fact *order = constraints_order(&generator->rules->constraints[fact->subjects[0]]);
    for (size_t vertex = 0; vertex < count; vertex++) {
        numbers_shuffle(&builder->random, neighbours + starts[vertex], (size_t)degrees[vertex]);
        fill_sort(order, neighbours + starts[vertex], (size_t)degrees[vertex]);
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

// A list of neighbours that is being copied, and the vertex from which it was reached.
typedef struct {
    Group rest;
    int64_t vertex;
    int64_t from;
} Visit;

// A vertex's list, with that of each vertex merged into it in the place of that vertex.
static size_t splice_lists(const Contraction *contraction, const Input *old, int64_t vertex,
                           Visit *stack, int64_t *out) {
    const Fact *fact = contraction->fact;
    int list = old->grammar->variables[fact->subjects[0]].scope;
    const int64_t *neighbours = old->columns[fact->subjects[0]].values;
    size_t count = 0;
    size_t depth = 1;
    stack[0] =
        (Visit){input_group(old, list, contraction->rows.start + (size_t)vertex), vertex, NONE};
    while (depth) {
        Visit *top = &stack[depth - 1];
        if (top->rest.start == top->rest.end) {
            depth--;
            continue;
        }
        int64_t next = neighbours[top->rest.start++] - fact->first_vertex;
        if (contraction_target(contraction, next) != vertex) {
            out[count++] = contraction_target(contraction, next) + fact->first_vertex;
        } else if (next != top->from) {
            stack[depth++] = (Visit){input_group(old, list, contraction->rows.start + (size_t)next),
                                     next, top->vertex};
        }
    }
    return count;
}

// The new lists are shorter, so they fit where the old ones were; the last row gets what is left.
static bool contract(Contraction *contraction) {
    const Input *old = contraction->old;
    InputEdit *edit = contraction->edit;
    const Fact *fact = contraction->fact;
    int list = old->grammar->variables[fact->subjects[0]].scope;
    size_t count = contraction->rows.end - contraction->rows.start;
    for (size_t vertex = 0; vertex < count; vertex++) {
        Group row = input_group(old, list, contraction->rows.start + vertex);
        for (size_t pass = row.start;
             contraction_removes(contraction, (int64_t)vertex) && pass < row.end; pass++) {
            int64_t other = old->columns[fact->subjects[0]].values[pass] - fact->first_vertex;
            if (!contraction_merge(contraction, (int64_t)vertex, other)) {
                contraction_merge(contraction, other, (int64_t)vertex);
            }
        }
    }
    Extent *lists = &edit->input.extents[list];
    if (lists->starts == old->extents[list].starts) {
        size_t size = (old->extents[fact->scope].passes + 1) * sizeof(size_t);
        lists->starts = memcpy(arena_alloc_raw(edit->arena, size, 1), lists->starts, size);
    }
    size_t *starts = lists->starts + contraction->rows.start;
    Visit *stack = arena_alloc_raw(edit->arena, (size_t)edit->cut.size + 1, sizeof *stack);
    size_t next = starts[0];
    for (size_t vertex = 0; vertex < count; vertex++) {
        size_t degree = 0;
        starts[vertex] = next;
        if (contraction_removes(contraction, (int64_t)vertex)) {
            edit_mark(edit, fact->scope, contraction->rows.start + vertex);
        } else {
            degree = splice_lists(contraction, old, (int64_t)vertex, stack,
                                  contraction_column(contraction, 0) + next);
        }
        contraction_column(contraction, 1)[contraction->rows.start + vertex] = (int64_t)degree;
        next += degree;
    }
    return true;
}

static const StructureOps structure = STRUCTURE_OPS(build, contract, .open = open_lists);

static const GraphOps graph_ops = {.read = lists_read, .degree_of = lists_degree_of};

static const FactKind kind =
    FACT_KIND("neighbours", check, explain_subjects, .structure = &structure, .graph = &graph_ops);

static size_t recognise(const Parser *parser) {
    return recognise_encoding(parser, "tree", "adj");
}

static bool parse(Parser *parser) {
    Fact fact = {.kind = &kind};
    if (!parse_structure(parser, &fact, parse_neighbours)) {
        return false;
    }
    const Variable *degree = parser_subject(parser, &fact, 1);
    imply_vertex_bounds(parser, &fact, 1, fact.first_vertex);
    parser_imply(parser, parser->maker.grammar->scopes[degree->scope].count, EQUAL, fact.left);
    parser_imply(parser, degree->expr, LESS, fact.left);
    fact.scope = degree->scope; // a tree is a group of rows, and not one list of neighbours
    parser_add(parser, fact);
    return parse_closing(parser);
}

const FactSyntax neighbours_syntax = {.recognise = recognise, .parse = parse};

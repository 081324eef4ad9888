// `tree(n, parent=p)`: a tree with each vertex's parent in a row.
#include "generators/trees.h"
#include "grammar/edit/contract.h"
#include "grammar/facts/graphs/graph.h"
#include "grammar/model/disjoint_sets.h"
#include "grammar/model/edge_bounds.h"
#include "grammar/validate/explain.h"

// Whether the root has a row too, as in p[n], which holds first_vertex - 1. In p[2..n] it has none.
static bool lists_root(const Grammar *grammar, const Fact *fact) {
    return grammar->scopes[grammar->variables[fact->subjects[0]].scope].count->key ==
           fact->left->key;
}

static bool check_group(Arena *arena, Cursor *cursor, const Fact *fact, Group rows,
                        Violation *violation) {
    const int64_t *parents = cursor->input->columns[fact->subjects[0]].values;
    size_t skipped = !lists_root(cursor->input->grammar, fact);
    uint32_t *forest = disjoint_sets_new(arena, rows.end - rows.start + skipped);
    size_t roots = skipped;
    for (size_t pass = rows.start; pass < rows.end; pass++) {
        int64_t parent = parents[pass] - fact->first_vertex;
        roots += parent < 0;
        if (roots > 1) {
            return violation_at(violation, pass, "makes a second root");
        }
        if (parent >= 0 &&
            !disjoint_sets_join(forest, (int64_t)(pass - rows.start + skipped), parent)) {
            return violation_at(violation, pass, "closes a cycle");
        }
    }
    return true;
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_group);
}

static bool build(StructureBuilder *builder) {
    size_t count = (size_t)builder->vertex_count;
    size_t skipped = !lists_root(builder->generator->grammar, builder->fact);
    if (builder->rows.end - builder->rows.start + skipped != count) {
        return false;
    }
    const Constraints *constraints =
        &builder->generator->rules->constraints[builder->fact->subjects[0]];
    Shape shape = constraints_forbid_repeats(constraints) ? SHAPE_PATH : builder->shape;
    GraphDemands demands = graph_gather_demands(builder->generator, builder->fact);
    int64_t *parents =
        graph_demands_are_special(&demands)
            ? tree_build_to_order(&builder->arena, &builder->random, demands, shape, count, count)
            : trees_build(&builder->arena, &builder->random, shape, count, 0);
    if (!parents) {
        return false;
    }
    const int64_t *labels = trees_labels(&builder->arena, &builder->random, count, skipped);
    int64_t *column = structure_column(builder, 0);
    int64_t first = builder->fact->first_vertex;
    for (size_t vertex = skipped; vertex < count; vertex++) {
        column[builder->rows.start + (size_t)labels[vertex] - skipped] =
            first + (vertex ? labels[parents[vertex]] : -1);
    }
    bool fits = !constraints_order(constraints) && !builder->unshuffled &&
                !graph_demands_pin_beyond(&demands, (int64_t)skipped);
    if (constraints_order(constraints)) {
        // Sorted parents are those of a tree that is numbered breadth first.
        numbers_sort(parents, count);
    }
    for (size_t pass = builder->rows.start; fits && pass < builder->rows.end; pass++) {
        fits = structure_row_fits(builder, pass);
    }
    for (size_t vertex = skipped; !fits && vertex < count; vertex++) {
        size_t pass = builder->rows.start + vertex - skipped;
        column[pass] = first + parents[vertex];
        Range earlier = {vertex ? 0 : -1, (Wide)vertex - 1};
        if (!structure_row_fits(builder, pass) &&
            !(structure_start_row(builder, pass) &&
              structure_settle_vertex(builder, 0, earlier, parents[vertex])) &&
            !(structure_start_row(builder, pass) &&
              structure_settle_vertex(builder, 0, RANGE_ALL, (int64_t)vertex + 1))) {
            return false;
        }
    }
    return true;
}

static bool contract(Contraction *contraction) {
    const Fact *fact = contraction->fact;
    int64_t *parents = contraction_column(contraction, 0);
    int64_t skipped = !lists_root(contraction->old->grammar, fact);
    if (skipped && contraction_removes(contraction, 0)) {
        return false;
    }
    for (size_t pass = contraction->rows.start; pass < contraction->rows.end; pass++) {
        int64_t vertex = (int64_t)(pass - contraction->rows.start) + skipped;
        int64_t parent = parents[pass] - fact->first_vertex;
        if (contraction_removes(contraction, vertex)) {
            edit_mark(contraction->edit, fact->scope, pass);
            contraction_merge(contraction, vertex, parent);
        }
    }
    for (size_t pass = contraction->rows.start; pass < contraction->rows.end; pass++) {
        parents[pass] = contraction_target(contraction, parents[pass] - fact->first_vertex) +
                        fact->first_vertex;
    }
    return true;
}

// Edges go from parent to child.
static Graph read_parents(Arena *arena, Cursor *cursor, const Fact *fact, Group rows) {
    const int64_t *parents = cursor->input->columns[fact->subjects[0]].values;
    size_t skipped = !lists_root(cursor->input->grammar, fact);
    size_t count = rows.end - rows.start;
    int around = cursor->input->grammar->scopes[fact->scope].parent;
    Graph graph = {.edges = arena_alloc_raw(arena, count, sizeof(Edge)),
                   .vertex_count = count + skipped,
                   .whole = {around, cursor->pass[around], 0},
                   .spots = arena_alloc_raw(arena, count, sizeof(Spot))};
    for (size_t pass = rows.start; pass < rows.end; pass++) {
        if (parents[pass] >= fact->first_vertex) {
            graph.spots[graph.count] = (Spot){fact->scope, pass, 0};
            graph.edges[graph.count++] =
                (Edge){parents[pass] - fact->first_vertex, (int64_t)(pass - rows.start + skipped)};
        } else {
            graph.root = (int64_t)(pass - rows.start);
        }
    }
    return graph;
}

// A vertex occurs among the parents once for each child.
static DegreeKind degree_of(const Fact *fact, int subject) {
    (void)fact;
    (void)subject;
    return DEGREE_OUT;
}

static void imply(Arena *arena, const Rules *rules, const Fact *fact, FactList *list) {
    Maker maker = {arena, rules->grammar};
    graph_imply_properties(maker, rules, fact, expr_plus(maker, fact->left, -1), list);
}

static const StructureOps structure = STRUCTURE_OPS(build, contract, .imply = imply);

static const GraphOps graph_ops = {.read = read_parents, .degree_of = degree_of};

static const FactKind kind =
    FACT_KIND("parents", check, explain_subjects, .structure = &structure, .graph = &graph_ops);

static size_t recognise(const Parser *parser) {
    return recognise_encoding(parser, "tree", "parent");
}

static bool parse_parent(Parser *parser, Fact *fact) {
    parser->token += 2; // parent=
    return parse_index(parser, fact);
}

static bool parse(Parser *parser) {
    Fact fact = {.kind = &kind};
    if (!parse_structure(parser, &fact, parse_parent)) {
        return false;
    }
    if (lists_root(parser->maker.grammar, &fact)) {
        imply_vertex_bounds(parser, &fact, 1, fact.first_vertex - 1);
    } else {
        imply_vertex_bounds(parser, &fact, 1, fact.first_vertex);
        fact_bound_edges(parser->maker, &fact, &parser->origin, &parser->facts);
    }
    parser_add(parser, fact);
    return parse_closing(parser);
}

const FactSyntax parents_syntax = {.recognise = recognise, .parse = parse};

// `tree(n, parent=p)`: a tree with each vertex's parent in a row.
#include "generators/trees.h"
#include "grammar/edit/contract.h"
#include "grammar/generate/fill_structure.h"
#include "grammar/model/disjoint_sets.h"
#include "grammar/model/edge_bounds.h"
#include "grammar/parse/parse_subjects.h"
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
    int64_t *parents = trees_build(
        &builder->arena, &builder->random,
        constraints_forbid_repeats(constraints) ? SHAPE_PATH : builder->shape, count, 0);
    const int64_t *labels = trees_labels(&builder->arena, &builder->random, count, skipped);
    int64_t *column = structure_column(builder, 0);
    int64_t first = builder->fact->first_vertex;
    for (size_t vertex = skipped; vertex < count; vertex++) {
        column[builder->rows.start + (size_t)labels[vertex] - skipped] =
            first + (vertex ? labels[parents[vertex]] : -1);
    }
    bool fits = constraints_order(constraints) == NULL;
    if (!fits) {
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

static const StructureOps structure = STRUCTURE_OPS(build, contract, );

static const FactKind kind = FACT_KIND("parents", check, explain_subjects, .structure = &structure);

static size_t recognise(const Parser *parser) {
    return recognise_tree_encoding(parser, "parent");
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

// Fills the variables of a tree or a graph. The fact's kind builds each one, with the help below.
// It first tries random labels. If further facts, such as `v = u+1`, refuse those, it builds again
// in order, with each edge as near to the shape as they allow.
#pragma once

#include "grammar/generate/generator.h"

// The building of one tree or graph: one group of rows.
struct StructureBuilder {
    Generator *generator;
    const Fact *fact;
    FactList further; // the other facts that each row must meet
    Shape shape;
    Random random;
    Arena arena; // emptied for each group
    Group rows;
    int64_t vertex_count;
    bool unshuffled; // labels and rows are to stay in the order of building
};

bool fill_structure(Generator *generator, const Fact *fact);

// The column of one of the fact's subjects.
static inline int64_t *structure_column(const StructureBuilder *builder, size_t subject) {
    return builder->generator->input->columns[builder->fact->subjects[subject]].values;
}

// Whether a row that has been written meets the further facts.
bool structure_row_fits(StructureBuilder *builder, size_t pass);
// Moves to a row, and gives the solver its ranges.
bool structure_start_row(StructureBuilder *builder, size_t pass);
// In that row, gives a subject the possible vertex within `allowed` that is nearest to `proposal`.
// Both count vertices from 0.
bool structure_settle_vertex(StructureBuilder *builder, size_t subject, Range allowed,
                             int64_t proposal);

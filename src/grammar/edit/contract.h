// Takes the vertices of a cut out of a tree or a graph. Each is merged into a neighbour, which
// keeps the graph connected, or is deleted with its edges. The fact's kind rewrites its own rows,
// with the help below. Vertices are counted from 0, and keep their numbers until the cut renumbers
// them.
#pragma once

#include "grammar/edit/edit.h"

// The contraction of one tree or graph: one group of rows.
struct Contraction {
    InputEdit *edit;
    const Fact *fact;
    const Input *old; // the input as it was before the contraction
    bool deletes;     // vertices are deleted, and not merged
    Group rows;
    uint32_t *forest; // the vertices of the cut that have merged with each other
    int64_t *targets; // for each of those sets, the vertex outside the cut that it joined, or NONE
};

// Contracts every group that the edit applies to. `targets` gets the vertex that each one in the
// cut has become, or null if they were deleted. False if that cannot be done.
bool edit_contract(InputEdit *edit, const Fact *fact, bool deletes, const int64_t **targets);

// Whether the vertex is in the cut.
bool contraction_removes(const Contraction *contraction, int64_t vertex);
// The vertex that it has become: itself if it stays, and NONE if it has joined none that stays.
int64_t contraction_target(const Contraction *contraction, int64_t vertex);
// Merges `vertex` into `other`. False if it stays, or has already joined a vertex that does.
bool contraction_merge(Contraction *contraction, int64_t vertex, int64_t other);
// The column of one of the fact's subjects, which may be written to.
int64_t *contraction_column(const Contraction *contraction, size_t subject);

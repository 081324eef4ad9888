#include "grammar/edit/contract.h"
#include "grammar/model/disjoint_sets.h"

bool contraction_removes(const Contraction *contraction, int64_t vertex) {
    return vertex >= contraction->edit->cut.start &&
           vertex - contraction->edit->cut.start < contraction->edit->cut.size;
}

static uint32_t set_of(const Contraction *contraction, int64_t vertex) {
    return disjoint_sets_find(contraction->forest, (size_t)(vertex - contraction->edit->cut.start));
}

int64_t contraction_target(const Contraction *contraction, int64_t vertex) {
    return contraction_removes(contraction, vertex)
               ? contraction->targets[set_of(contraction, vertex)]
               : vertex;
}

bool contraction_merge(Contraction *contraction, int64_t vertex, int64_t other) {
    if (contraction_target(contraction, vertex) != NONE) {
        return false;
    }
    if (contraction_removes(contraction, other)) {
        contraction->forest[set_of(contraction, vertex)] = set_of(contraction, other);
    } else {
        contraction->targets[set_of(contraction, vertex)] = other;
    }
    return true;
}

int64_t *contraction_column(const Contraction *contraction, size_t subject) {
    return edit_column(contraction->edit, contraction->fact->subjects[subject])->values;
}

static bool contract_group(Contraction *contraction) {
    InputEdit *edit = contraction->edit;
    size_t size = contraction->deletes ? 0 : (size_t)edit->cut.size;
    contraction->forest = disjoint_sets_new(edit->arena, size);
    contraction->targets = arena_alloc_raw(edit->arena, size, sizeof *contraction->targets);
    for (size_t i = 0; i < size; i++) {
        contraction->targets[i] = NONE;
    }
    if (!contraction->fact->kind->structure->contract(contraction)) {
        return false;
    }
    for (size_t i = 0; i < size; i++) {
        contraction->targets[i] = contraction_target(contraction, edit->cut.start + (int64_t)i);
    }
    return true;
}

bool edit_contract(InputEdit *edit, const Fact *fact, bool deletes, const int64_t **targets) {
    const Grammar *grammar = edit->rules->grammar;
    InputEdit before = edit_new(edit->arena, edit->rules, &edit->input);

    // Merging takes memory for each vertex in the cut, so a huge cut in a graph with few edges
    // deletes.
    deletes |= fact->kind->structure->rows_are_edges &&
               (size_t)edit->cut.size > 4 * edit->input.extents[fact->scope].passes + 1024;
    Contraction contraction = {
        .edit = edit, .fact = fact, .old = &before.input, .deletes = deletes};
    Group groups = edit_passes(edit, grammar->scopes[fact->scope].parent);
    for (size_t index = groups.start; index < groups.end; index++) {
        contraction.rows = input_group(&edit->input, fact->scope, index);
        if (!contract_group(&contraction)) {
            return false;
        }
        *targets = deletes ? NULL : contraction.targets;
    }
    return true;
}

#include "grammar/edit/contract.h"
#include "grammar/model/disjoint_sets.h"

bool contraction_removes(const Merger *merger, int64_t vertex) {
    return vertex >= merger->draft->cut.start &&
           vertex - merger->draft->cut.start < merger->draft->cut.size;
}

static uint32_t set_of(const Merger *merger, int64_t vertex) {
    return forest_root(merger->forest, (size_t)(vertex - merger->draft->cut.start));
}

int64_t contraction_target(const Merger *merger, int64_t vertex) {
    return contraction_removes(merger, vertex) ? merger->targets[set_of(merger, vertex)] : vertex;
}

bool contraction_merge(Merger *merger, int64_t vertex, int64_t other) {
    if (contraction_target(merger, vertex) != NONE) {
        return false;
    }
    if (contraction_removes(merger, other)) {
        merger->forest[set_of(merger, vertex)] = set_of(merger, other);
    } else {
        merger->targets[set_of(merger, vertex)] = other;
    }
    return true;
}

int64_t *contraction_column(const Merger *merger, size_t subject) {
    return draft_column(merger->draft, merger->fact->subjects[subject])->values;
}

static bool contract_group(Merger *merger) {
    Draft *draft = merger->draft;
    size_t size = merger->deletes ? 0 : (size_t)draft->cut.size;
    merger->forest = forest_new(draft->arena, size);
    merger->targets = arena_alloc_raw(draft->arena, size, sizeof *merger->targets);
    for (size_t i = 0; i < size; i++) {
        merger->targets[i] = NONE;
    }
    if (!merger->fact->kind->structure->contract(merger)) {
        return false;
    }
    for (size_t i = 0; i < size; i++) {
        merger->targets[i] = contraction_target(merger, draft->cut.start + (int64_t)i);
    }
    return true;
}

bool draft_contract(Draft *draft, const Fact *fact, bool deletes, const int64_t **targets) {
    const Grammar *grammar = draft->rules->grammar;
    Draft before = draft_new(draft->arena, draft->rules, &draft->input);

    // Memory must follow the edges, however many vertices they leave untouched.
    deletes |= fact->kind->structure->rows_are_edges &&
               (size_t)draft->cut.size > 4 * draft->input.extents[fact->scope].passes + 1024;
    Merger merger = {.draft = draft, .fact = fact, .old = &before.input, .deletes = deletes};
    Group groups = draft_passes(draft, grammar->scopes[fact->scope].parent);
    for (size_t index = groups.start; index < groups.end; index++) {
        merger.rows = input_group(&draft->input, fact->scope, index);
        if (!contract_group(&merger)) {
            return false;
        }
        *targets = deletes ? NULL : merger.targets;
    }
    return true;
}

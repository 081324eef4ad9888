#include "grammar/edit/contract.h"

#include <string.h>

Set edit_equal_sizes(const Rules *rules, int variable) {
    Set family = SET_OF(variable);
    for (Set before = 0; before != family;) {
        before = family;
        for (size_t i = 0; i < rules->live.count; i++) {
            const Fact *fact = rules->live.items[i];
            bool equates = fact->relation == EQUAL && fact->left->kind == EXPR_VARIABLE &&
                           fact->right->kind == EXPR_VARIABLE;
            family |= equates && fact->direct & family ? fact->direct & ~rules->structured : 0;
        }
    }
    return family;
}

Set edit_references(const Rules *rules, Set counts) {
    Set references = 0;
    FOR_EACH(variable, rules->structured) {
        references |=
            rules->constraints[variable].structure->left->direct & counts ? SET_OF(variable) : 0;
    }
    for (Set before = ~(Set)0; before != references;) {
        before = references;
        for (size_t i = 0; i < rules->live.count; i++) {
            const Fact *fact = rules->live.items[i];
            if (relation_is_less(fact->relation) && fact->left->kind == EXPR_VARIABLE &&
                fact->right->size <= 3 &&
                fact->right->direct & (counts | (references & ~rules->sizes))) {
                references |= fact->left->direct;
            }
        }
    }
    return references & ~rules->sizes;
}

static void lower_count(InputEdit *edit, int variable) {
    Group passes = edit_passes(edit, edit->rules->grammar->variables[variable].scope);
    Column *column = edit_column(edit, variable);
    Cut cut = edit->cut;
    for (size_t pass = passes.start; pass < passes.end; pass++) {
        int64_t *count = &column->values[pass];
        if (*count < cut.start + cut.size) {
            continue; // absent from this alternative
        }
        if (column->texts) {
            char *text = edit_text(edit, variable, pass);
            memmove(text + cut.start, text + cut.start + cut.size,
                    (size_t)(*count - cut.start - cut.size));
        }
        *count -= cut.size;
    }
}

// The count of the scope, if it is a variable that can follow when rows are dropped.
static int own_count(const InputEdit *edit, int scope) {
    const Scope *declared = &edit->rules->grammar->scopes[scope];
    const Expr *count = declared->count;
    bool own =
        count->kind == EXPR_VARIABLE && count->scope == declared->parent &&
        !(count->direct & (edit->counts | edit->rules->structured | edit->rules->grammar->strings));
    return own ? count->variable : NONE;
}

static int64_t first_number(const InputEdit *edit, int variable) {
    const Fact *structure = edit->rules->constraints[variable].structure;
    return structure ? structure->first_vertex : edit->rules->ranges[variable].low > 0;
}

// Rewrites an index or a vertex number for the cut: those after it move down.
static void renumber(InputEdit *edit, int variable, References references, const int64_t *targets) {
    int scope = edit->rules->grammar->variables[variable].scope;
    Group passes = edit_passes(edit, scope);
    int64_t *values = edit_column(edit, variable)->values;
    int64_t first = first_number(edit, variable);
    bool drops = references == REFERENCES_DROP && own_count(edit, scope) != NONE;
    Cut cut = edit->cut;
    for (size_t pass = passes.start; pass < passes.end; pass++) {
        if (values[pass] < first) {
            continue;
        }
        int64_t at = values[pass] - first;
        if (at >= cut.start && at - cut.start < cut.size) {
            if (drops) {
                edit_mark(edit, scope, pass);
            }
            at = targets && targets[at - cut.start] >= 0 ? targets[at - cut.start]
                                                         : MAX(cut.start - 1, 0);
        }
        if (at - cut.start >= cut.size) {
            at -= cut.size;
        }
        if (at == cut.swapped[0]) {
            at = cut.swapped[1];
        } else if (at == cut.swapped[1]) {
            at = cut.swapped[0];
        }
        values[pass] = at + first;
    }
}

// Lowers a scope's count by the number of its passes that are marked.
static void follow_marks(InputEdit *edit, int scope) {
    int count = own_count(edit, scope);
    if (count == NONE || !edit->dropped[scope]) {
        return;
    }
    int64_t *values = edit_column(edit, count)->values;
    for (size_t index = 0; index < input_group_count(&edit->input, scope); index++) {
        Group group = input_group(&edit->input, scope, index);
        for (size_t pass = group.start; pass < group.end; pass++) {
            values[index] -= edit->dropped[scope][pass];
        }
    }
}

// Whether the variable is a permutation of what is cut. Such values are not renumbered: they are
// compressed when the edit is built.
static bool is_permutation(const InputEdit *edit, int variable) {
    const Grammar *grammar = edit->rules->grammar;
    const Fact *distinct = constraints_distinct(&edit->rules->constraints[variable]);
    return distinct && distinct->subject_count == 1 &&
           grammar->scopes[grammar->variables[variable].scope].count->direct & edit->counts;
}

bool edit_cut(InputEdit *edit, References references) {
    const Rules *rules = edit->rules;
    Set referring = edit_references(rules, edit->counts);
    const int64_t *targets = NULL;
    FOR_EACH(variable, edit->cut.size ? referring & rules->structured : 0) {
        const Fact *fact = rules->constraints[variable].structure;
        bool deletes = references == REFERENCES_DROP &&
                       !(fact->graph.connected && fact->graph.acyclic && !fact->graph.directed);
        if (variable == fact->subjects[0] && !edit_contract(edit, fact, deletes, &targets)) {
            return false;
        }
    }
    FOR_EACH(variable, referring) {
        if (set_has(rules->structured, variable)) {
            renumber(edit, variable, REFERENCES_MOVE, NULL);
        } else if (references != REFERENCES_STAY && !is_permutation(edit, variable)) {
            renumber(edit, variable, references, targets);
        }
    }
    FOR_EACH(variable, edit->counts) {
        lower_count(edit, variable);
    }
    for (int scope = 1; scope < rules->grammar->scope_count; scope++) {
        follow_marks(edit, scope);
    }
    return true;
}

#include "grammar/edit/contract.h"

#include <string.h>

Set draft_family(const Rules *rules, int variable) {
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

Set draft_references(const Rules *rules, Set counts) {
    Set references = 0;
    FOR_EACH(variable, rules->structured) {
        references |=
            rules->roles[variable].structure->left->direct & counts ? SET_OF(variable) : 0;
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

static void lower_count(Draft *draft, int variable) {
    Group passes = draft_passes(draft, draft->rules->grammar->variables[variable].scope);
    Column *column = draft_column(draft, variable);
    Cut cut = draft->cut;
    for (size_t pass = passes.start; pass < passes.end; pass++) {
        int64_t *count = &column->values[pass];
        if (*count < cut.start + cut.size) {
            continue; // absent from this alternative
        }
        if (column->texts) {
            char *text = draft_text(draft, variable, pass);
            memmove(text + cut.start, text + cut.start + cut.size,
                    (size_t)(*count - cut.start - cut.size));
        }
        *count -= cut.size;
    }
}

// The count of the scope, if it is a variable that can follow when rows are dropped.
static int own_count(const Draft *draft, int scope) {
    const Scope *declared = &draft->rules->grammar->scopes[scope];
    const Expr *count = declared->count;
    bool own = count->kind == EXPR_VARIABLE && count->scope == declared->parent &&
               !(count->direct &
                 (draft->counts | draft->rules->structured | draft->rules->grammar->strings));
    return own ? count->variable : NONE;
}

static int64_t first_number(const Draft *draft, int variable) {
    const Fact *structure = draft->rules->roles[variable].structure;
    return structure ? structure->first_vertex : draft->rules->ranges[variable].low > 0;
}

static void renumber(Draft *draft, int variable, References references, const int64_t *targets) {
    int scope = draft->rules->grammar->variables[variable].scope;
    Group passes = draft_passes(draft, scope);
    int64_t *values = draft_column(draft, variable)->values;
    int64_t first = first_number(draft, variable);
    bool drops = references == REFERENCES_DROP && own_count(draft, scope) != NONE;
    Cut cut = draft->cut;
    for (size_t pass = passes.start; pass < passes.end; pass++) {
        if (values[pass] < first) {
            continue;
        }
        int64_t at = values[pass] - first;
        if (at >= cut.start && at - cut.start < cut.size) {
            if (drops) {
                draft_mark(draft, scope, pass);
            }
            at = targets && targets[at - cut.start] >= 0 ? targets[at - cut.start]
                                                         : MAX(cut.start - 1, 0);
        }
        at -= at - cut.start >= cut.size ? cut.size : 0;
        at = at == cut.swapped[0] ? cut.swapped[1] : at == cut.swapped[1] ? cut.swapped[0] : at;
        values[pass] = at + first;
    }
}

static void follow_marks(Draft *draft, int scope) {
    int count = own_count(draft, scope);
    if (count == NONE || !draft->dropped[scope]) {
        return;
    }
    int64_t *values = draft_column(draft, count)->values;
    for (size_t index = 0; index < input_group_count(&draft->input, scope); index++) {
        Group group = input_group(&draft->input, scope, index);
        for (size_t pass = group.start; pass < group.end; pass++) {
            values[index] -= draft->dropped[scope][pass];
        }
    }
}

// A permutation loses the values of the positions dropped, and closes ranks later.
static bool is_permutation(const Draft *draft, int variable) {
    const Grammar *grammar = draft->rules->grammar;
    const Fact *distinct = constraints_distinct(&draft->rules->roles[variable]);
    return distinct && distinct->subject_count == 1 &&
           grammar->scopes[grammar->variables[variable].scope].count->direct & draft->counts;
}

bool draft_cut(Draft *draft, References references) {
    const Rules *rules = draft->rules;
    Set referring = draft_references(rules, draft->counts);
    const int64_t *targets = NULL;
    FOR_EACH(variable, draft->cut.size ? referring & rules->structured : 0) {
        const Fact *fact = rules->roles[variable].structure;
        bool deletes = references == REFERENCES_DROP &&
                       !(fact->graph.connected && fact->graph.acyclic && !fact->graph.directed);
        if (variable == fact->subjects[0] && !draft_contract(draft, fact, deletes, &targets)) {
            return false;
        }
    }
    FOR_EACH(variable, referring) {
        if (set_has(rules->structured, variable)) {
            renumber(draft, variable, REFERENCES_MOVE, NULL);
        } else if (references != REFERENCES_STAY && !is_permutation(draft, variable)) {
            renumber(draft, variable, references, targets);
        }
    }
    FOR_EACH(variable, draft->counts) {
        lower_count(draft, variable);
    }
    for (int scope = 1; scope < rules->grammar->scope_count; scope++) {
        follow_marks(draft, scope);
    }
    return true;
}

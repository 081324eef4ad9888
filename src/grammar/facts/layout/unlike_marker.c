// The first line of a case does not look like the marker that ends the cases. Nobody writes this
// fact: it follows from a layout such as `repeat T: s` and then "END", with T hidden.
#include "grammar/facts/layout/unlike_marker.h"

#include "grammar/model/marker.h"
#include "grammar/model/print.h"
#include "grammar/validate/explain.h"

// The fact's details are the index of its opening.
static const Opening *opening_of(const Grammar *grammar, const Fact *fact) {
    return &grammar->openings[*(const size_t *)(const void *)fact->details.data];
}

static Group present_group(const Cursor *cursor, int scope) {
    int parent = cursor->input->grammar->scopes[scope].parent;
    return input_group(cursor->input, scope, cursor->pass[parent]);
}

static bool is_unlike(const Cursor *cursor, const Opening *opening) {
    const Scope *scopes = cursor->input->grammar->scopes;
    // In a block within the case, only the first pass starts the case.
    FOR_EACH(scope, scopes[opening->scope].chain & ~scopes[opening->block->scope].chain) {
        if (cursor->pass[scope] != present_group(cursor, scope).start) {
            return true;
        }
    }
    SCOPED_BUFFER Buffer line = {0};
    input_print_branch(cursor->input, opening->branch, cursor->pass[opening->scope], &line);
    Slice text = buffer_slice(&line);
    return !marker_find(opening->block->marker, text.data, text.data + text.size);
}

static bool check_group(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows,
                        Violation *violation) {
    (void)scratch;
    for (size_t pass = rows.start; pass < rows.end; pass++) {
        cursor->pass[fact->scope] = pass;
        if (cursor_passes(cursor, fact->guard) &&
            !is_unlike(cursor, opening_of(cursor->input->grammar, fact))) {
            return violation_at(violation, pass, "looks like the marker");
        }
    }
    return true;
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_group);
}

// Judges a line when the last of its values is drawn.
typedef struct {
    const Fact *fact;
    int scope; // of the variables being drawn
} Filter;

static void *start(Arena *arena, const Input *input, const Fact *fact, Set filling, Set known) {
    if (fact->constrains & ~(filling | known)) {
        return NULL;
    }
    Filter *filter = ARENA_NEW(arena, Filter, 1);
    *filter =
        (Filter){fact, input->grammar->variables[set_first(fact->constrains & filling)].scope};
    // The rest of a line with lists within lists may not be drawn yet.
    bool is_last =
        filter->scope == fact->scope || input->grammar->scopes[filter->scope].parent == fact->scope;
    return is_last ? filter : NULL;
}

static bool allows(void *state, const Cursor *cursor) {
    const Filter *filter = state;
    const Fact *fact = filter->fact;
    bool is_complete = filter->scope == fact->scope ||
                       cursor->pass[filter->scope] + 1 == present_group(cursor, filter->scope).end;
    return !is_complete || !cursor_passes(cursor, fact->guard) ||
           is_unlike(cursor, opening_of(cursor->input->grammar, fact));
}

static const RowFilterOps filter_ops = {start, allows};

static const FactKind kind =
    FACT_KIND("unlike marker", check, explain_subjects, .filter = &filter_ops);

void unlike_marker_add(Parser *parser, size_t opening, Guard guard) {
    const Opening *line = &parser->maker.grammar->openings[opening];
    size_t *details = ARENA_NEW(parser->maker.arena, size_t, 1);
    *details = opening;
    Set variables = 0;
    const int *last = NULL; // the subject: it is drawn again when the line looks like the marker
    for (size_t i = 0; i < line->branch->count; i++) {
        variables |= SET_OF(line->branch->fields[i]);
        last = &line->branch->fields[i];
    }
    parser_add(parser, (Fact){.kind = &kind,
                              .subjects = last,
                              .subject_count = last != NULL,
                              .details = {(const char *)details, sizeof *details},
                              .implied = true,
                              .scope = line->scope,
                              .guard = guard,
                              .constrains = variables,
                              .variables = variables});
}

const FactSyntax unlike_marker_syntax = {0};

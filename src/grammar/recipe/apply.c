#include "grammar/recipe/apply.h"

void shapes_assign(Shapes *shapes, int variable, bool is_length, const Formula *formula) {
    const Segment *first = formula->segments;
    // Builders that know only named shapes go by this one.
    Shape shape = first->source == SOURCE_SHAPE && formula->count == 1 && !first->noise
                      ? first->shape
                      : SHAPE_UNIFORM;
    (is_length ? shapes->lengths : shapes->values)[variable] = shape;
    (is_length ? shapes->length_formulas : shapes->formulas)[variable] =
        formula_is_name(formula) ? NULL : formula;
}

bool formula_can_copy(const Grammar *grammar, int variable, bool is_length, int original) {
    const Variable *copy = &grammar->variables[variable];
    const Variable *source = &grammar->variables[original];
    bool is_text = !is_length && set_has(grammar->strings, variable);
    return original < variable && !source->is_big && source->kind != VARIABLE_TAG &&
           (is_length || is_text == set_has(grammar->strings, original)) &&
           source->decimals == copy->decimals && !source->guard.branches &&
           (scope_encloses(grammar, source->scope, copy->scope) ||
            (!is_text && copy->scope != ROOT &&
             grammar->scopes[source->scope].parent == grammar->scopes[copy->scope].parent));
}

static Range band_within(const Segment *segment, Range range) {
    Numbers band = segment_band(
        segment, (Numbers){.low = wide_clamp(range.low), .high = wide_clamp(range.high)});
    return (Range){band.low, band.high};
}

Range formula_window(const Formula *formula, Range whole, Range range, size_t count) {
    Segment segment = formula->segments[0];
    segment.width = segment.width ? MAX(segment.width, (int64_t)count) : 0;
    Range shared = range_meet(band_within(&segment, whole), range);
    bool has_room = shared.high - shared.low + 1 >= (Wide)MAX(count, 1);
    return has_room ? shared : band_within(&segment, range);
}

Surroundings formula_surroundings(const Formula *formula, const Cursor *cursor, int variable,
                                  Set known) {
    const Input *input = cursor->input;
    const Grammar *grammar = input->grammar;
    int own_scope = grammar->variables[variable].scope;
    Surroundings surroundings = {0};
    for (size_t i = 0; i < formula->count; i++) {
        int original = formula->segments[i].original;
        if (formula->segments[i].source != SOURCE_COPY || !set_has(known, original)) {
            continue;
        }
        const Column *column = &input->columns[original];
        int scope = grammar->variables[original].scope;
        Group rows = {cursor->pass[scope], cursor->pass[scope] + 1};
        if (set_has(grammar->strings, original) && rows.start < input->extents[scope].passes) {
            surroundings.texts[i] =
                (Slice){column->texts[rows.start], (size_t)column->values[rows.start]};
        }
        if (scope != ROOT && grammar->scopes[scope].depth == grammar->scopes[own_scope].depth) {
            const size_t *starts =
                input->extents[scope].starts + cursor->pass[grammar->scopes[scope].parent];
            rows = (Group){starts[0], starts[1]};
        }
        surroundings.numbers[i] =
            (Numbers){.values = column->values + rows.start, .count = rows.end - rows.start};
    }
    return surroundings;
}

// Whether the formula names values, and not only places in the range.
static bool names_values(const Formula *formula) {
    bool names = false;
    for (size_t i = 0; i < formula->count; i++) {
        const Segment *segment = &formula->segments[i];
        names |= segment->source > SOURCE_INDEX || segment->placement == PLACEMENT_AROUND ||
                 segment->placement == PLACEMENT_ZERO;
    }
    return names;
}

void formula_fill_members(Random *random, const Formula *formula, const Surroundings *surroundings,
                          const int64_t *members, Numbers indices) {
    if (!names_values(formula)) {
        formula_fill_numbers(random, formula, surroundings, indices);
        return;
    }
    formula_fill_numbers(
        random, formula, surroundings,
        (Numbers){indices.values, indices.count, members[0], members[indices.high]});
    for (size_t i = 0; i < indices.count; i++) {
        indices.values[i] = (int64_t)numbers_rank(members, (size_t)indices.high, indices.values[i]);
    }
}

// Makes room for the values of a test as it is read, and holds them against their stated bounds.
#include "base/pages.h"
#include "grammar/validate/explain.h"
#include "grammar/validate/reader.h"

#include <string.h>

static void *enlarged(Arena *arena, const void *items, size_t kept, size_t count, size_t size) {
    void *larger = pages_alloc(arena, count, size);
    return kept ? memcpy(larger, items, kept * size) : larger;
}

void store_reserve(Reader *reader, int scope, size_t passes) {
    const Grammar *grammar = reader->grammar;
    size_t kept = reader->capacity[scope];
    if (passes <= kept && kept) {
        return;
    }
    size_t capacity = MAX(MAX(passes, 2 * kept), 1);
    reader->capacity[scope] = capacity;
    FOR_EACH(variable, grammar->scopes[scope].variables) {
        Column *column = &reader->input->columns[variable];
        column->values = enlarged(reader->arena, column->values, kept, capacity, sizeof(int64_t));
        if (set_has(grammar->strings, variable)) {
            column->texts = enlarged(reader->arena, column->texts, kept, capacity, sizeof(char *));
        }
    }
    for (int inner = scope + 1; inner < grammar->scope_count; inner++) {
        Extent *extent = &reader->input->extents[inner];
        if (grammar->scopes[inner].parent == scope) {
            extent->starts =
                enlarged(reader->arena, extent->starts, kept + 1, capacity + 1, sizeof(size_t));
        }
    }
}

bool store_too_large(Reader *reader) {
    error_at(reader->error, reader_place(reader, reader->at),
             "a test can hold at most %d numbers and characters", VALUE_LIMIT);
    return error_remedy(reader->error, "check the counts before this place");
}

// It reserves no more passes than there are bytes left, so a huge count in a short file costs no
// memory.
bool store_open_group(Reader *reader, int scope, Group *group) {
    const Scope *declared = &reader->grammar->scopes[scope];
    Extent *extent = &reader->input->extents[scope];
    size_t index = reader->cursor.pass[declared->parent];
    if (reader->opened[scope] <= index) {
        Wide count = cursor_count(&reader->cursor, scope);
        if (count < 0) {
            return error_at(reader->error, reader_place(reader, reader->at),
                            "the count `%s` is %lld, which is negative", declared->count_text,
                            (long long)wide_clamp(count));
        }
        size_t left = (size_t)(reader->end - reader->at);
        size_t passes = (size_t)MIN(count, (Wide)left + 2);
        reader->passes += passes;
        if (reader->passes > 2 * (size_t)VALUE_LIMIT || reader->input->size > VALUE_LIMIT) {
            return store_too_large(reader);
        }
        store_reserve(reader, scope, extent->passes + passes);
        extent->passes += passes;
        extent->starts[index + 1] = extent->passes;
        reader->opened[scope]++;
    }
    *group = input_group(reader->input, scope, index);
    return true;
}

bool store_add_pass(Reader *reader, int scope) {
    Extent *extent = &reader->input->extents[scope];
    if (++reader->passes > 2 * (size_t)VALUE_LIMIT || reader->input->size > VALUE_LIMIT) {
        return store_too_large(reader);
    }
    store_reserve(reader, scope, extent->passes + 1);
    reader->cursor.pass[scope] = extent->passes++;
    extent->starts[reader->opened[scope]] = extent->passes;
    return true;
}

void store_open_unknown(Reader *reader, int scope) {
    Extent *extent = &reader->input->extents[scope];
    store_reserve(reader, scope, extent->passes);
    extent->starts[++reader->opened[scope]] = extent->passes;
}

bool store_whole_group(Reader *reader, int scope, Group passes) {
    return cursor_count(&reader->cursor, scope) == (Wide)(passes.end - passes.start) ||
           error_at(reader->error, reader_place(reader, reader->at),
                    "the count `%s` is larger than the rest of the file",
                    reader->grammar->scopes[scope].count_text);
}

bool store_out_of_bounds(Reader *reader, int variable, const char *at) {
    FactList facts = reader->grammar->facts.list;
    int scope = reader->grammar->variables[variable].scope;
    for (size_t i = 0; i < facts.count; i++) {
        Range range;
        if (fact_bound(facts.items[i], &range) == variable &&
            !range_has(range, cursor_value(&reader->cursor, variable))) {
            Violation violation = {facts.items[i], scope, .pass = reader->cursor.pass[scope]};
            return violation_explain(&reader->cursor, &violation, reader_place(reader, at),
                                     reader->error);
        }
    }
    return true;
}

bool store_skip_absent(Reader *reader, const Step *line, const Branch *branch, size_t pass) {
    Set absent = line->variables;
    for (size_t i = 0; i < branch->count; i++) {
        absent &= ~SET_OF(branch->fields[i]);
    }
    FOR_EACH(variable, absent) {
        const Variable *declared = &reader->grammar->variables[variable];
        Column *column = &reader->input->columns[variable];
        Group group;
        if (declared->is_array) {
            const Scope *scopes = reader->grammar->scopes;
            int outermost = declared->scope;
            while (scopes[scopes[outermost].parent].is_array) {
                outermost = scopes[outermost].parent;
            }
            if (!store_open_group(reader, outermost, &group)) {
                return false;
            }
            continue;
        }
        column->values[pass] = 0;
        if (column->texts) {
            column->texts[pass] = "";
        }
    }
    return true;
}

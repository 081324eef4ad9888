#include "base/text.h"

#include "grammar/model/marker.h"
#include "grammar/validate/explain.h"
#include "grammar/validate/reader.h"

#include <string.h>

static bool read_value(Reader *reader, int variable, size_t pass) {
    const Variable *declared = &reader->grammar->variables[variable];
    const char *start = reader->at;
    reader->cursor.pass[declared->scope] = pass;
    if ((variable == reader->wanted_variable && pass == reader->wanted_pass) ||
        !scan_value(reader, variable)) {
        return false;
    }
    return range_has(declared->stated, reader->input->columns[variable].values[pass]) ||
           store_out_of_bounds(reader, variable, start);
}

static bool read_array(Reader *reader, const int *field, bool *first) {
    const Variable *variable = &reader->grammar->variables[*field];
    Group group = {0};
    if (!store_open_group(reader, variable->scope, &group)) {
        return false;
    }
    bool whole = variable->kind == VARIABLE_NUMBER && !variable->decimals;
    for (size_t pass = group.start; pass < group.end; pass++) {
        scan_gap(reader, *field, *first);
        *first = false;
        size_t reached =
            whole ? scan_rows(reader, field, 1, (Group){pass, group.end - 1}, ' ') : pass;
        if (reached > pass) {
            pass = reached;
            reader->at--;
            scan_gap(reader, *field, false);
        }
        if (!read_value(reader, *field, pass)) {
            return false;
        }
    }
    return true;
}

static bool read_line(Reader *reader, const Step *line, size_t pass) {
    if (!line->is_plain) {
        return read_pieces_of_line(reader, line, pass);
    }
    const Variable *variables = reader->grammar->variables;
    const Branch *branch = line->branches;
    bool first = true;
    for (size_t i = 0; i < branch->count; i++) {
        int field = branch->fields[i];
        if (variables[field].is_array) {
            if (!read_array(reader, &branch->fields[i], &first)) {
                return false;
            }
            continue;
        }
        scan_gap(reader, field, first);
        first = false;
        if (!read_value(reader, field, pass)) {
            return false;
        }
        if (field == line->tag) {
            branch += tag_branch(&variables[field], reader->input->columns[field].values[pass]);
        }
    }
    return (line->tag == NONE || store_skip_absent(reader, line, branch, pass)) &&
           scan_line_end(reader, branch, first);
}

static bool read_block(Reader *reader, const Step *block, Group passes);
static bool read_unknown_block(Reader *reader, const Step *block);

static bool read_steps(Reader *reader, const Step *block, size_t pass) {
    for (size_t i = 0; i < block->step_count; i++) {
        const Step *step = &block->steps[i];
        Group inner = {0};
        if (step->scope == NONE) {
            if (!read_line(reader, step, pass)) {
                return false;
            }
        } else if (reader_seeks(reader, step->measured)) {
            if (!read_unknown_block(reader, step)) {
                return false;
            }
        } else if (!store_open_group(reader, step->scope, &inner) ||
                   !read_block(reader, step, inner)) {
            return false;
        }
    }
    return true;
}

static bool read_block(Reader *reader, const Step *block, Group passes) {
    for (size_t pass = passes.start; pass < passes.end; pass++) {
        if (block->is_table) {
            const Branch *row = block->steps[0].branches;
            pass = scan_rows(reader, row->fields, row->count, (Group){pass, passes.end - 1}, '\n');
        }
        reader->cursor.pass[block->scope] = pass;
        if (!read_steps(reader, block, pass)) {
            return false;
        }
    }
    return block->scope == ROOT || store_whole_group(reader, block->scope, passes);
}

// Whether the block's marker or the end of the file is next. Empty lines before them are stray,
// unless they could be the marker or start a pass.
static bool at_block_end(const Reader *reader, const Step *block) {
    Marker marker = block->marker;
    bool empty_counts = block->starts_empty || (marker.text && !*marker.text);
    const char *at = reader->at;
    while (!empty_counts && at < reader->end && (char_is_space(*at) || *at == '\x1a')) {
        at++;
    }
    return at == reader->end || (marker.text && marker_find(marker, at, reader->end));
}

// Reads a block whose count is hidden.
static bool read_unknown_block(Reader *reader, const Step *block) {
    size_t count = 0;
    store_open_unknown(reader, block->scope);
    for (const char *before = NULL; reader->at != before && !at_block_end(reader, block); count++) {
        before = reader->at;
        if (!store_add_pass(reader, block->scope) ||
            !read_steps(reader, block, reader->cursor.pass[block->scope])) {
            return false;
        }
    }
    return read_recover(reader, block->scope, block->measured, count);
}

static bool read_layout(Reader *reader) {
    const Grammar *grammar = reader->grammar;
    Slice text = reader->source->text;
    reader->at = text.size ? text.data : "";
    reader->end = reader->at + text.size;
    reader->input = input_new(reader->arena, grammar);
    cursor_start(&reader->cursor, reader->input);
    for (int variable = 0; variable < grammar->variable_count; variable++) {
        reader->input->columns[variable] = (Column){.low = INT64_MAX, .high = INT64_MIN};
    }
    size_t *zero = ARENA_NEW(reader->arena, size_t, 1);
    for (int scope = 0; scope < grammar->scope_count; scope++) {
        reader->input->extents[scope].starts = scope ? zero : reader->input->extents[ROOT].starts;
        reader->capacity[scope] = reader->opened[scope] = 0;
    }
    store_reserve(reader, ROOT, 1);
    if (slice_starts_with(text, "\ufeff")) {
        scan_blemish(reader, reader->at, "the file starts with a byte order mark (BOM)");
        reader->at += strlen("\ufeff");
    }
    return read_block(reader, &grammar->body, (Group){0, 1}) && scan_file_end(reader) &&
           (reader->input->size <= VALUE_LIMIT || store_too_large(reader));
}

// Sets only the fields that read_layout does not. Zeroing the whole Reader would slow tiny tests.
static void reader_start(Reader *reader, Arena *arena, const Grammar *grammar, const Source *source,
                         Error *error) {
    reader->arena = arena;
    reader->grammar = grammar;
    reader->source = source;
    reader->passes = 0;
    reader->unknown = 0;
    reader->blemish = NULL;
    reader->error = error;
    reader->wanted_variable = NONE;
    reader->wanted_pass = 0;
}

// Places are not kept, so the file is read again up to the value that breaks the fact. A fact about
// a whole group points at the group's last value.
static Place locate(const Reader *done, const Violation *violation) {
    const Grammar *grammar = done->grammar;
    SCOPED_ARENA Arena scratch = {0};
    Error unused;
    Reader reader;
    reader_start(&reader, &scratch, grammar, done->source, &unused);
    int variable = violation_variable(grammar, violation);
    if (variable == NONE ||
        (!violation->fact->direct && violation->fact->variables >> variable > 1)) {
        variable = set_last(violation->fact->variables);
    }
    int scope = variable == NONE ? ROOT : grammar->variables[variable].scope;
    if (variable == NONE || !scope_encloses(grammar, violation->scope, scope)) {
        return (Place){done->source, 0};
    }
    reader.wanted_variable = variable;
    reader.wanted_pass =
        input_passes_within(done->input, scope, violation->scope, violation->pass).end - 1;
    read_layout(&reader);
    return reader_place(&reader, MIN(reader.at + violation->letter, reader.end));
}

// The source in UTF-8, if a byte order mark says that it is UTF-16.
static const Source *decoded(Arena *arena, const Source *source) {
    if (!text_is_utf16(source->text)) {
        return source;
    }
    SCOPED_BUFFER Buffer text = {0};
    buffer_add(&text, source->text);
    if (!text_from_utf16(&text)) {
        return source;
    }
    Source *copy = ARENA_NEW(arena, Source, 1);
    *copy = (Source){source->path, {arena_copy(arena, buffer_slice(&text)), text.size}};
    return copy;
}

const Input *input_read(Arena *arena, const Grammar *grammar, const Source *source, Error *blemish,
                        Error *error) {
    Reader reader;
    reader_start(&reader, arena, grammar, decoded(arena, source), error);
    reader.blemish = blemish;
    if (blemish) {
        blemish->fault = FAULT_NONE;
    }
    if (reader.source != source) {
        scan_blemish(&reader, reader.source->text.data, "the file is saved as UTF-16");
    }
    Violation violation;
    if (!read_layout(&reader)) {
        return NULL;
    }
    if (grammar->hidden) {
        input_finish(reader.input); // the extremes of the hidden counts are known only now
    }
    if (!check_facts(reader.input, grammar->unstated, &violation)) {
        cursor_seek(&reader.cursor, violation.scope, violation.pass);
        violation_explain(&reader.cursor, &violation, locate(&reader, &violation), error);
        return NULL;
    }
    return reader.input;
}

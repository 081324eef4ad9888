#include "grammar/model/print.h"

#include "base/number.h"
#include "base/pages.h"

typedef struct {
    const Input *input;
    Buffer *out;
} Printer;

// The most bytes that a column's numbers take, each with its separator.
static size_t widest(const Column *column) {
    char text[NUMBER_ROOM];
    return (size_t)MAX(number_print(text, column->low) - text,
                       number_print(text, column->high) - text) +
           1;
}

static bool is_whole(const Variable *variable) {
    return variable->kind == VARIABLE_NUMBER && !variable->decimals;
}

static void print_padding(Buffer *out, const Variable *variable, int64_t value) {
    int digits = 1;
    for (value /= number_power_of_ten(variable->decimals); value >= 10; value /= 10) {
        digits++;
    }
    buffer_repeat(out, "0", (size_t)MAX(variable->width - digits, 0));
}

// Prints a value and a space.
static void print_value(const Printer *printer, int index, size_t pass) {
    const Variable *variable = &printer->input->grammar->variables[index];
    const Column *column = &printer->input->columns[index];
    Buffer *out = printer->out;
    if (variable->kind == VARIABLE_STRING) {
        buffer_add(out, column_text(column, pass));
    } else if (variable->words) {
        buffer_add_text(out, variable->words[column->values[pass]]);
    } else {
        if (variable->width) {
            print_padding(out, variable, column->values[pass]);
        }
        char *start = buffer_reserve(out, NUMBER_ROOM);
        char *end = variable->decimals
                        ? number_print_scaled(start, column->values[pass], variable->decimals,
                                              !variable->all_decimals)
                        : number_print(start, column->values[pass]);
        out->size += (size_t)(end - start);
    }
    buffer_add_char(out, ' ');
}

// Rows of whole numbers, each row ended by `ending`.
static void print_rows(const Printer *printer, const int *fields, size_t count, Group rows,
                       char ending) {
    const int64_t *columns[VARIABLE_LIMIT];
    size_t width = 0;
    for (size_t i = 0; i < count; i++) {
        columns[i] = printer->input->columns[fields[i]].values;
        width +=
            rows.end - rows.start > 64 ? widest(&printer->input->columns[fields[i]]) : NUMBER_ROOM;
    }
    char *start = buffer_reserve(printer->out, (rows.end - rows.start) * width + NUMBER_ROOM);
    char *at = start;
    const int64_t *single = printer->input->columns[fields[0]].values; // the usual case
    for (size_t pass = rows.start; count == 1 && pass < rows.end; pass++) {
        at = number_print(at, single[pass]);
        *at++ = ending;
    }
    for (size_t pass = rows.start; count > 1 && pass < rows.end; pass++) {
        for (size_t i = 0; i < count; i++) {
            at = number_print(at, columns[i][pass]);
            *at++ = (char)(i + 1 < count ? ' ' : ending);
        }
    }
    printer->out->size += (size_t)(at - start);
}

// `spaced` says whether a space comes before the next thing that is printed.
static void print_pieces(const Printer *printer, Pieces pieces, size_t pass, bool *spaced);

static void print_list(const Printer *printer, const Piece *list, size_t pass, bool *spaced) {
    Group group = input_group(printer->input, list->scope, pass);
    for (size_t at = group.start; at < group.end; at++) {
        if (list->text && at > group.start) {
            buffer_add_text(printer->out, list->text);
            *spaced = false;
        }
        print_pieces(printer, list->tuple, at, spaced);
    }
}

static void print_pieces(const Printer *printer, Pieces pieces, size_t pass, bool *spaced) {
    for (const Piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        *spaced &= !piece->glued;
        if (piece->kind == PIECE_LIST) {
            print_list(printer, piece, pass, spaced);
        }
        const Column *column =
            piece->kind == PIECE_VALUE ? &printer->input->columns[piece->variable] : NULL;
        if (column ? column->texts && column->values[pass] == 0 : piece->kind != PIECE_TEXT) {
            continue;
        }
        if (*spaced) {
            buffer_add_char(printer->out, ' ');
        }
        *spaced = true;
        if (piece->text) {
            buffer_add_text(printer->out, piece->text);
        } else {
            print_value(printer, piece->variable, pass);
            printer->out->size--;
        }
    }
}

void input_print_branch(const Input *input, const Branch *branch, size_t pass, Buffer *out) {
    bool spaced = false;
    print_pieces(&(Printer){input, out}, branch->pieces, pass, &spaced);
    buffer_add_char(out, '\n');
}

static void print_line(const Printer *printer, const Step *line, size_t pass) {
    const Input *input = printer->input;
    const Variable *variables = input->grammar->variables;
    const Branch *branch = line->branches;
    if (line->tag != NONE) {
        branch += tag_branch(&variables[line->tag], input->columns[line->tag].values[pass]);
    }
    if (!line->is_plain) {
        if (!line->is_silent) {
            input_print_branch(input, branch, pass, printer->out);
        }
        return;
    }
    size_t start = printer->out->size;
    for (size_t i = 0; i < branch->count; i++) {
        const Variable *variable = &variables[branch->fields[i]];
        Group group = variable->is_array ? input_group(input, variable->scope, pass)
                                         : (Group){pass, pass + 1};
        if (variable->is_array && is_whole(variable)) {
            print_rows(printer, &branch->fields[i], 1, group, ' ');
            continue;
        }
        for (size_t at = group.start; at < group.end; at++) {
            print_value(printer, branch->fields[i], at);
        }
    }
    // The last separator goes, and with it the one before an empty string.
    int last = branch->fields[branch->count - 1];
    bool empty = input->columns[last].texts && !variables[last].is_array &&
                 input->columns[last].values[pass] == 0;
    printer->out->size -= MIN(printer->out->size - start, empty ? 2U : 1U);
    buffer_add_char(printer->out, '\n');
}

static void print_block(const Printer *printer, const Step *block, Group passes) {
    if (block->is_table) {
        const Branch *row = block->steps[0].branches;
        print_rows(printer, row->fields, row->count, passes, '\n');
        return;
    }
    for (size_t pass = passes.start; pass < passes.end; pass++) {
        for (size_t i = 0; i < block->step_count; i++) {
            const Step *step = &block->steps[i];
            if (step->scope == NONE) {
                print_line(printer, step, pass);
            } else {
                print_block(printer, step, input_group(printer->input, step->scope, pass));
            }
        }
    }
}

void input_print(const Input *input, Buffer *out) {
    // One allocation for a large test, since growing it would copy it.
    size_t room = 0;
    for (int i = 0; input->size > 4096 && i < input->grammar->variable_count; i++) {
        size_t passes = input->extents[input->grammar->variables[i].scope].passes;
        room += input->columns[i].texts ? passes : passes * widest(&input->columns[i]);
    }
    room += (input->grammar->strings ? input->size : 0) + 4 * (size_t)NUMBER_ROOM;
    pages_reserve(out, room);
    print_block(&(Printer){input, out}, &input->grammar->body, (Group){0, 1});
}

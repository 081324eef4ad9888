#include "grammar/validate/explain.h"
#include "base/number.h"
#include "base/text.h"

enum { SHOWN_LETTERS = 40 };

static Set variables_in(const Grammar *grammar, Set variables, int scope) {
    return variables & grammar->scopes[scope].variables;
}

int violation_variable(const Grammar *grammar, const Violation *violation) {
    const Fact *fact = violation->fact;
    Set here = variables_in(grammar, fact->direct & ~violation->absent, violation->scope);
    if (fact->subject_count) {
        return violation->in_string ? fact->subjects[0] : set_first(here);
    }
    return set_last(here ? here : variables_in(grammar, fact->variables, violation->scope));
}

void explain_number(Buffer *out, Wide value, int decimals) {
    if (!wide_is_narrow(value) || decimals > 18) {
        buffer_add_text(out, "beyond 64 bits");
        return;
    }
    char *start = buffer_reserve(out, NUMBER_ROOM);
    out->size += (size_t)(number_print_scaled(start, (int64_t)value, decimals, true) - start);
}

static void add_value(Buffer *out, const Cursor *cursor, int index) {
    const Variable *variable = &cursor->input->grammar->variables[index];
    if (variable->kind == VARIABLE_STRING) {
        SCOPED_ARENA Arena scratch = {0};
        Slice text = column_text(&cursor->input->columns[index], cursor->pass[variable->scope]);
        buffer_format(out, "\"%s\"", text_printable(&scratch, text, SHOWN_LETTERS));
    } else if (variable->words) {
        buffer_format(out, "\"%s\"", variable->words[cursor_value(cursor, index)]);
    } else {
        explain_number(out, cursor_value(cursor, index), variable->decimals);
    }
}

void explain_variable(Buffer *out, const Cursor *cursor, int index) {
    const Variable *variable = &cursor->input->grammar->variables[index];
    buffer_add_text(out, out->size ? " and " : "");
    if (variable->kind == VARIABLE_STRING) {
        buffer_format(out, "`len(%s)` is ", variable->name);
        explain_number(out, cursor_value(cursor, index), 0);
    } else {
        buffer_format(out, "`%s` is ", variable->name);
        add_value(out, cursor, index);
    }
}

void explain_subjects(Buffer *out, Cursor *cursor, const Violation *violation) {
    const Grammar *grammar = cursor->input->grammar;
    Set subjects = variables_in(grammar, violation->fact->direct, violation->scope);
    FOR_EACH(variable, subjects) {
        buffer_format(out, "%s%s", out->size ? " " : "`", grammar->variables[variable].name);
    }
    buffer_add_text(out, "` is");
    FOR_EACH(variable, subjects) {
        buffer_add_char(out, ' ');
        add_value(out, cursor, variable);
    }
}

bool violation_explain(Cursor *cursor, const Violation *violation, Place place, Error *error) {
    const Fact *fact = violation->fact;
    SCOPED_BUFFER Buffer values = {0};
    fact->kind->explain(&values, cursor, violation);
    return error_at(error, place, "%s, which %s%sbreaks `%s`",
                    values.size ? buffer_string(&values) : "the input has a value",
                    violation->reason ? violation->reason : "", violation->reason ? " and so " : "",
                    fact->text);
}

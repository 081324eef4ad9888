#include "base/number.h"
#include "base/text.h"
#include "grammar/model/expr.h"
#include "grammar/validate/check.h"

enum { SHOWN_LETTERS = 40, SHOWN_VALUES = 4 };

static Set variables_in(const Grammar *grammar, Set variables, int scope) {
    return variables & grammar->scopes[scope].variables;
}

int breach_variable(const Grammar *grammar, const Breach *breach) {
    const Fact *fact = breach->fact;
    Set here = variables_in(grammar, fact->direct, breach->scope);
    if (fact->subject_count) {
        return fact->kind == FACT_LETTERS ? fact->subjects[0] : set_first(here);
    }
    return set_last(here ? here : variables_in(grammar, fact->variables, breach->scope));
}

static void add_number(Buffer *out, Wide value, int decimals) {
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
        add_number(out, cursor_value(cursor, index), variable->decimals);
    }
}

static void add_variable(Buffer *out, const Cursor *cursor, int index) {
    const Variable *variable = &cursor->input->grammar->variables[index];
    buffer_add_text(out, out->size ? " and " : "");
    if (variable->kind == VARIABLE_STRING) {
        buffer_format(out, "`len(%s)` is ", variable->name);
        add_number(out, cursor_value(cursor, index), 0);
    } else {
        buffer_format(out, "`%s` is ", variable->name);
        add_value(out, cursor, index);
    }
}

// The sides that are more than variables, and then the variables, the one to blame first.
static void add_comparison(Buffer *out, Cursor *cursor, const Fact *fact) {
    const Expr *sides[] = {fact->left, fact->right};
    int blamed = breach_variable(cursor->input->grammar, &(Breach){fact, .scope = fact->scope});
    Set rest = fact->direct;
    if (blamed != NONE && set_has(rest, blamed)) {
        add_variable(out, cursor, blamed);
        rest &= ~SET_OF(blamed);
    }
    int shown = 1;
    FOR_EACH(variable, rest) {
        if (shown++ < SHOWN_VALUES) {
            add_variable(out, cursor, variable);
        }
    }
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const Expr *side = sides[i];
        if (fact->names[i] && side->kind > EXPR_VARIABLE && !(side->decimals && side->direct)) {
            const char *which = side->kind == EXPR_MIN || side->kind == EXPR_MAX ? "reaches" : "is";
            buffer_format(out, "%s`%s` %s ", out->size ? " and " : "", fact->names[i], which);
            add_number(out, cursor_evaluate(cursor, side), side->decimals);
        }
    }
}

static void add_subjects(Buffer *out, const Cursor *cursor, const Breach *breach) {
    const Grammar *grammar = cursor->input->grammar;
    Set subjects = variables_in(grammar, breach->fact->direct, breach->scope);
    FOR_EACH(variable, subjects) {
        buffer_format(out, "%s%s", out->size ? " " : "`", grammar->variables[variable].name);
    }
    buffer_add_text(out, "` is");
    FOR_EACH(variable, subjects) {
        buffer_add_char(out, ' ');
        add_value(out, cursor, variable);
    }
}

static void add_letter(Buffer *out, const Cursor *cursor, const Breach *breach) {
    int variable = breach->fact->subjects[0];
    char letter = cursor->input->columns[variable].texts[breach->pass][breach->letter];
    buffer_format(out, "`%s` has ", cursor->input->grammar->variables[variable].name);
    if (letter >= ' ' && letter <= '~') {
        buffer_format(out, "the character `%c`", letter);
    } else {
        buffer_format(out, "the byte 0x%02X", (unsigned char)letter);
    }
}

bool breach_explain(Cursor *cursor, const Breach *breach, Place place, Error *error) {
    const Fact *fact = breach->fact;
    SCOPED_BUFFER Buffer values = {0};
    if (fact->kind == FACT_LETTERS) {
        add_letter(&values, cursor, breach);
    } else if (fact->subject_count) {
        add_subjects(&values, cursor, breach);
    } else {
        add_comparison(&values, cursor, fact);
    }
    return error_at(error, place, "%s, which %s%sbreaks `%s`",
                    values.size ? buffer_string(&values) : "the input has a value",
                    breach->reason ? breach->reason : "", breach->reason ? " and so " : "",
                    fact->text);
}

// `count(border(g), ".") = 1`, `1 <= count(border(g), ".") <= k`: how many of the squares on the
// edge of a grid have these characters.
#include "grammar/facts/strings/shared.h"
#include "grammar/generate/text_draft.h"
#include "grammar/parse/parse_bounded.h"
#include "grammar/validate/explain.h"

// The fact's details are its set of characters. Its `left` is the least count and its `right` the
// greatest, and either may be null.
static const Letters *letters_of(const Fact *fact) {
    return (const Letters *)fact->details.data;
}

// How far it is from one square of the edge to the next in this row.
static size_t stride(const Column *column, Group rows, size_t pass) {
    return pass == rows.start || pass + 1 == rows.end ? 1
                                                      : (size_t)MAX(column->values[pass] - 1, 1);
}

static Wide count_on_edge(const Column *column, Group rows, const Letters *letters) {
    Wide count = 0;
    for (size_t pass = rows.start; pass < rows.end; pass++) {
        Slice text = column_text(column, pass);
        for (size_t at = 0; at < text.size; at += stride(column, rows, pass)) {
            count += letters->has[(uint8_t)text.data[at]];
        }
    }
    return count;
}

static Range allowed_counts(Cursor *cursor, const Fact *fact) {
    return (Range){fact->left ? cursor_evaluate(cursor, fact->left) : 0,
                   fact->right ? cursor_evaluate(cursor, fact->right) : WIDE_LIMIT};
}

static bool check_grid(Arena *scratch, Cursor *cursor, const Fact *fact, Group rows,
                       Violation *violation) {
    (void)scratch;
    Wide count = count_on_edge(&cursor->input->columns[fact->subjects[0]], rows, letters_of(fact));
    return rows.start == rows.end || range_has(allowed_counts(cursor, fact), count) ||
           violation_at(violation, rows.start, NULL);
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_group(cursor, fact, violation, check_grid);
}

static void explain(Buffer *out, Cursor *cursor, const Violation *violation) {
    const Fact *fact = violation->fact;
    const Input *input = cursor->input;
    Group rows =
        input_group(input, fact->scope, cursor->pass[input->grammar->scopes[fact->scope].parent]);
    buffer_format(out, "the count on the border of `%s` is ",
                  input->grammar->variables[fact->subjects[0]].name);
    explain_number(out, count_on_edge(&input->columns[fact->subjects[0]], rows, letters_of(fact)),
                   0);
}

// Changes up to `wanted` random squares of the edge from one set to another, and says how many.
static Wide trade(TextDraft *draft, const size_t *edge, size_t size, const Letters *from,
                  const Letters *to, Wide wanted) {
    size_t candidates = 0;
    for (size_t i = 0; i < size; i++) {
        candidates += from->has[(uint8_t)draft->text[edge[i]]] && !draft->locked[edge[i]];
    }
    Wide left = wanted;
    for (size_t i = 0; i < size && left > 0 && draft_pick(draft, to); i++) {
        if (from->has[(uint8_t)draft->text[edge[i]]] && !draft->locked[edge[i]] &&
            (Wide)random_below(draft->random, candidates--) < left) {
            draft->text[edge[i]] = draft_pick(draft, to);
            left--;
        }
    }
    return wanted - left;
}

// Meets all the facts of this kind about the grid together. Each trades with characters that none
// counts where it can, and with those of later ones where it must.
static void plant(TextDraft *draft, const Fact *fact) {
    SCOPED_ARENA Arena scratch = {0};
    Generator *generator = draft->generator;
    FactList all = generator->rules->constraints[fact->subjects[0]].facts;
    FactList facts = {0};
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i]->kind == fact->kind &&
            !(all.items[i]->variables & ~generator->solver.known & ~SET_OF(fact->subjects[0]))) {
            fact_list_add(&scratch, &facts, all.items[i]);
        }
    }
    size_t *edge = NULL;
    size_t size = 0;
    for (size_t pass = draft->rows.start; pass < draft->rows.end; pass++) {
        for (size_t at = 0; at < (size_t)draft->column->values[pass];
             at += stride(draft->column, draft->rows, pass)) {
            *ARENA_PUSH(&scratch, edge, size) = draft_offset(draft, pass, at);
        }
    }
    for (size_t index = 0; index < facts.count; index++) {
        const Letters *own = letters_of(facts.items[index]);
        Wide count = count_on_edge(draft->column, draft->rows, own);
        Wide surplus =
            count - range_nearest(allowed_counts(&generator->cursor, facts.items[index]), count);
        Wide wanted = wide_abs(surplus);
        for (size_t spared = facts.count; wanted && spared > index; spared--) {
            Letters others;
            for (size_t letter = 0; letter < COUNT_OF(others.has); letter++) {
                others.has[letter] = true;
                for (size_t i = 0; i < spared; i++) {
                    others.has[letter] &= !letters_of(facts.items[i])->has[letter];
                }
            }
            wanted -= trade(draft, edge, size, surplus > 0 ? own : &others,
                            surplus > 0 ? &others : own, wanted);
        }
    }
    for (size_t i = 0; i < size; i++) {
        draft->locked[edge[i]] = true;
    }
}

static const PlantOps planting = {plant, PLANT_EDGES};

static const FactKind kind = FACT_KIND("border", check, explain, .planting = &planting);

static const char remedy[] = "write it like count(border(g), \".\") = 1, or with <=, <, >= or >";

static size_t starts_call(const Token *token) {
    bool starts = token_is(token, "count") && token_is(token + 1, "(") &&
                  token_is(token + 2, "border") && token_is(token + 3, "(");
    return starts ? 4 : 0;
}

static bool parse_call(Parser *parser, Fact *fact) {
    Letters *letters = ARENA_NEW(parser->maker.arena, Letters, 1);
    fact->details = (Slice){(const char *)letters, sizeof *letters};
    parser->token += 4;
    return parse_grid_count(parser, remedy, fact, letters);
}

static const BoundedCall call = {"count", remedy, starts_call, parse_call,
                                 .takes_aggregates = true};

static bool parse(Parser *parser) {
    Fact fact = {.kind = &kind};
    if (!parse_bounded(parser, &call, &fact)) {
        return false;
    }
    parser_add(parser, fact);
    return true;
}

static size_t recognise(const Parser *parser) {
    return recognise_bounded(parser, &call);
}

const FactSyntax border_syntax = {.recognise = recognise, .parse = parse};

// `distinct({a, b})`: no pair of strings or of numbers occurs twice, in either order.
#include "generators/random.h"
#include "grammar/parse/parse_subjects.h"
#include "grammar/validate/explain.h"

// A hash set of the rows that the other facts have accepted. A row joins it when a later one is
// offered, since until then it may be drawn again.
typedef struct {
    const Fact *fact;
    uint32_t *slots; // a pass + 1, or 0 for an empty slot
    size_t mask;
    size_t pending; // the last row that was offered, + 1
    size_t vacant;  // its slot
} Pairs;

static void *start(Arena *arena, const Input *input, const Fact *fact, Set filling, Set known) {
    if (fact->direct & ~(filling | known)) {
        return NULL;
    }
    size_t size = 4;
    while (size < 2 * input->extents[fact->scope].passes) {
        size *= 2;
    }
    Pairs *pairs = ARENA_NEW(arena, Pairs, 1);
    *pairs = (Pairs){fact, ARENA_NEW(arena, uint32_t, size), .mask = size - 1};
    return pairs;
}

static uint64_t hash_of(const Column *column, size_t pass) {
    return random_mix(column->texts ? digest_of(column_text(column, pass)).low
                                    : (uint64_t)column->values[pass]);
}

static bool are_equal(const Column *a, size_t a_pass, const Column *b, size_t b_pass) {
    return a->values[a_pass] == b->values[b_pass] &&
           slice_equal(column_text(a, a_pass), column_text(b, b_pass));
}

static bool allows(void *state, const Cursor *cursor) {
    Pairs *pairs = state;
    const Fact *fact = pairs->fact;
    const Input *input = cursor->input;
    const Column *a = &input->columns[fact->subjects[0]];
    const Column *b = &input->columns[fact->subjects[1]];
    size_t pass = cursor->pass[fact->scope];
    if (pairs->pending && pairs->pending != pass + 1) {
        pairs->slots[pairs->vacant] = (uint32_t)pairs->pending;
    }
    pairs->pending = 0;
    if (!cursor_passes(cursor, fact->guard)) {
        return true;
    }
    size_t first =
        input_group(input, fact->scope, cursor->pass[input->grammar->scopes[fact->scope].parent])
            .start;
    size_t at = random_mix(hash_of(a, pass) + hash_of(b, pass) + first) & pairs->mask;
    for (; pairs->slots[at]; at = (at + 1) & pairs->mask) {
        size_t other = pairs->slots[at] - 1;
        if (other >= first && ((are_equal(a, pass, a, other) && are_equal(b, pass, b, other)) ||
                               (are_equal(a, pass, b, other) && are_equal(b, pass, a, other)))) {
            return false;
        }
    }
    pairs->pending = pass + 1;
    pairs->vacant = at;
    return true;
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    SCOPED_ARENA Arena scratch = {0};
    void *pairs = start(&scratch, cursor->input, fact, fact->direct, 0);
    for (size_t pass = 0; pairs && pass < cursor->input->extents[fact->scope].passes; pass++) {
        cursor_seek(cursor, fact->scope, pass);
        if (!allows(pairs, cursor)) {
            return violation_at(violation, pass, "came before in some order");
        }
    }
    return true;
}

static const RowFilterOps filter_ops = {start, allows};

static const FactKind kind =
    FACT_KIND("unordered pair", check, explain_subjects, .filter = &filter_ops);

static bool parse(Parser *parser) {
    const char *remedy = "write it like distinct({a, b}), with two strings or two numbers";
    parser->token += 3;
    const Token *first = parser->token;
    Fact fact = {.kind = &kind};
    if (!parse_subject(parser, &fact) || !parser_expect(parser, ",", remedy) ||
        !parse_subject(parser, &fact) || !parser_expect(parser, "}", remedy) ||
        !parse_closing(parser) || !parser_require_repeats(parser, first, &fact)) {
        return false;
    }
    const Variable *a = parser_subject(parser, &fact, 0);
    const Variable *b = parser_subject(parser, &fact, 1);
    if (a->kind != b->kind || a->decimals != b->decimals) {
        return parser_fail(parser, first, remedy, "`%s` and `%s` have different kinds of value",
                           a->name, b->name);
    }
    parser_add(parser, fact);
    return true;
}

static size_t recognise(const Parser *parser) {
    const Token *token = parser->token;
    return token_is(token, "distinct") && token_is(token + 1, "(") && token_is(token + 2, "{") ? 3
                                                                                               : 0;
}

const FactSyntax unordered_pair_syntax = {.recognise = recognise, .parse = parse};

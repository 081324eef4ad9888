// `brackets(s)`: the brackets in a string are balanced. Its other characters are free.
#include "grammar/facts/strings/shared.h"
#include "grammar/generate/text_draft.h"
#include "grammar/shrink/shrinker.h"

#include <string.h>

static const char pairs[] = "()<>[]{}";

// Where a character is in `pairs`, which is even if it opens. NONE if it is not a bracket.
static int bracket_index(char letter) {
    const char *found = letter ? strchr(pairs, letter) : NULL;
    return found ? (int)(found - pairs) : NONE;
}

// Whether the text is balanced. Fills `partners`, unless it is null, for each opening bracket.
static bool match(Slice text, size_t *partners, Violation *violation) {
    SCOPED_BUFFER Buffer open = {0}; // offsets
    size_t last = 0;
    for (size_t at = 0; at < text.size; at++) {
        int index = bracket_index(text.data[at]);
        if (index == NONE) {
            continue;
        }
        if (index % 2 == 0) {
            buffer_add(&open, (Slice){(const char *)&at, sizeof at});
            continue;
        }
        violation->letter = at;
        if (open.size == 0) {
            return violation_at(violation, 0, "closes nothing");
        }
        open.size -= sizeof last;
        memcpy(&last, open.data + open.size, sizeof last);
        if (text.data[last] != pairs[index - 1]) {
            return violation_at(violation, 0, "closes a bracket of another kind");
        }
        if (partners) {
            partners[last] = at;
        }
    }
    if (open.size) {
        memcpy(&violation->letter, open.data + open.size - sizeof last, sizeof last);
        return violation_at(violation, 0, "is never closed");
    }
    return true;
}

static bool string_fits(Cursor *cursor, const Fact *fact, Violation *violation) {
    return match(cursor_text(cursor, fact->subjects[0]), NULL, violation);
}

static bool check(Cursor *cursor, const Fact *fact, Violation *violation) {
    return check_each_string(cursor, fact, violation, string_fits);
}

// Each balanced sequence is equally likely. By the cycle lemma, a shuffle of the steps with one
// more closing step has one rotation that first goes below zero at its end.
static void draw_uniform(Random *random, bool *opens, size_t count) {
    SCOPED_ARENA Arena scratch = {0};
    bool *steps = arena_alloc_raw(&scratch, count + 1, sizeof *steps);
    size_t left = count / 2;
    size_t start = 0;
    int64_t depth = 0;
    int64_t lowest = 0;
    for (size_t at = 0; at <= count; at++) {
        steps[at] = random_below(random, count + 1 - at) < left;
        left -= steps[at];
        depth += steps[at] ? 1 : -1;
        start = depth < lowest ? at + 1 : start;
        lowest = MIN(lowest, depth);
    }
    for (size_t at = 0; at < count; at++) {
        opens[at] = steps[(start + at) % (count + 1)];
    }
}

// Opens with a chance of `eighths` in 8, where it has the choice.
static void draw_leaning(Random *random, bool *opens, size_t count, size_t eighths) {
    for (size_t at = 0, depth = 0; at < count; at++) {
        opens[at] = depth == 0 || (depth < count - at && random_below(random, 8) < eighths);
        depth = opens[at] ? depth + 1 : depth - 1;
    }
}

// Which of an even number of brackets open.
static void draw_nesting(Random *random, Shape shape, bool *opens, size_t count) {
    if (shape == SHAPE_MIN || shape == SHAPE_SORTED || shape == SHAPE_LOW) {
        draw_leaning(random, opens, count, shape == SHAPE_LOW ? 7 : 8);
    } else if (shape == SHAPE_MAX || shape == SHAPE_REVERSED || shape == SHAPE_HIGH) {
        draw_leaning(random, opens, count, shape == SHAPE_HIGH ? 2 : 0);
    } else if (shape == SHAPE_EXTREMES) { // a deep nest around a flat row
        size_t depth = count / 4;
        memset(opens, true, depth);
        draw_leaning(random, opens + depth, count - 2 * depth, 0);
        memset(opens + count - depth, false, depth);
    } else if (shape == SHAPE_PERIODIC) {
        size_t period = 2 * (size_t)random_between(random, 2, 7);
        size_t whole = count - count % period;
        draw_uniform(random, opens, MIN(period, whole));
        for (size_t at = period; at < whole; at++) {
            opens[at] = opens[at - period];
        }
        draw_uniform(random, opens + whole, count - whole);
    } else if (shape == SHAPE_PALINDROME) { // the same in a mirror
        for (size_t at = 0, depth = 0; at < count / 2; at++) {
            opens[at] = depth == 0 || random_below(random, 2);
            opens[count - 1 - at] = !opens[at];
            depth = opens[at] ? depth + 1 : depth - 1;
        }
    } else {
        draw_uniform(random, opens, count);
    }
}

// Keeps the other characters where they are, and the kind of each bracket that comes to open.
static void balance(Random *random, Shape shape, Slice alphabet, char *text, size_t size) {
    SCOPED_ARENA Arena scratch = {0};
    char kinds[sizeof pairs];
    size_t kind_count = 0;
    char other = 0;
    for (size_t i = 0; i < alphabet.size; i++) {
        int index = bracket_index(alphabet.data[i]);
        other = index == NONE ? alphabet.data[i] : other;
        if (index % 2 == 0 && memchr(alphabet.data, pairs[index + 1], alphabet.size)) {
            kinds[kind_count++] = alphabet.data[i];
        }
    }
    size_t count = 0;
    for (size_t at = 0; at < size; at++) {
        text[at] = kind_count || bracket_index(text[at]) == NONE || !other ? text[at] : other;
        count += bracket_index(text[at]) != NONE;
    }
    if (kind_count == 0 || (count % 2 && !other)) {
        return;
    }
    size_t spare = count % 2 ? random_below(random, count) : SIZE_MAX;
    bool *opens = ARENA_NEW(&scratch, bool, count + 1);
    char *closers = ARENA_NEW(&scratch, char, count + 1);
    draw_nesting(random, shape, opens, count - count % 2);
    for (size_t at = 0, seen = 0, depth = 0; at < size; at++) {
        int index = bracket_index(text[at]);
        if (index == NONE) {
            continue;
        }
        if (seen++ == spare) {
            text[at] = other;
        } else if (*opens++) {
            text[at] = pairs[index - index % 2];
            text[at] = memchr(kinds, text[at], kind_count) ? text[at] : kinds[0];
            closers[depth++] = pairs[bracket_index(text[at]) + 1];
        } else {
            text[at] = closers[--depth];
        }
    }
}

static void mend_text(Cursor *cursor, const Fact *fact, Random *random, Shape shape, Slice alphabet,
                      char *text) {
    balance(random, shape, alphabet, text, cursor_text(cursor, fact->subjects[0]).size);
}

// Balances again what meeting a `count` has upset.
static void plant(TextDraft *draft, const Fact *fact) {
    for (size_t pass = draft->rows.start; pass < draft->rows.end; pass++) {
        Slice text = column_text(draft->column, pass);
        draft->generator->cursor.pass[fact->scope] = pass;
        if (cursor_passes(&draft->generator->cursor, fact->guard) &&
            !match(text, NULL, &(Violation){0})) {
            balance(draft->random, draft->shape, draft->alphabet, (char *)text.data, text.size);
        }
    }
}

// Turns the pairs that open within a part of a string into the alphabet's first kind.
static void lower_kinds(Shrinker *shrinker, int variable, size_t pass, Group part) {
    Slice alphabet = shrinker->rules->constraints[variable].alphabet;
    size_t first = 0;
    while (first + 1 < alphabet.size && bracket_index(alphabet.data[first]) % 2 != 0) {
        first++;
    }
    int index = bracket_index(alphabet.data[first]);
    InputEdit edit = shrink_new_edit(shrinker);
    char *text = edit_text(&edit, variable, pass);
    size_t size = (size_t)edit.input.columns[variable].values[pass];
    size_t *partners = ARENA_NEW(edit.arena, size_t, size + 1);
    bool changed = false;
    match((Slice){text, size}, partners, &(Violation){0});
    for (size_t at = part.start; index % 2 == 0 && at < MIN(part.end, size); at++) {
        if (partners[at] && text[at] != pairs[index]) {
            text[at] = pairs[index];
            text[partners[at]] = pairs[index + 1];
            changed = true;
        }
    }
    if (changed) {
        shrink_offer(shrinker, &edit);
    }
}

// The usual steps drop runs of characters, and so the innermost pairs.
static void shrink(Shrinker *shrinker, const Fact *fact) {
    size_t passes = shrinker->best->extents[fact->scope].passes;
    for (size_t pass = 0; pass < passes && shrink_allows(shrinker, passes, 1); pass++) {
        size_t size = (size_t)shrinker->best->columns[fact->subjects[0]].values[pass];
        for (size_t part = size; part > 0 && shrink_allows(shrinker, size, part); part /= 2) {
            for (size_t start = 0; start < size && shrink_goes_on(shrinker); start += part) {
                lower_kinds(shrinker, fact->subjects[0], pass, (Group){start, start + part});
            }
        }
    }
}

static const PlantOps planting = {plant, PLANT_SQUARES};

static const FactKind kind = FACT_KIND("brackets", check, explain_letter, .mend_text = mend_text,
                                       .planting = &planting, .shrink = shrink);

// A string of nothing but brackets has an even length.
static void imply_even_length(Parser *parser, const Variable *string) {
    Slice alphabet = parser_alphabet(parser, string->expr->variable);
    for (size_t i = 0; i < alphabet.size; i++) {
        if (bracket_index(alphabet.data[i]) == NONE) {
            return;
        }
    }
    Maker maker = parser->maker;
    parser_imply(parser, expr_binary(maker, EXPR_REMAINDER, string->expr, expr_number(maker, 2)),
                 EQUAL, expr_number(maker, 0));
}

static bool parse(Parser *parser) {
    const char *remedy = "write it like brackets(s), for a string s";
    parser->token += 2;
    do {
        const Variable *string = parse_string(parser, remedy);
        if (!string) {
            return false;
        }
        parser_add(parser,
                   (Fact){.kind = &kind, .subjects = &string->expr->variable, .subject_count = 1});
        if (parser->maker.grammar->facts.rules) { // a subtask's facts get no tacit ones
            imply_even_length(parser, string);
        }
    } while (parser_accept(parser, ","));
    return parser_expect(parser, ")", remedy);
}

static void note_types(Arena *arena, const Token *token, Types *types) {
    if (token_is(token, "brackets") && token_is(token + 1, "(")) {
        parser_note_type(arena, types, token + 2, (Type){.is_string = true});
    }
}

// Without an alphabet of its own, the string has round brackets.
static void add_tacit(Parser *parser, const Variable *variable) {
    for (size_t i = 0; i < parser->facts.count; i++) {
        const Fact *fact = parser->facts.items[i];
        if (fact->kind == &kind && fact->subjects[0] == variable->expr->variable) {
            parser->origin = *fact;
            if (!parser_alphabet(parser, fact->subjects[0]).data) {
                parser_add_alphabet(parser, variable, slice_of("()"));
            }
            imply_even_length(parser, variable);
            return;
        }
    }
}

static const char *const keywords[] = {"brackets", NULL};

const FactSyntax brackets_syntax = {
    .keywords = keywords, .parse = parse, .note_types = note_types, .add_tacit = add_tacit};

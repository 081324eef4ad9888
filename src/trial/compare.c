// compare_core.h decides whether an output matches; this file puts a difference into words.
#include "trial/compare.h"

#include "base/text.h"
#include "base/translate.h"
#include "trial/compare_core.h"

enum { SHOWN_BYTES = 48 };

static MatchText as_text(Slice slice) {
    return (MatchText){slice.data ? slice.data : "", slice.size};
}

static Slice as_slice(MatchText text) {
    return (Slice){text.data, text.size};
}

static MatchMode mode_of(Comparison comparison) {
    switch (comparison) {
    case COMPARE_TOKENS:
        return MATCH_TOKENS;
    case COMPARE_LINES:
        return MATCH_LINES;
    case COMPARE_FILLED_LINES:
        return MATCH_FILLED_LINES;
    case COMPARE_EXACT:
        break;
    }
    return MATCH_EXACT;
}

static bool same_in_any_case(MatchText a, MatchText b) {
    if (memchr(a.data, '\0', a.size) || memchr(b.data, '\0', b.size)) {
        return false;
    }
    SCOPED_ARENA Arena arena = {0};
    return strcmp(text_folded(&arena, arena_copy(&arena, as_slice(a))),
                  text_folded(&arena, arena_copy(&arena, as_slice(b)))) == 0;
}

// The number, from 1, of the line that `place` points into.
static size_t line_number(MatchText text, const char *place) {
    size_t line = 1;
    for (const char *c = text.data; c < place; c++) {
        line += *c == '\n';
    }
    return line;
}

// A long word is shown from shortly before the offset at which it differs from the other.
static const char *describe_token(Arena *arena, MatchToken token, size_t differs_at) {
    switch (token.kind) {
    case MATCH_TEXT_END:
        return NC_("stored", "the end of the output");
    case MATCH_LINE_END:
        return NC_("stored", "the end of the line");
    case MATCH_WORD:
        break;
    }
    Slice word = as_slice(token.text);
    size_t from = 0;
    if (differs_at >= SHOWN_BYTES - 8) {
        from = text_boundary(word, differs_at - SHOWN_BYTES / 2);
    }
    return arena_format(arena, "`%s%s`", from ? "..." : "",
                        text_printable(arena, slice_part(word, from, word.size), SHOWN_BYTES));
}

static const char *describe_difference(Arena *arena, size_t line, MatchDifference difference) {
    size_t differs_at = match_common_prefix(difference.expected.text, difference.found.text);
    return arena_format(arena, NC_("stored", "line %zu: expected %s, found %s"), line,
                        describe_token(arena, difference.expected, differs_at),
                        describe_token(arena, difference.found, differs_at));
}

// The whole line that starts at `start`, as one token.
static MatchToken line_from(MatchText text, size_t start) {
    Slice rest = slice_part(as_slice(text), start, text.size);
    MatchTokenKind kind = rest.size ? MATCH_WORD : MATCH_TEXT_END;
    return (MatchToken){kind, as_text(slice_cut(&rest, '\n'))};
}

// For an exact comparison: shows the first lines that differ.
static const char *describe_lines(Arena *arena, MatchText answer, MatchText output) {
    size_t start = match_common_prefix(answer, output);
    while (start > 0 && answer.data[start - 1] != '\n') {
        start--;
    }
    MatchDifference lines = {line_from(answer, start), line_from(output, start)};
    bool look_alike = lines.expected.kind == lines.found.kind &&
                      slice_equal(slice_trim(as_slice(lines.expected.text)),
                                  slice_trim(as_slice(lines.found.text)));
    size_t line = line_number(answer, answer.data + start);
    return arena_format(
        arena, look_alike ? NC_("stored", "%s (they differ in blanks or the line's end)") : "%s",
        describe_difference(arena, line, lines));
}

static MatchRules rules_of(const Checker *checker) {
    return (MatchRules){.mode = mode_of(checker->comparison),
                        .ignore_case = checker->ignore_case,
                        .tolerant = checker->tolerant,
                        .absolute_tolerance = checker->absolute_tolerance,
                        .relative_tolerance = checker->relative_tolerance,
                        .same_in_any_case = checker->folds_only_ascii ? NULL : same_in_any_case};
}

FirstDifference compare_locate(const Checker *checker, Slice answer, Slice output) {
    MatchRules rules = rules_of(checker);
    MatchText answer_text = as_text(answer);
    MatchText output_text = as_text(output);
    MatchDifference tokens = {{MATCH_WORD, answer_text}, {MATCH_WORD, output_text}};
    if (match_output(&rules, answer_text, output_text, &tokens)) {
        return (FirstDifference){0};
    }
    size_t same = match_common_prefix(tokens.expected.text, tokens.found.text);
    return (FirstDifference){true, (size_t)(tokens.expected.text.data - answer_text.data) + same,
                             (size_t)(tokens.found.text.data - output_text.data) + same};
}

const char *compare_output(Arena *arena, const Checker *checker, Slice answer, Slice output) {
    MatchRules rules = rules_of(checker);
    MatchText answer_text = as_text(answer);
    MatchText output_text = as_text(output);
    MatchDifference difference = {0};
    if (match_output(&rules, answer_text, output_text, &difference)) {
        return NULL;
    }
    if (rules.mode == MATCH_EXACT) {
        return describe_lines(arena, answer_text, output_text);
    }
    size_t line = difference.found.kind == MATCH_TEXT_END
                      ? line_number(answer_text, difference.expected.text.data)
                      : line_number(output_text, difference.found.text.data);
    return describe_difference(arena, line, difference);
}

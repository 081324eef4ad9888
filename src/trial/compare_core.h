// Decides whether an output matches its answer.
//
// `setjudge export` pastes this file into the checkers that it writes for other judges, so that
// they rule as setjudge does. It must therefore build as C99 and as C++, and need nothing but the
// C library, without libm.
#ifndef SETJUDGE_COMPARE_CORE_H
#define SETJUDGE_COMPARE_CORE_H

#include <float.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// `data` is never null, even if the size is 0.
typedef struct {
    const char *data;
    size_t size;
} MatchText;

typedef enum {
    MATCH_TOKENS,      // the same words, however they are spaced
    MATCH_LINES,       // the same words on each line; blank lines at the end do not count
    MATCH_EXACT,       // the same bytes
    MATCH_FILLED_LINES // as MATCH_LINES, but no blank line counts
} MatchMode;

typedef struct {
    MatchMode mode;
    bool ignore_case;
    bool tolerant; // numbers match if they are within either tolerance
    double absolute_tolerance;
    double relative_tolerance;
    // Under `ignore_case`, decides for two texts that are not both ASCII. If this is null, only
    // the letters from A to Z match their other case.
    bool (*same_in_any_case)(MatchText expected, MatchText found);
} MatchRules;

typedef enum { MATCH_WORD, MATCH_LINE_END, MATCH_TEXT_END } MatchTokenKind;

typedef struct {
    MatchTokenKind kind;
    MatchText text; // the word; for an end, an empty text at its place
} MatchToken;

// The first pair of tokens that do not match.
typedef struct {
    MatchToken expected;
    MatchToken found;
} MatchDifference;

typedef struct {
    MatchText text;
    size_t at;
} MatchCursor;

static inline bool match_is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline int match_lower_case(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static inline long double match_magnitude(long double number) {
    return number < 0 ? -number : number;
}

static inline bool match_same_bytes(MatchText a, MatchText b) {
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

// How many bytes at the start are the same in both.
static inline size_t match_common_prefix(MatchText a, MatchText b) {
    const size_t block = 4096;
    size_t size = a.size < b.size ? a.size : b.size;
    size_t at = 0;
    while (at + block <= size && memcmp(a.data + at, b.data + at, block) == 0) {
        at += block;
    }
    while (at < size && a.data[at] == b.data[at]) {
        at++;
    }
    return at;
}

// A line's end is a token only if `by_line`.
static inline MatchToken match_next_token(MatchCursor *cursor, bool by_line) {
    const char *data = cursor->text.data;
    size_t size = cursor->text.size;
    size_t at = cursor->at;
    while (at < size && match_is_space(data[at]) && !(by_line && data[at] == '\n')) {
        at++;
    }
    size_t start = at;
    while (at < size && !match_is_space(data[at])) {
        at++;
    }
    MatchToken token = {MATCH_WORD, {data + start, at - start}};
    if (start == size) {
        token.kind = MATCH_TEXT_END;
    } else if (at == start) {
        token.kind = MATCH_LINE_END;
        at++;
    }
    cursor->at = at;
    return token;
}

static inline void match_skip_space(MatchCursor *cursor) {
    while (cursor->at < cursor->text.size && match_is_space(cursor->text.data[cursor->at])) {
        cursor->at++;
    }
}

// Only decimal notation, such as 0.5 or 5e-1, is a number: nan, inf and 0x1 are not.
static inline bool match_read_number(MatchText word, long double *number) {
    char text[1024];
    if (word.size >= sizeof text) {
        return false;
    }
    memcpy(text, word.data, word.size);
    text[word.size] = '\0';
    char *end = NULL;
    *number = strtold(text, &end);
    return strspn(text, "0123456789+-.eE") == word.size && *end == '\0' &&
           match_magnitude(*number) <= LDBL_MAX;
}

static inline bool match_numbers(const MatchRules *rules, MatchText expected, MatchText found) {
    long double right = 0;
    long double given = 0;
    if (!match_read_number(expected, &right) || !match_read_number(found, &given)) {
        return false;
    }
    long double allowed = rules->relative_tolerance * match_magnitude(right);
    if (allowed < rules->absolute_tolerance) {
        allowed = rules->absolute_tolerance;
    }
    // The factor lets a difference of exactly the tolerance pass, however it was rounded.
    return match_magnitude(right - given) <= allowed * (1 + 1e-9L);
}

static inline bool match_is_ascii(MatchText text) {
    for (size_t i = 0; i < text.size; i++) {
        if ((unsigned char)text.data[i] >= 0x80) {
            return false;
        }
    }
    return true;
}

static inline bool match_ignoring_case(const MatchRules *rules, MatchText expected,
                                       MatchText found) {
    bool same = expected.size == found.size;
    for (size_t i = 0; same && i < expected.size; i++) {
        same = match_lower_case(expected.data[i]) == match_lower_case(found.data[i]);
    }
    if (same || !rules->same_in_any_case || (match_is_ascii(expected) && match_is_ascii(found))) {
        return same;
    }
    return rules->same_in_any_case(expected, found);
}

static inline bool match_tokens(const MatchRules *rules, MatchToken expected, MatchToken found) {
    // A line's end matches the end of the text, so blank lines at the end do not count.
    if (expected.kind != MATCH_WORD || found.kind != MATCH_WORD) {
        return expected.kind != MATCH_WORD && found.kind != MATCH_WORD;
    }
    if (match_same_bytes(expected.text, found.text)) {
        return true;
    }
    if (rules->ignore_case && match_ignoring_case(rules, expected.text, found.text)) {
        return true;
    }
    return rules->tolerant && match_numbers(rules, expected.text, found.text);
}

// Identical bytes need not be split into tokens, so reading starts at the word that holds the
// first differing byte, or under MATCH_FILLED_LINES at its line.
static inline size_t match_start(MatchMode mode, MatchText answer, MatchText output) {
    size_t start = match_common_prefix(answer, output);
    while (start > 0) {
        char before = answer.data[start - 1];
        if (mode == MATCH_FILLED_LINES ? before == '\n' : match_is_space(before)) {
            break;
        }
        start--;
    }
    return start;
}

// Whether the output matches the answer. If it does not, `difference` says where, except under
// MATCH_EXACT, which has no tokens.
static inline bool match_output(const MatchRules *rules, MatchText answer, MatchText output,
                                MatchDifference *difference) {
    if (match_same_bytes(answer, output)) {
        return true;
    }
    if (rules->mode == MATCH_EXACT) {
        return rules->ignore_case && match_ignoring_case(rules, answer, output);
    }
    bool by_line = rules->mode != MATCH_TOKENS;
    bool skips_blank_lines = rules->mode == MATCH_FILLED_LINES;
    size_t start = match_start(rules->mode, answer, output);
    MatchCursor in_answer = {answer, start};
    MatchCursor in_output = {output, start};
    bool at_line_start = true;
    for (;;) {
        if (skips_blank_lines && at_line_start) {
            match_skip_space(&in_answer);
            match_skip_space(&in_output);
        }
        MatchToken expected = match_next_token(&in_answer, by_line);
        MatchToken found = match_next_token(&in_output, by_line);
        if (expected.kind == MATCH_TEXT_END && found.kind == MATCH_TEXT_END) {
            return true;
        }
        if (!match_tokens(rules, expected, found)) {
            difference->expected = expected;
            difference->found = found;
            return false;
        }
        at_line_start = expected.kind != MATCH_WORD;
    }
}

#endif

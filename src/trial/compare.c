#include "trial/compare.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { SHOWN = 48, BLOCK = 4096 };

// Keeps a difference of exactly the tolerance within it, whatever the rounding.
#define TOLERANCE_SLACK (1 + 1e-9L)

typedef enum { AT_WORD, AT_LINE_END, AT_END } Stop;

typedef struct {
    Slice text;
    size_t at;
} Cursor;

static size_t common_prefix(Slice a, Slice b) {
    size_t size = MIN(a.size, b.size);
    size_t at = 0;
    while (at + BLOCK <= size && memcmp(a.data + at, b.data + at, BLOCK) == 0) {
        at += BLOCK;
    }
    while (at < size && a.data[at] == b.data[at]) {
        at++;
    }
    return at;
}

static size_t line_at(Slice text, size_t offset) {
    size_t line = 1;
    for (size_t i = 0; i < offset; i++) {
        line += text.data[i] == '\n';
    }
    return line;
}

static Stop next_word(Cursor *cursor, bool by_line, Slice *word) {
    const char *data = cursor->text.data;
    size_t size = cursor->text.size;
    size_t at = cursor->at;
    while (at < size && char_is_space(data[at]) && !(by_line && data[at] == '\n')) {
        at++;
    }
    size_t start = at;
    while (at < size && !char_is_space(data[at])) {
        at++;
    }
    *word = (Slice){data + start, at - start};
    cursor->at = at + (start < size && at == start);
    return at > start ? AT_WORD : start < size ? AT_LINE_END : AT_END;
}

// Moves past the blank lines at the start of the text or after a line's end.
static void skip_blank_lines(Cursor *cursor) {
    while (cursor->at < cursor->text.size && char_is_space(cursor->text.data[cursor->at])) {
        cursor->at++;
    }
}

// Only plain decimal notation counts: not nan, inf or hexadecimal.
static bool parse_decimal(Slice word, long double *number) {
    char text[1024];
    if (word.size >= sizeof text) {
        return false;
    }
    memcpy(text, word.data, word.size);
    text[word.size] = '\0';
    char *end = NULL;
    *number = strtold(text, &end);
    return strspn(text, "0123456789+-.eE") == word.size && !*end && isfinite(*number);
}

static bool same_ignoring_case(Slice a, Slice b) {
    bool ascii = true;
    bool same = a.size == b.size;
    for (size_t i = 0; i < a.size; i++) {
        ascii &= (unsigned char)a.data[i] < 0x80;
        same = same && strncasecmp(a.data + i, b.data + i, 1) == 0;
    }
    if (same || ascii || memchr(a.data, 0, a.size) || memchr(b.data, 0, b.size)) {
        return same;
    }
    SCOPED_ARENA Arena arena = {0};
    return strcmp(text_folded(&arena, arena_copy(&arena, a)),
                  text_folded(&arena, arena_copy(&arena, b))) == 0;
}

static bool words_match(const Checker *checker, Slice expected, Slice found) {
    if (slice_equal(expected, found) ||
        (checker->ignore_case && same_ignoring_case(expected, found))) {
        return true;
    }
    long double right = 0;
    long double given = 0;
    if (!checker->tolerant || !parse_decimal(expected, &right) || !parse_decimal(found, &given)) {
        return false;
    }
    long double allowed =
        fmaxl(checker->absolute_tolerance, checker->relative_tolerance * fabsl(right));
    return fabsl(right - given) <= allowed * TOLERANCE_SLACK;
}

// A long word is shown from shortly before `focus`, where the two differ.
static const char *shown(Arena *arena, Stop stop, Slice word, size_t focus) {
    if (stop != AT_WORD) {
        return stop == AT_END ? "the end of the output" : "the end of the line";
    }
    size_t from = focus < SHOWN - 8 ? 0 : text_boundary(word, focus - SHOWN / 2);
    return arena_format(arena, "`%s%s`", from ? "..." : "",
                        text_printable(arena, slice_part(word, from, word.size), SHOWN));
}

static const char *mismatch(Arena *arena, size_t line, const Stop stops[2], const Slice words[2]) {
    size_t focus = common_prefix(words[0], words[1]);
    return arena_format(arena, "line %zu: expected %s, found %s", line,
                        shown(arena, stops[0], words[0], focus),
                        shown(arena, stops[1], words[1], focus));
}

static const char *compare_words(Arena *arena, const Checker *checker, Slice answer, Slice output) {
    bool by_line = checker->comparison != COMPARE_TOKENS;
    bool filled = checker->comparison == COMPARE_FILLED_LINES;
    size_t start = common_prefix(answer, output);
    while (start > 0 &&
           (filled ? answer.data[start - 1] != '\n' : !char_is_space(answer.data[start - 1]))) {
        start--;
    }
    Cursor expected = {answer, start};
    Cursor found = {output, start};
    for (bool line_starts = true;;) {
        if (filled && line_starts) {
            skip_blank_lines(&expected);
            skip_blank_lines(&found);
        }
        Slice words[2];
        Stop stops[2] = {next_word(&expected, by_line, &words[0]),
                         next_word(&found, by_line, &words[1])};
        if (stops[0] == AT_END && stops[1] == AT_END) {
            return NULL;
        }
        // A line end matches the end of the file, so blank lines at the end do not count.
        if ((stops[0] == AT_WORD) != (stops[1] == AT_WORD) ||
            (stops[0] == AT_WORD && !words_match(checker, words[0], words[1]))) {
            size_t line = stops[1] == AT_END
                              ? line_at(answer, (size_t)(words[0].data - answer.data))
                              : line_at(output, (size_t)(words[1].data - output.data));
            return mismatch(arena, line, stops, words);
        }
        line_starts = stops[0] != AT_WORD;
    }
}

static const char *compare_bytes(Arena *arena, Slice answer, Slice output) {
    size_t at = common_prefix(answer, output);
    size_t start = at;
    while (start > 0 && answer.data[start - 1] != '\n') {
        start--;
    }
    Slice rests[2] = {slice_part(answer, start, answer.size),
                      slice_part(output, start, output.size)};
    Stop stops[2] = {rests[0].size ? AT_WORD : AT_END, rests[1].size ? AT_WORD : AT_END};
    Slice lines[2] = {slice_cut(&rests[0], '\n'), slice_cut(&rests[1], '\n')};
    bool invisible =
        stops[0] == stops[1] && slice_equal(slice_trim(lines[0]), slice_trim(lines[1]));
    return arena_format(arena, "%s%s", mismatch(arena, line_at(answer, at), stops, lines),
                        invisible ? " (they differ in blanks or the line's end)" : "");
}

const char *compare_output(Arena *arena, const Checker *checker, Slice answer, Slice output) {
    answer = slice_part(answer, 0, answer.size);
    output = slice_part(output, 0, output.size);
    if (slice_equal(answer, output)) {
        return NULL;
    }
    if (checker->comparison != COMPARE_EXACT) {
        return compare_words(arena, checker, answer, output);
    }
    if (checker->ignore_case && same_ignoring_case(answer, output)) {
        return NULL;
    }
    return compare_bytes(arena, answer, output);
}

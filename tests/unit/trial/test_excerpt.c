#include "tests/unit/unit.h"

#include "base/text.h"
#include "generators/random.h"
#include "trial/compare.h"
#include "trial/excerpt.h"

static void a_difference_is_located_in_both_texts(void **state) {
    (void)state;
    static const Checker tokens = {0};
    static const Checker exact = {.comparison = COMPARE_EXACT};
    static const Checker real = {.tolerant = true, .absolute_tolerance = 0.1};
    static const struct {
        const Checker *checker;
        const char *answer;
        const char *output;
        FirstDifference expected;
    } rows[] = {
        {&tokens, "1 2\n", "1\n\n2", {false, 0, 0}}, {&tokens, "1 234\n", "1\n\n235", {true, 4, 5}},
        {&tokens, "1 2\n", "1\n", {true, 2, 2}},     {&tokens, "1\n", "", {true, 0, 0}},
        {&exact, "1 2\n", "1  2\n", {true, 2, 2}},   {&real, "1.0 2\n", "1.01 3\n", {true, 4, 5}},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        FirstDifference found =
            compare_locate(rows[i].checker, slice_of(rows[i].answer), slice_of(rows[i].output));
        assert_int_equal(found.exists, rows[i].expected.exists);
        assert_int_equal(found.in_answer, rows[i].expected.in_answer);
        assert_int_equal(found.in_output, rows[i].expected.in_output);
    }
}

// Random text with long and short lines, and bytes that cannot be printed, around one `@`.
static size_t draw_text(Random *random, Buffer *text, size_t *line) {
    static const char *const pieces[] = {"a", "12 ", "ễ", "\033", "\xff", "\t"};
    size_t count = 1 + random_below(random, 400);
    size_t place = random_below(random, count);
    size_t line_length = 1 + random_below(random, 100);
    size_t offset = 0;
    *line = 1;
    for (size_t i = 0; i < count; i++) {
        if (i == place) {
            offset = text->size;
            buffer_add_char(text, '@');
        } else if (random_below(random, line_length) == 0) {
            buffer_add_char(text, '\n');
            *line += i < place;
        } else {
            buffer_add_text(text, pieces[random_below(random, COUNT_OF(pieces))]);
        }
    }
    return offset;
}

static void an_excerpt_is_short_and_printable_and_has_its_place(void **state) {
    (void)state;
    Random random = random_new(3, 0);
    for (int round = 0; round < 3000; round++) {
        SCOPED_ARENA Arena arena = {0};
        SCOPED_BUFFER Buffer text = {0};
        size_t line = 0;
        size_t offset = draw_text(&random, &text, &line);
        Excerpts sent = {.output = excerpt_around(&arena, buffer_slice(&text), offset)};
        SCOPED_BUFFER Buffer bytes = {0};
        excerpts_write(&sent, &bytes);
        Wire wire = {.rest = buffer_slice(&bytes)};
        const Excerpts *received = excerpts_read(&wire, &arena);
        assert_false(wire.broken || wire.rest.size || received->input.lines);

        const Excerpt *excerpt = &received->output;
        Slice rest = slice_of(excerpt->lines);
        assert_int_equal(excerpt->marked_line, line);
        assert_int_equal(excerpt->whole_size, text.size);
        assert_true(text_is_utf8(rest) && !slice_contains(rest, "\033"));
        size_t number = excerpt->first_line;
        for (; rest.size; number++) {
            Slice shown = slice_cut(&rest, '\n');
            assert_true(text_width(shown) <= EXCERPT_LINE_BYTES + strlen("......"));
            assert_int_equal(slice_contains(shown, "@"), number == line);
        }
        assert_in_range(line, excerpt->first_line, number - 1);
        assert_true(number - excerpt->first_line <= EXCERPT_LINES);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_difference_is_located_in_both_texts),
        cmocka_unit_test(an_excerpt_is_short_and_printable_and_has_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "tests/unit/unit.h"

#include "base/file.h"
#include "base/translate.h"
#include "base/translation/format_match.h"
#include "config.h"
#include "generators/random.h"

#include <inttypes.h>

static const char *refill(Arena *arena, const char *format, const char *text, const char *other) {
    FormatMatch match;
    if (!format_match(format, slice_of(text), &match)) {
        return NULL;
    }
    SCOPED_BUFFER Buffer out = {0};
    format_fill(other, &match, &out);
    return arena_copy(arena, buffer_slice(&out));
}

static void a_text_is_taken_apart_by_its_format(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    assert_string_equal(refill(&arena, "%zu of %s.", "3 of a. b.", "%2$s/%1$zu"), "a. b/3");
    assert_string_equal(refill(&arena, "%.1f%% by %.*s", "2.5% by %n", "%f%% %s"), "2.5% %n");
    assert_null(refill(&arena, "exit code %d", "exit code unknown", "%d"));
    assert_null(refill(&arena, "took %s.", "it took 1.", "%s"));
    assert_null(refill(&arena, "took %s.", "took 1. So", "%s"));
}

static void any_values_come_back_whole(void **state) {
    (void)state;
    static const char *const pieces[] = {"", "a", ", found ", "%s", "`", " ", "line ", "\xe1\xbb"};
    SCOPED_ARENA Arena arena = {0};
    Random random = random_new(1, 0);
    for (int round = 0; round < 2000; round++) {
        const char *values[2] = {"", ""};
        for (size_t i = 0; i < 6; i++) {
            values[i % 2] = arena_format(&arena, "%s%s", values[i % 2],
                                         pieces[random_below(&random, COUNT_OF(pieces))]);
        }
        static const char format[] = "line %d: expected %s, found %s";
        const char *text = arena_format(&arena, format, round, values[0], values[1]);
        assert_string_equal(refill(&arena, format, text, format), text);
    }
}

// The catalogue that the build made.
static Buffer compiled;
static Catalogue catalogue;
static Arena texts;

static int load(void **state) {
    (void)state;
    Error error;
    require(file_read(BUILD_ROOT "/po/vi/LC_MESSAGES/setjudge.mo", 16 * MIB, &compiled, &error));
    require(catalogue_parse(&texts, buffer_slice(&compiled), &catalogue));
    translate_use("vi", &catalogue, false);
    return 0;
}

static void a_damaged_catalogue_is_refused_or_read_within_bounds(void **state) {
    (void)state;
    Random random = random_new(2, 0);
    for (int round = 0; round < 100; round++) {
        SCOPED_ARENA Arena arena = {0};
        Catalogue read;
        Slice whole = buffer_slice(&compiled);
        Slice cut = slice_part(whole, 0, random_below(&random, whole.size - 1));
        assert_false(catalogue_parse(&arena, cut, &read));
        char *copy = arena_copy(&arena, whole);
        copy[random_below(&random, 64)] = (char)random_next(&random);
        catalogue_parse(&arena, (Slice){copy, whole.size}, &read);
    }
}

static void a_format_with_a_macro_is_found(void **state) {
    (void)state;
    assert_string_equal(_("give a whole number from %" PRIu64 " to %" PRIu64),
                        "hãy nhập một số nguyên từ %" PRIu64 " đến %" PRIu64);
}

static void scopes_nest(void **state) {
    (void)state;
    translate_use("vi", &catalogue, true);
    assert_string_equal(_("remedy"), "remedy");
    {
        IN_READERS_LANGUAGE;
        {
            IN_ENGLISH;
            assert_string_equal(translate_language(), "en");
        }
        assert_string_equal(_("remedy"), "cách xử lý");
    }
    assert_string_equal(translate_language(), "en");
    translate_use("vi", &catalogue, false);
}

static void stored_messages_are_translated_but_not_what_they_quote(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"line 2: expected `exit code 1`, found the end of the output",
         "dòng 2: đáp án là `exit code 1`, nhưng bài làm cho (hết dữ liệu)"},
        {"the checker failed: exit code 3\n\nremedy\nunknown key `x`\n",
         "trình chấm gặp lỗi: mã thoát 3\n\nremedy\nunknown key `x`\n"},
        {"`%I64d` is a Windows format: write `%lld`; `windows.h` exists only on Windows: remove it",
         "`%I64d` là định dạng của Windows: hãy viết `%lld`; `windows.h` chỉ có trên Windows: hãy "
         "bỏ đi"},
    };
    SCOPED_ARENA Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(translate_message(&arena, cases[i][0]), cases[i][1]);
    }
}

// Whatever its values, no stored message may be mistaken for another.
static void every_stored_format_is_recognized(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    FormatMatch values = {.count = FORMAT_MOST_VALUES};
    for (size_t i = 0; i < values.count; i++) {
        values.values[i] = slice_of(arena_format(&arena, "%zu", 70 + i));
    }
    for (size_t i = 0; i < catalogue.count; i++) {
        const CatalogueEntry *entry = &catalogue.entries[i];
        if (strcmp(entry->context, "stored") == 0 && !strstr(entry->english, "%I64d")) {
            SCOPED_BUFFER Buffer english = {0};
            SCOPED_BUFFER Buffer translation = {0};
            format_fill(entry->english, &values, &english);
            format_fill(entry->translation, &values, &translation);
            assert_string_equal(translate_message(&arena, buffer_string(&english)),
                                buffer_string(&translation));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_text_is_taken_apart_by_its_format),
        cmocka_unit_test(any_values_come_back_whole),
        cmocka_unit_test(a_damaged_catalogue_is_refused_or_read_within_bounds),
        cmocka_unit_test(a_format_with_a_macro_is_found),
        cmocka_unit_test(scopes_nest),
        cmocka_unit_test(stored_messages_are_translated_but_not_what_they_quote),
        cmocka_unit_test(every_stored_format_is_recognized),
    };
    return cmocka_run_group_tests(tests, load, NULL);
}

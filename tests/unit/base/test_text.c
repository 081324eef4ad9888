#include "tests/unit/unit.h"

#include "base/error.h"
#include "base/text.h"
#include "base/wire.h"
#include "generators/random.h"

#include <utf8proc.h>

#define BYTES(literal) ((Slice){literal, sizeof(literal) - 1})

static void assert_normalized(Slice raw, const char *expected) {
    SCOPED_BUFFER Buffer text = {0};
    buffer_add(&text, raw);
    assert_int_equal(text_normalize(&text), !slice_equal(raw, slice_of(expected)));
    assert_string_equal(buffer_string(&text), expected);
}

static void saved_forms_become_clean(void **state) {
    (void)state;
    assert_normalized(BYTES(""), "");
    assert_normalized(BYTES("1\r2\r"), "1\n2\n");
    assert_normalized(BYTES("1 2\n"), "1 2\n");
    assert_normalized(BYTES("1\r\n2\r\r\n3\r4"), "1\n2\n3\r4");
    assert_normalized(BYTES("\xef\xbb\xbfx\r\n"), "x\n");
    assert_normalized(BYTES("\xff\xfex\0\r\0\n\0\xc7\x1e"), "x\n\u1ec7");
    assert_normalized(BYTES("\xfe\xff\0x\xd8\x3d\xde\x00"), "x\U0001f600");
}

static void only_whole_marked_utf16_is_decoded(void **state) {
    (void)state;
    const Slice others[] = {BYTES("x\0y\0"), BYTES("\xff\xfex\0y"), BYTES("\xff\xfe\x3d\xd8x\0")};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        SCOPED_BUFFER Buffer text = {0};
        buffer_add(&text, others[i]);
        assert_false(text_from_utf16(&text));
        assert_true(slice_equal(buffer_slice(&text), others[i]));
    }
}

static void names_sort_as_people_expect(void **state) {
    (void)state;
    static const char *const sorted[] = {"1",     "02",     "10",     "a",
                                         "Test2", "test09", "test10", "test10a"};
    for (size_t i = 0; i < COUNT_OF(sorted); i++) {
        for (size_t k = 0; k < COUNT_OF(sorted); k++) {
            int order = text_compare_natural(sorted[i], sorted[k]);
            assert_int_equal((order > 0) - (order < 0), (i > k) - (i < k));
        }
    }
}

static void vietnamese_names_fold_and_measure(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    assert_string_equal(text_folded(&arena, "NGUYE\u0302\u0303N \u0110"), "nguy\u1ec5n \u0111");
    assert_int_equal(text_width(slice_of("Nguye\u0302\u0303n")), 6);
}

static void any_bytes_become_printable(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Random random = random_new(1, 0);
    for (int round = 0; round < 2000; round++) {
        char bytes[24];
        for (size_t i = 0; i < sizeof bytes; i++) {
            bytes[i] = (char)random_next(&random);
        }
        const char *text = text_printable(&arena, (Slice){bytes, sizeof bytes}, 16);
        assert_true(strlen(text) <= 16 + 3 + 3);
        uint8_t *composed = utf8proc_NFC((const uint8_t *)text);
        assert_non_null(composed); // as it is only for well-formed UTF-8
        free(composed);
        assert_null(strpbrk(text, "\033\r\b"));
    }
}

static void the_caret_stands_under_the_place(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Source source = {"p.yaml", slice_of("first\nt\u00ean \u2264 x\n")};
    Error error;
    error_at(&error, (Place){&source, source.text.size - 2}, "no %s", "x");
    error_remedy(&error, "declare it");
    assert_string_equal(
        error_render(&arena, &error),
        "p.yaml:2:7: no x\n    t\u00ean \u2264 x\n          ^\n  remedy: declare it");
}

static void a_cut_wire_is_broken(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    SCOPED_BUFFER Buffer out = {0};
    wire_put_number(&out, -5);
    wire_put_text(&out, NULL);
    wire_put_text(&out, "abc");
    for (size_t size = 0; size <= out.size; size++) {
        Wire wire = {{out.data, size}, false};
        int64_t number = wire_number(&wire);
        assert_null(wire_text(&wire, &arena));
        const char *text = wire_text(&wire, &arena);
        assert_int_equal(wire.broken, size < out.size);
        assert_true(wire.broken || (number == -5 && text && strcmp(text, "abc") == 0));
    }
}

static void pushed_items_survive_growth(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    size_t *items = NULL;
    size_t count = 0;
    for (size_t i = 0; i < 100000; i++) {
        *ARENA_PUSH(&arena, items, count) += i;
    }
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(items[i], i);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saved_forms_become_clean),
        cmocka_unit_test(only_whole_marked_utf16_is_decoded),
        cmocka_unit_test(names_sort_as_people_expect),
        cmocka_unit_test(vietnamese_names_fold_and_measure),
        cmocka_unit_test(any_bytes_become_printable),
        cmocka_unit_test(the_caret_stands_under_the_place),
        cmocka_unit_test(a_cut_wire_is_broken),
        cmocka_unit_test(pushed_items_survive_growth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

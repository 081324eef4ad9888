// A variable with several constraints meets all of them by construction, and so at full size.
#include "support.h"

typedef struct {
    const char *input;
    const char *where;
    int64_t largest; // the first number of the largest input
} Case;

#define ARRAYS "n / a[n] / b[n] / c[n] / d[n]", "1 <= n <= 400; 1 <= a, b, c, d <= 3000; "
#define ROWS "n / repeat n: w x y z", "1 <= n <= 300; 1 <= w, x, y, z <= 24; "

// Generating also validates, so each input meets every fact.
static void check_full_size(const Case *cases, size_t count) {
    static const char *const shapes[] = {NULL, "min", "max", "few", "sorted"};
    for (size_t i = 0; i < count; i++) {
        SCOPED_ARENA Arena arena = {0};
        Region region = support_region(&arena, cases[i].input, cases[i].where, NULL);
        for (size_t seed = 0; seed < COUNT_OF(shapes); seed++) {
            const Input *input =
                support_generate(&arena, &region, shapes[seed], SIZE_LARGEST, seed);
            size_t size = 0;
            int64_t first = support_numbers(&arena, input, &size)[0];
            if (first != cases[i].largest) {
                fail_msg("%s: size %lld with seed %zu", cases[i].where, (long long)first, seed);
            }
        }
        support_check_stress(&region, 16);
    }
}

static void any_number_of_arrays_apart(void **state) {
    (void)state;
    static const Case cases[] = {
        {ARRAYS "d != a; d != b; d != c", 400},
        {ARRAYS "a != b; a != c; a != d; b != c; b != d; c != d", 400},
        {ARRAYS "c != a; c != b; distinct(c)", 400},
        {ARRAYS "distinct(c, d); d != a; d != b; c != a", 400},
        {ARRAYS "distinct(a, b); a != b", 400},
        {"n / a[n] / repeat n: x y", "1 <= n <= 200; 1 <= a, x, y <= 900; x != a; y != a", 200},
    };
    check_full_size(cases, COUNT_OF(cases));
}

static void any_number_of_distinct_tuples(void **state) {
    (void)state;
    static const Case cases[] = {
        {ROWS "distinct(w, x); distinct(x, y)", 300},
        {ROWS "distinct(w, x); distinct(x, y); distinct(y, z)", 300},
        {ROWS "distinct(w, x); distinct(w, y); distinct(x, y)", 300},
        {ROWS "distinct(w, z); distinct(x, z); distinct(y, z)", 300},
        {ROWS "distinct(w, x, y); distinct(z, y)", 300},
        {ROWS "distinct(w, x); distinct(w)", 24},
        {"n / repeat n: s x", "1 <= n <= 99; s in \"ab\"; len(s) = 2; 1 <= x <= 60; distinct(s, x)",
         99},
        {"n / repeat n: x y s",
         "1 <= n <= 99; s in \"a-f\"; len(s) = 2; 1 <= x, y <= 9; distinct(x, s); distinct(y, s)",
         99},
    };
    check_full_size(cases, COUNT_OF(cases));
}

static void any_number_of_orders_and_lists(void **state) {
    (void)state;
    static const Case cases[] = {
        {ARRAYS "sorted(a); nonincreasing(a)", 400},
        {ARRAYS "increasing(a); sorted(a); distinct(a)", 400},
        {ARRAYS "a in {2, 4, 6}; a in {1, 2, 3, 4, 5, 6}; sorted(a)", 400},
    };
    check_full_size(cases, COUNT_OF(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_arrays_apart),
        cmocka_unit_test(any_number_of_distinct_tuples),
        cmocka_unit_test(any_number_of_orders_and_lists),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

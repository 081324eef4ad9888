#include "tests/unit/unit.h"

#include "generators/random.h"
#include "timing/statistics.h"

#include <math.h>

static void ten_samples_give_the_textbook_interval(void **state) {
    (void)state;
    double samples[] = {104, 101, 900, 103, 100, 106, 102, 105, 108, 107};
    Summary summary = statistics_summarise(samples, 10);
    assert_true(summary.median == 104.5 && summary.low == 101 && summary.high == 108);
    assert_true(fabs(summary.confidence - (1 - 22.0 / 1024)) < 1e-9);
    assert_int_equal(summary.outliers, 1);
    summary = statistics_summarise(samples, 1);
    assert_true(summary.median == 100 && summary.low == 100 && summary.confidence < 1e-9);
}

static void the_interval_holds_the_true_median_as_often_as_it_says(void **state) {
    (void)state;
    Random random = random_new(5, 0);
    int held = 0;
    Summary summary = {0};
    for (int round = 0; round < 10000; round++) {
        double samples[25];
        for (size_t i = 0; i < 25; i++) {
            samples[i] = -log((double)(random_below(&random, 1000000) + 1) / 1e6);
        }
        summary = statistics_summarise(samples, 25);
        held += summary.low <= M_LN2 && M_LN2 <= summary.high;
    }
    assert_true(summary.confidence >= 0.95 && fabs(held / 1e4 - summary.confidence) < 0.01);
}

static void a_power_law_is_recovered(void **state) {
    (void)state;
    PowerLaw law = statistics_fit((double[]){4, 16, 64}, (double[]){24, 192, 1536}, 3);
    assert_true(fabs(law.exponent - 1.5) < 1e-9 && fabs(law.factor - 3) < 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_samples_give_the_textbook_interval),
        cmocka_unit_test(the_interval_holds_the_true_median_as_often_as_it_says),
        cmocka_unit_test(a_power_law_is_recovered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

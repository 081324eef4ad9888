#include "tests/unit/unit.h"

#include "generators/random.h"
#include "timing/contrast.h"
#include "timing/growth_fit.h"

#include <math.h>

static double uniform(Random *random) {
    return (double)(random_below(random, 1000000) + 1) / 1e6;
}

// Runs of about `us`, with a long tail of slower ones.
static RecordedTime noisy_time(Random *random, double us, size_t count) {
    double samples[10];
    for (size_t i = 0; i < count; i++) {
        samples[i] = us * (1 - 0.2 * log(uniform(random)));
    }
    return (RecordedTime){.test = "big", .cpu_us = statistics_summarise(samples, count)};
}

static void noise_is_seldom_called_a_difference_and_a_doubling_mostly_is(void **state) {
    (void)state;
    Random random = random_new(7, 0);
    int false_calls = 0;
    int found = 0;
    for (int round = 0; round < 1000; round++) {
        RecordedTime first = noisy_time(&random, 50000, 10);
        RecordedTime same = noisy_time(&random, 50000, 10);
        RecordedTime doubled = noisy_time(&random, 100000, 10);
        false_calls += contrast_times(&first, &same) != CHANGE_UNCLEAR;
        bool is_slower = contrast_times(&first, &doubled) == CHANGE_SLOWER;
        assert_true(is_slower == (contrast_times(&doubled, &first) == CHANGE_FASTER));
        found += is_slower;
    }
    assert_true(false_calls <= 5 && found >= 950);
}

static void few_runs_and_stopped_runs_prove_little(void **state) {
    (void)state;
    Random random = random_new(8, 0);
    RecordedTime quick = noisy_time(&random, 1e4, 10);
    RecordedTime slow = noisy_time(&random, 1e7, 10);
    RecordedTime few = noisy_time(&random, 1e6, 5);
    RecordedTime stopped = noisy_time(&random, 1e6, 1);
    stopped.stopped = true;
    assert_int_equal(contrast_times(&quick, &few), CHANGE_FEW_RUNS);
    assert_int_equal(contrast_times(&quick, &stopped), CHANGE_SLOWER);
    assert_int_equal(contrast_times(&slow, &stopped), CHANGE_UNCLEAR);
    assert_int_equal(contrast_times(&stopped, &stopped), CHANGE_NOT_TIMED);
}

// Quadratic code that takes `top_us` on the top rung, after a start that varies by a fifth.
static Growth fit_quadratic(Random *random, double start_up_us, double top_us) {
    static Rung rungs[10];
    for (size_t i = 0; i < COUNT_OF(rungs); i++) {
        double share = pow(2, (double)i - 9);
        double start_us = start_up_us * (1 + 0.2 * uniform(random));
        rungs[i] = (Rung){.size = 4096 * share, .cpu_us = start_us + top_us * share * share};
    }
    Growth growth = {.rungs = rungs, .rung_count = COUNT_OF(rungs)};
    growth_fit(&growth, 1e6, true);
    return growth;
}

static void an_exponent_is_right_or_withheld(void **state) {
    (void)state;
    Random random = random_new(9, 0);
    for (int round = 0; round < 2000; round++) {
        double start_up_us = 200 * pow(200, uniform(&random));
        double top_us = start_up_us * pow(10, 4 * uniform(&random) - 2);
        Growth growth = fit_quadratic(&random, start_up_us, top_us);
        assert_true(growth.fitted != growth.below_noise);
        assert_true(growth.fitted ? fabs(growth.exponent - 2) < 0.3 : growth.largest_size == 0);
        assert_true(growth.fitted || top_us < 12 * start_up_us);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_is_seldom_called_a_difference_and_a_doubling_mostly_is),
        cmocka_unit_test(few_runs_and_stopped_runs_prove_little),
        cmocka_unit_test(an_exponent_is_right_or_withheld),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

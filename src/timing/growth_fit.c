#include "timing/growth_fit.h"

#include <math.h>

enum { FITTED_RUNGS = 4, LEAST_WORK_US = 500 };

// Below this exponent, the time is not growing with the size in any useful sense.
#define LEAST_GROWTH 0.2

// The time that the program takes just to start, which is that of its quickest rung.
static double start_up_time(const Rung *rungs, size_t count) {
    double quickest_us = INFINITY;
    for (size_t i = 0; i < count; i++) {
        quickest_us = fmin(quickest_us, rungs[i].cpu_us);
    }
    return quickest_us;
}

// The start-up time varies by a good part of itself, so less work than that is lost in the noise.
static bool is_above_noise(double work_us, double start_up_us) {
    return work_us >= fmax(start_up_us, LEAST_WORK_US);
}

static void fit_finished(Growth *growth, size_t finished, double limit_us, bool input_grows) {
    double start_up_us = start_up_time(growth->rungs, finished);
    double sizes[FITTED_RUNGS] = {0}; // the largest first
    double times[FITTED_RUNGS] = {0};
    size_t count = 0;
    for (; count < FITTED_RUNGS && count < finished; count++) {
        const Rung *rung = &growth->rungs[finished - 1 - count];
        if (!is_above_noise(rung->cpu_us - start_up_us, start_up_us)) {
            break;
        }
        sizes[count] = rung->size;
        times[count] = rung->cpu_us - start_up_us;
    }
    growth->fitted = count >= 2;
    growth->below_noise = !growth->fitted;
    if (!growth->fitted) {
        return;
    }
    growth->exponent = statistics_fit(sizes, times, count).exponent;
    // Fixed costs can make a quick solution look sublinear, but in the end it must read its input.
    double exponent = input_grows ? fmax(growth->exponent, 1) : growth->exponent;
    if (growth->exponent >= LEAST_GROWTH && limit_us > start_up_us) {
        growth->largest_size = sizes[0] * pow((limit_us - start_up_us) / times[0], 1 / exponent);
    }
}

void growth_fit(Growth *growth, double limit_us, bool input_grows) {
    size_t finished = growth->rung_count;
    double failed_size = growth->failing_size;
    if (finished > 0 && growth->rungs[finished - 1].stopped) {
        finished--;
        failed_size = growth->rungs[finished].size;
    }
    if (finished < 2) {
        return;
    }
    fit_finished(growth, finished, limit_us, input_grows);
    // The estimate must not reach a size on which the solution was seen to fail.
    if (failed_size > 0 && (growth->largest_size == 0 || growth->largest_size >= failed_size)) {
        growth->largest_size = growth->rungs[finished - 1].size;
    }
}

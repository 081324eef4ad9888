#include "timing/statistics.h"

#include "base/arena.h"

#include <math.h>
#include <stdlib.h>

// An outlier lies this many robust standard deviations from the median, and at least this share of
// it, so that very steady times do not make outliers of nothing.
#define OUTLIER_DEVIATIONS 3.5
#define OUTLIER_SHARE 0.1
#define MAD_TO_DEVIATION 1.4826

enum { ENOUGH_FOR_OUTLIERS = 5 };

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a;
    double y = *(const double *)b;
    return (x > y) - (x < y);
}

static double sorted_median(double *samples, size_t count) {
    qsort(samples, count, sizeof *samples, ascending);
    return (samples[(count - 1) / 2] + samples[count / 2]) / 2;
}

// The chance that exactly `below` of the samples lie below the true median.
static double binomial(size_t count, size_t below) {
    double n = (double)count;
    double k = (double)below;
    return exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) - n * M_LN2);
}

Summary statistics_summarise(double *samples, size_t count) {
    Summary summary = {.median = sorted_median(samples, count)};
    size_t trimmed = 0;
    double missed = 2 * binomial(count, 0);
    while (2 * (trimmed + 1) < count && missed + 2 * binomial(count, trimmed + 1) <= 0.05) {
        missed += 2 * binomial(count, ++trimmed);
    }
    summary.low = samples[trimmed];
    summary.high = samples[count - 1 - trimmed];
    summary.confidence = fmax(1 - missed, 0);

    SCOPED_ARENA Arena arena = {0};
    double *distances = ARENA_NEW(&arena, double, count);
    for (size_t i = 0; i < count; i++) {
        distances[i] = fabs(samples[i] - summary.median);
    }
    double reach = fmax(OUTLIER_DEVIATIONS * MAD_TO_DEVIATION * sorted_median(distances, count),
                        OUTLIER_SHARE * summary.median);
    for (size_t i = 0; i < count; i++) {
        summary.outliers += count >= ENOUGH_FOR_OUTLIERS && distances[i] > reach;
    }
    return summary;
}

PowerLaw statistics_fit(const double *x, const double *y, size_t count) {
    double mean_x = 0;
    double mean_y = 0;
    for (size_t i = 0; i < count; i++) {
        mean_x += log(x[i]) / (double)count;
        mean_y += log(y[i]) / (double)count;
    }
    double covariance = 0;
    double variance = 0;
    for (size_t i = 0; i < count; i++) {
        covariance += (log(x[i]) - mean_x) * (log(y[i]) - mean_y);
        variance += (log(x[i]) - mean_x) * (log(x[i]) - mean_x);
    }
    double exponent = covariance / variance;
    return (PowerLaw){exp(mean_y - exponent * mean_x), exponent};
}

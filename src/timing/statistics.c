#include "timing/statistics.h"

#include "base/arena.h"

#include <math.h>
#include <stdlib.h>

// An outlier is further from the median than this many robust standard deviations, and also than
// this share of the median. Without the share, very steady times would make an outlier of a tiny
// difference.
#define OUTLIER_DEVIATIONS 3.5
#define OUTLIER_SHARE 0.1
// For a normal distribution, the standard deviation over the median absolute deviation.
#define MAD_TO_DEVIATION 1.4826
// The greatest chance, if there are enough samples, that the interval misses the true median.
#define ALLOWED_MISS 0.05

enum { ENOUGH_FOR_OUTLIERS = 5 };

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a;
    double y = *(const double *)b;
    return (x > y) - (x < y);
}

static double sort_for_median(double *samples, size_t count) {
    qsort(samples, count, sizeof *samples, ascending);
    return (samples[(count - 1) / 2] + samples[count / 2]) / 2;
}

// The chance that exactly `below` of the samples lie below the true median.
static double binomial(size_t count, size_t below) {
    double n = (double)count;
    double k = (double)below;
    return exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) - n * M_LN2);
}

// The interval runs from the smallest sample to the largest, less as many from each end as can go
// before the chance of missing the true median passes ALLOWED_MISS.
static void find_interval(const double *sorted, size_t count, Summary *summary) {
    size_t trimmed = 0;
    double miss = 2 * binomial(count, 0);
    while (2 * (trimmed + 1) < count) {
        double next_miss = miss + 2 * binomial(count, trimmed + 1);
        if (next_miss > ALLOWED_MISS) {
            break;
        }
        miss = next_miss;
        trimmed++;
    }
    summary->low = sorted[trimmed];
    summary->high = sorted[count - 1 - trimmed];
    summary->confidence = fmax(1 - miss, 0);
}

static size_t count_outliers(const double *samples, size_t count, double median) {
    if (count < ENOUGH_FOR_OUTLIERS) {
        return 0;
    }
    SCOPED_ARENA Arena arena = {0};
    double *distances = ARENA_NEW(&arena, double, count);
    for (size_t i = 0; i < count; i++) {
        distances[i] = fabs(samples[i] - median);
    }
    double deviation = MAD_TO_DEVIATION * sort_for_median(distances, count);
    double threshold = fmax(OUTLIER_DEVIATIONS * deviation, OUTLIER_SHARE * median);
    size_t outliers = 0;
    for (size_t i = 0; i < count; i++) {
        outliers += distances[i] > threshold;
    }
    return outliers;
}

Summary statistics_summarise(double *samples, size_t count) {
    Summary summary = {.median = sort_for_median(samples, count)};
    find_interval(samples, count, &summary);
    summary.outliers = count_outliers(samples, count, summary.median);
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

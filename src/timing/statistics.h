// Summaries of repeated timings. None assumes a distribution: times have a long tail.
#pragma once

#include <stddef.h>

typedef struct {
    double median;
    double low; // the median's confidence interval, from order statistics
    double high;
    double confidence; // at least 0.95 from six samples on
    size_t outliers;
} Summary;

// y = factor * x^exponent.
typedef struct {
    double factor;
    double exponent;
} PowerLaw;

// Sorts the samples, of which there is at least one.
Summary statistics_summarise(double *samples, size_t count);
// Least squares on the logarithms of two or more points with different, positive coordinates.
PowerLaw statistics_fit(const double *x, const double *y, size_t count);

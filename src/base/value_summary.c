#include "base/value_summary.h"

#include "base/numeric.h"

#include <math.h>

/* Comparisons with NaN are false, so it changes no bound. */
VECTORISED static ValueSummary summarise_extremes(const double *values, size_t n)
{
    double least = INFINITY;
    double most = -INFINITY;
    double least_positive = INFINITY;
    size_t present = 0;
#pragma omp simd reduction(min : least, least_positive) reduction(max : most) reduction(+ : present)
    for (size_t i = 0; i < n; i++) {
        const double value = values[i];
        const double positive = value > 0 ? value : INFINITY;
        least = value < least ? value : least;
        most = value > most ? value : most;
        least_positive = positive < least_positive ? positive : least_positive;
        present += isnan(value) ? 0 : 1;
    }
    size_t at_least = 0;
#pragma omp simd reduction(+ : at_least)
    for (size_t i = 0; i < n; i++)
        at_least += values[i] == least;
    return (ValueSummary){ least, most, least_positive, present, at_least, true };
}

ValueSummary value_summary(const double *values, size_t n)
{
    ValueSummary summary = summarise_extremes(values, n);
    for (size_t i = 0; i < n && summary.whole; i++)
        summary.whole = !(values[i] > floor(values[i]));
    return summary;
}

VECTORISED static size_t centre_from_first(const double *values, size_t n, double *out)
{
    /* Measuring from one of the values is what makes constant ones exactly 0. */
    double origin = NAN;
    for (size_t i = 0; i < n && isnan(origin); i++)
        origin = values[i];
    double sum = 0;
    double present = 0;
#pragma omp simd reduction(+ : sum, present)
    for (size_t i = 0; i < n; i++) {
        sum += isnan(values[i]) ? 0 : values[i] - origin;
        present += isnan(values[i]) ? 0 : 1;
    }
    const double mean = sum / at_least(present, 1);
#pragma omp simd
    for (size_t i = 0; i < n; i++)
        out[i] = isnan(values[i]) ? 0 : values[i] - origin - mean;
    return (size_t)present;
}

size_t centre_present(const double *values, size_t n, double *out)
{
    return centre_from_first(values, n, out);
}

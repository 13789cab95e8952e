#include "prepare/tmm.h"

#include "base/numeric.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

static const double ratio_trim = 0.3, abundance_trim = 0.05; /* from each end */

static GArray *counted_parts(const Assay *assay)
{
    GArray *parts = indices_new();
    for (size_t k = 0; k < assay->parts->len; k++) {
        size_t i = 0;
        while (i < assay->samples->len && !(assay_value(assay, k, i) > 0))
            i++;
        if (i < assay->samples->len)
            g_array_append_val(parts, g_array_index(assay->parts, size_t, k));
    }
    return parts;
}

static double *counts_of(const Assay *assay, size_t sample)
{
    double *counts = NEW(double, assay->parts->len);
    for (size_t k = 0; k < assay->parts->len; k++)
        counts[k] = assay_value(assay, k, sample) > 0 ? assay_value(assay, k, sample) : 0;
    return counts;
}

/* R's quantile of type 7. Reorders the values. */
static double upper_quartile(double *x, size_t n)
{
    const size_t below = 3 * (n - 1) / 4;
    const double fraction = 0.75 * (double)(n - 1) - (double)below;
    const double low = gsl_stats_select(x, 1, n, below);
    return fraction > 0 ? low + fraction * (gsl_stats_select(x, 1, n, below + 1) - low) : low;
}

/* The sample whose upper quartile, as a share of its total, is nearest the mean. Where most of
 * those are zero, the one with the largest sum of square roots. */
static size_t reference_sample(const Assay *assay, const double *totals)
{
    const size_t n = assay->samples->len;
    g_autofree double *quartiles = NEW(double, n);
    g_autofree double *roots = NEW(double, n);
#pragma omp parallel for if (threads_are_worthwhile(assay->parts->len * n))
    for (size_t i = 0; i < n; i++) {
        g_autofree double *counts = counts_of(assay, i);
        for (size_t k = 0; k < assay->parts->len; k++)
            roots[i] += sqrt(counts[k]);
        quartiles[i] = upper_quartile(counts, assay->parts->len) / totals[i];
    }
    if (2 * vector_count_reaching(quartiles, n, 1e-20) < n)
        return gsl_stats_max_index(roots, 1, n);
    const double mean = vector_sum(quartiles, n) / (double)n;
    for (size_t i = 0; i < n; i++)
        quartiles[i] = fabs(quartiles[i] - mean);
    return gsl_stats_min_index(quartiles, 1, n);
}

static double mean_rank(const double *x, size_t n, double value)
{
    size_t twice = 1;
    for (size_t k = 0; k < n; k++)
        twice += (size_t)(x[k] < value) + (x[k] <= value);
    return (double)twice / 2;
}

/* Gives no weight to the values whose rank is within `share` of either end. Tied values share their
 * mean rank, and so stay or go together. */
static void trim(const double *x, size_t n, double share, double *weights)
{
    const size_t cut = (size_t)floor((double)n * share);
    g_autofree double *scratch = g_memdup2(x, n * sizeof *x);
    const double low = gsl_stats_select(scratch, 1, n, cut);
    const double high = gsl_stats_select(scratch, 1, n, n - 1 - cut);
    const bool low_goes = mean_rank(x, n, low) < (double)(cut + 1);
    const bool high_goes = mean_rank(x, n, high) > (double)(n - cut);
    for (size_t k = 0; k < n; k++)
        if (x[k] < low || x[k] > high || (x[k] == low && low_goes) || (x[k] == high && high_goes))
            weights[k] = 0;
}

/* With shares s = y/N here and s' = y'/N' in the reference, M = log2(s/s') and A = log2(s s')/2.
 * This is the mean of the M that survive both trims, weighted by 1/((1 − s)/y + (1 − s')/y'). */
static double log_factor(const double *counts, double total, const double *reference,
                         double reference_total, size_t p)
{
    g_autofree double *ratios = NEW(double, p);
    g_autofree double *abundances = NEW(double, p);
    g_autofree double *weights = NEW(double, p);
    size_t n = 0;
    for (size_t k = 0; k < p; k++) {
        if (counts[k] == 0 || reference[k] == 0)
            continue;
        const double share = counts[k] / total;
        const double other = reference[k] / reference_total;
        ratios[n] = log2(share / other);
        abundances[n] = (log2(share) + log2(other)) / 2;
        weights[n++] = 1 / ((1 - share) / counts[k] + (1 - other) / reference[k]);
    }
    if (vector_count_reaching(ratios, n, 1e-6) == 0)
        return 0;
    trim(ratios, n, ratio_trim, weights);
    trim(abundances, n, abundance_trim, weights);
    const double mean = vector_dot(ratios, weights, n) / vector_sum(weights, n);
    return isfinite(mean) ? mean : 0;
}

double *tmm_library_sizes(const Assay *assay, size_t *counted)
{
    Assay seen = *assay;
    g_autoptr(GArray) parts = seen.parts = counted_parts(assay);
    double *sizes = assay_totals(&seen);
    *counted = parts->len;
    if (parts->len == 0)
        return sizes;
    const size_t n = assay->samples->len;
    const size_t chosen = reference_sample(&seen, sizes);
    g_autofree double *reference = counts_of(&seen, chosen);
    g_autofree double *factors = NEW(double, n);
#pragma omp parallel for if (threads_are_worthwhile(parts->len * n))
    for (size_t i = 0; i < n; i++) {
        g_autofree double *counts = counts_of(&seen, i);
        factors[i] = log_factor(counts, sizes[i], reference, sizes[chosen], parts->len);
    }
    vector_centre(factors, n);
    for (size_t i = 0; i < n; i++)
        sizes[i] *= exp2(factors[i]);
    return sizes;
}

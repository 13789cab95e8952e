#include "prepare/sizes.h"

#include "base/numeric.h"
#include "base/value_summary.h"
#include "prepare/tmm.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* Centring p independent parts of one variance gives each pair a correlation of −1/(p − 1). */
static SampleSizes sizes_of(const Assay *assay, double *of_sample, size_t parts)
{
    const size_t n = assay->samples->len;
    return (SampleSizes){ of_sample, vector_sum(of_sample, n) / (double)n,
                          parts ? 1 / fmax((double)parts - 1, 1) : 0, assay->is_whole, 1 };
}

SampleSizes sizes_total(const Assay *assay, double prevalence G_GNUC_UNUSED)
{
    return sizes_of(assay, assay_totals(assay), 0);
}

SampleSizes sizes_tmm(const Assay *assay, double prevalence G_GNUC_UNUSED)
{
    size_t counted = 0;
    double *sizes = tmm_library_sizes(assay, &counted);
    return sizes_of(assay, sizes, counted);
}

void sizes_take_logs(double *values, size_t n, bool is_whole)
{
    const double for_zero = is_whole ? 0 : value_summary(values, n).least_positive / 2;
    for (size_t i = 0; i < n; i++)
        values[i] = log(is_whole ? values[i] + 0.5 : values[i] == 0 ? for_zero : values[i]);
}

static bool is_prevalent(const double *values, size_t n, double prevalence)
{
    size_t seen = 0;
    for (size_t i = 0; i < n; i++)
        seen += values[i] > 0;
    return seen > 0 && (double)seen >= prevalence * (double)n &&
           value_summary(values, n).least >= 0;
}

double sizes_slope(const double *y, const double *x, size_t n)
{
    double count = 0;
    double mean = 0;
    for (size_t i = 0; i < n; i++)
        mean += isnan(y[i]) ? 0 : (x[i] - mean) / ++count;
    double products = 0;
    double squares = 0;
    for (size_t i = 0; i < n; i++) {
        products += isnan(y[i]) ? 0 : (x[i] - mean) * y[i];
        squares += isnan(y[i]) ? 0 : (x[i] - mean) * (x[i] - mean);
    }
    return squares > 1e-20 * count ? products / squares : 1;
}

bool sizes_is_seldom_zero(const double *values, size_t n)
{
    size_t zeros = 0;
    for (size_t i = 0; i < n; i++)
        zeros += values[i] == 0;
    return 10 * zeros <= n;
}

/* A missing value counts as the part's mean, so that a gap does not move the sample's centre. */
static void add_logs(double *sums, const double *logs, size_t n)
{
    double mean = 0;
    double count = 0;
    for (size_t i = 0; i < n; i++)
        mean += isnan(logs[i]) ? 0 : (logs[i] - mean) / ++count;
    for (size_t i = 0; i < n; i++)
        sums[i] += isnan(logs[i]) ? mean : logs[i];
}

SampleSizes sizes_mean_log(const Assay *assay, double prevalence)
{
    const size_t n = assay->samples->len;
    double *means = NEW(double, n);
    g_autofree double *row = NEW(double, n);
    g_autofree double *common_sums = NEW(double, n);
    size_t parts = 0;
    size_t common = 0;
    for (size_t k = 0; k < assay->parts->len; k++) {
        if (!is_prevalent(assay_row(assay, k, row), n, prevalence))
            continue;
        const bool is_common = sizes_is_seldom_zero(row, n);
        sizes_take_logs(row, n, assay->is_whole);
        add_logs(means, row, n);
        if (is_common)
            add_logs(common_sums, row, n);
        common += is_common;
        parts++;
    }
    for (size_t i = 0; i < n; i++)
        means[i] /= (double)MAX(parts, 1);
    SampleSizes sizes = sizes_of(assay, means, parts);
    sizes.common_slope = common ? sizes_slope(common_sums, means, n) / (double)common : 1;
    return sizes;
}

/* Reorders the values. NaN if all are missing. */
static double median_of_present(double *values, size_t n)
{
    const size_t count = vector_present(values, n, values);
    return count ? gsl_stats_median(values, 1, count) : NAN;
}

/* A zero gives no quotient: it is below the limit of detection, however dilute the sample. */
static double median_quotient(const Assay *assay, size_t sample, const double *reference)
{
    g_autofree double *quotients = NEW(double, assay->parts->len);
    for (size_t k = 0; k < assay->parts->len; k++) {
        const double value = assay_value(assay, k, sample);
        quotients[k] = value > 0 && reference[k] > 0 ? value / reference[k] : NAN;
    }
    const double median = median_of_present(quotients, assay->parts->len);
    return isnan(median) ? 1 : median;
}

/* Probabilistic quotient normalisation (Dieterle, Ross, Schlotterbeck and Senn 2006). */
SampleSizes sizes_quotient(const Assay *assay, double prevalence G_GNUC_UNUSED)
{
    const size_t n = assay->samples->len;
    g_autofree double *reference = NEW(double, assay->parts->len);
    g_autofree double *row = NEW(double, n);
    size_t parts = 0;
    for (size_t k = 0; k < assay->parts->len; k++) {
        reference[k] = median_of_present(assay_row(assay, k, row), n);
        parts += reference[k] > 0;
    }
    double *quotients = NEW(double, n);
#pragma omp parallel for if (threads_are_worthwhile(parts * n))
    for (size_t i = 0; i < n; i++)
        quotients[i] = median_quotient(assay, i, reference);
    return sizes_of(assay, quotients, parts);
}

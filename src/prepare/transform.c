#include "prepare/transform.h"

#include "base/numeric.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <math.h>

static bool is_positive(double value)
{
    return value > 0;
}

static bool is_above_minus_one(double value)
{
    return value > -1;
}

static bool is_count(double value)
{
    return value >= 0;
}

static void apply_log2(double *values, size_t n, const double *totals G_GNUC_UNUSED)
{
    for (size_t i = 0; i < n; i++)
        values[i] = log2(values[i]);
}

static void apply_log1p(double *values, size_t n, const double *totals G_GNUC_UNUSED)
{
    for (size_t i = 0; i < n; i++)
        values[i] = log1p(values[i]);
}

static void apply_logcpm(double *values, size_t n, const double *totals)
{
    for (size_t i = 0; i < n; i++)
        values[i] = log2((values[i] + 0.5) / (totals[i] + 1) * 1e6);
}

static void apply_rank_normal(double *values, size_t n, const double *totals G_GNUC_UNUSED)
{
    size_t present = 0;
    for (size_t i = 0; i < n; i++) {
        present += isnan(values[i]) ? 0U : 1U;
        values[i] = isnan(values[i]) ? INFINITY : values[i];
    }
    /* Missing values rank last, and so leave the others' ranks as they are. */
    vector_rank(values, n);
    for (size_t i = 0; i < n; i++)
        values[i] = values[i] > (double)present
                        ? NAN
                        : gsl_cdf_ugaussian_Pinv((values[i] - 0.5) / (double)present);
}

const Transform transforms[] = {
    { .name = "none", .means = "the values as they are" },
    { .name = "log2",
      .means = "log2(x), for intensities and concentrations",
      .apply = apply_log2,
      .accepts = is_positive,
      .needs = "values above 0; for zeros use log1p, and values below 0 may be logged already" },
    { .name = "log1p",
      .means = "ln(1 + x), for values that can be zero",
      .apply = apply_log1p,
      .accepts = is_above_minus_one,
      .needs = "values above -1; these may be logged already" },
    { .name = "logcpm",
      .means = "log2 counts per million, for sequencing counts",
      .apply = apply_logcpm,
      .needs_totals = true,
      .accepts = is_count,
      .needs = "counts; these may be logged already" },
    { .name = "rank-normal",
      .means = "normal scores of the ranks, against skew and outliers",
      .apply = apply_rank_normal },
    { .name = NULL },
};

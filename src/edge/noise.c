/* Scale each feature to length 1. The variance of a null correlation is about Σ xᵢ²yᵢ², and for
 * normal data m times that is 1 + 2ρ² (Isserlis 1918). The inflation is the ratio of those two,
 * each averaged over the pairs. Neither average needs a pass over the pairs. */
#include "edge/noise.h"

#include "base/gram.h"
#include "base/numeric.h"

#include <float.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { SIMULATED = 200 }; /* features, whose pairs give a mean square to about 1% */

/* Copies a feature at length 1, with 0 for a missing value; false if it does not vary. */
static bool copy_unit(const double *x, size_t m, double *out)
{
#pragma omp simd
    for (size_t i = 0; i < m; i++)
        out[i] = x[i] == x[i] ? x[i] : 0;
    vector_normalise(out, m);
    return isfinite(out[0]);
}

/* Returns how many of the features vary, and are copied. */
static size_t copy_units(const gsl_matrix *centred, gsl_matrix *unit)
{
    g_autofree bool *varies = NEW(bool, centred->size1);
#pragma omp parallel for if (threads_are_worthwhile(centred->size1 * centred->size2))
    for (size_t f = 0; f < centred->size1; f++)
        varies[f] = copy_unit(matrix_row(centred, f), centred->size2, matrix_row(unit, f));
    size_t count = 0;
    for (size_t f = 0; f < centred->size1; f++)
        if (varies[f])
            gsl_matrix_swap_rows(unit, count++, f);
    return count;
}

/* Each feature has a mean of Σ xᵢ²yᵢ² over its partners. This is the lower median of those, so that
 * an outlier in just a few features is left to their own jackknife. */
static double typical_fourth_moment(const gsl_matrix *unit)
{
    const size_t p = unit->size1;
    const size_t m = unit->size2;
    g_autofree double *totals = NEW(double, m);
    g_autofree double *sums = NEW(double, p);
    for (size_t f = 0; f < p; f++) {
        const double *x = matrix_row(unit, f);
#pragma omp simd
        for (size_t i = 0; i < m; i++)
            totals[i] += x[i] * x[i];
    }
#pragma omp parallel for if (threads_are_worthwhile(p * m))
    for (size_t f = 0; f < p; f++) {
        const double *x = matrix_row(unit, f);
        double sum = 0;
#pragma omp simd reduction(+ : sum)
        for (size_t i = 0; i < m; i++)
            sum += x[i] * x[i] * (totals[i] - x[i] * x[i]);
        sums[f] = sum;
    }
    return gsl_stats_select(sums, 1, p, (p - 1) / 2) / (double)(p - 1);
}

/* r², summed over the ordered pairs of distinct features. */
static double sum_squared_correlations(const gsl_matrix *unit, Error *err)
{
    g_autoptr(gsl_matrix) gram = gram_new(unit, err);
    return gram ? gram_sum_of_squares(gram) - (double)unit->size1 : NAN;
}

/* For one pair, m Σ xᵢ²yᵢ² has a standard error of 2/√m. A mean over pairs has less, but not below
 * the share that it keeps through `shared`, the mean of ρ². An excess counts from two standard
 * errors. */
static bool is_beyond_chance(double inflation, double m, double pairs, double shared)
{
    return inflation - 1 > 2 * (2 / sqrt(m)) * sqrt(1 / pairs + shared * shared);
}

double noise_inflation(const gsl_matrix *centred, double effective, Error *err)
{
    g_autoptr(gsl_matrix) unit = matrix_new(centred->size1, centred->size2, err);
    if (!unit)
        return NAN;
    unit->size1 = copy_units(centred, unit);
    if (unit->size1 < 3)
        return 1;
    const double m = (double)unit->size2;
    const double pairs = (double)unit->size1 * (double)(unit->size1 - 1) / 2;
    const double fourth = m * typical_fourth_moment(unit);
    if (!is_beyond_chance(fourth, m, pairs, 0))
        return 1;
    const double mean_square = sum_squared_correlations(unit, err) / (2 * pairs);
    const double shared = at_least(mean_square - 1 / effective, 0);
    const double inflation = fourth / (1 + 2 * shared);
    return isnan(inflation) || is_beyond_chance(inflation, m, pairs, shared) ? inflation : 1;
}

double *noise_scales(const gsl_matrix *centred)
{
    const size_t m = centred->size2;
    g_autofree double *unit = NEW(double, m);
    double *scales = NEW(double, m);
    for (size_t f = 0; f < centred->size1; f++)
        if (copy_unit(matrix_row(centred, f), m, unit))
            for (size_t i = 0; i < m; i++)
                scales[i] += unit[i] * unit[i];
    for (size_t i = 0; i < m; i++)
        scales[i] = sqrt(at_least(scales[i], DBL_EPSILON));
    return scales;
}

/* The geometric mean of each sample's sizes, zeros aside. A sample that dominates every feature's
 * length shrinks its own standardised values, so noise_scales understates it, and this does not. */
static double *typical_sizes(const gsl_matrix *centred)
{
    const size_t m = centred->size2;
    g_autofree double *unit = NEW(double, m);
    g_autofree double *counts = NEW(double, m);
    double *scales = NEW(double, m);
    for (size_t f = 0; f < centred->size1; f++) {
        const bool varies = copy_unit(matrix_row(centred, f), m, unit);
        for (size_t i = 0; varies && i < m; i++)
            if (fabs(unit[i]) > DBL_EPSILON)
                scales[i] += (log(fabs(unit[i])) - scales[i]) / ++counts[i];
    }
    for (size_t i = 0; i < m; i++)
        scales[i] = exp(scales[i]);
    return scales;
}

/* Sets `x` to the centred ranks, at length 1, of one simulated feature's weighted residuals. */
static void draw_ranks(const Crossfit *crossfit, const double *scales, size_t m, Random *random,
                       double *x)
{
    g_autofree uint32_t *order = NEW(uint32_t, m);
    for (size_t i = 0; i < m; i++)
        x[i] = scales[i] * random_normal(random);
    crossfit_apply(crossfit, x);
    for (size_t i = 0; i < m; i++)
        x[i] *= crossfit->weights[i];
    vector_order(x, m, order);
    for (size_t place = 0; place < m; place++)
        x[order[place]] = (double)place - (double)(m - 1) / 2;
    vector_normalise(x, m);
}

/* The mean r² between the ranks of independent features that have the table's noise. */
static double simulated_mean_square(const Residuals *residuals, Error *err)
{
    const size_t m = residuals->values->size2;
    g_autoptr(gsl_matrix) ranks = matrix_new(SIMULATED, m, err);
    if (!ranks)
        return NAN;
    g_autofree double *scales = typical_sizes(residuals->values);
    Random random;
    random_seed(&random, 1);
    for (size_t f = 0; f < SIMULATED; f++)
        draw_ranks(residuals->crossfit, scales, m, &random, matrix_row(ranks, f));
    return sum_squared_correlations(ranks, err) / (SIMULATED * (SIMULATED - 1));
}

/* A null correlation of ν equally noisy samples has a mean square of 1/ν. The pattern passes for
 * correlation between the features, so the table is judged against the simulated mean square. Its
 * effect falls as terms/m, and large tables are spared the simulation. */
double noise_inflation_of_ranks(const Residuals *residuals, Error *err)
{
    if (!residuals->crossfit || !residuals->adjusted ||
        residuals->values->size2 > SIMULATED * residuals_terms(residuals))
        return 1;
    const double at_most = noise_inflation(residuals->values, 1, err);
    if (!(at_most > 1))
        return at_most;
    const double mean_square = simulated_mean_square(residuals, err);
    const double of_values =
        isnan(mean_square) ? NAN : noise_inflation(residuals->values, 1 / mean_square, err);
    return of_values > 1 ? residuals->crossfit->effective * mean_square : of_values;
}

/* Scale each feature to length 1. The variance of a null correlation is about Σ xᵢ²yᵢ², and for
 * normal data m times that is 1 + 2ρ² (Isserlis 1918). The inflation is the ratio of those two,
 * each averaged over all pairs. Neither average needs a pass over the pairs. */
#include "edge/noise.h"

#include "base/numeric.h"

#include <gsl/gsl_blas.h>
#include <math.h>

/* Copies the features that vary, each scaled to length 1 and with 0 for a missing value. Returns
 * how many there are. */
static size_t copy_units(const gsl_matrix *centred, gsl_matrix *unit)
{
    const size_t m = centred->size2;
    size_t count = 0;
    for (size_t f = 0; f < centred->size1; f++) {
        const double *x = matrix_row(centred, f);
        double *out = matrix_row(unit, count);
#pragma omp simd
        for (size_t i = 0; i < m; i++)
            out[i] = x[i] == x[i] ? x[i] : 0;
        vector_normalise(out, m);
        count += isfinite(out[0]) ? 1U : 0U;
    }
    return count;
}

/* Σ xᵢ²yᵢ², summed over the ordered pairs of distinct features. */
static double sum_fourth_moments(const gsl_matrix *unit)
{
    const size_t m = unit->size2;
    g_autofree double *totals = NEW(double, m);
    double own = 0;
    for (size_t f = 0; f < unit->size1; f++) {
        const double *x = matrix_row(unit, f);
#pragma omp simd reduction(+ : own)
        for (size_t i = 0; i < m; i++) {
            totals[i] += x[i] * x[i];
            own += x[i] * x[i] * x[i] * x[i];
        }
    }
    return vector_dot(totals, totals, m) - own;
}

/* r², summed likewise. U Uᵀ and UᵀU have the same sum of squares, so the smaller is used. */
static double sum_squared_correlations(const gsl_matrix *unit, Error *err)
{
    const size_t side = MIN(unit->size1, unit->size2);
    g_autoptr(gsl_matrix) gram = matrix_new(side, side, err);
    if (!gram)
        return NAN;
    gsl_blas_dsyrk(CblasLower, side == unit->size1 ? CblasNoTrans : CblasTrans, 1, unit, 0, gram);
    double sum = 0;
    for (size_t j = 0; j < side; j++) {
        const double *row = matrix_row(gram, j);
        sum += 2 * vector_dot(row, row, j) + row[j] * row[j];
    }
    return sum - (double)unit->size1;
}

/* For one pair, m Σ xᵢ²yᵢ² has a standard error of 2/√m. A mean over pairs has less, but not below
 * the share that correlated features have in common. An excess counts from two standard errors. */
static bool is_beyond_chance(double inflation, double m, double pairs, double mean_square)
{
    return inflation - 1 > 2 * (2 / sqrt(m)) * sqrt(1 / pairs + mean_square * mean_square);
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
    const double fourth = m * sum_fourth_moments(unit) / (2 * pairs);
    if (!is_beyond_chance(fourth, m, pairs, 0))
        return 1;
    const double mean_square = sum_squared_correlations(unit, err) / (2 * pairs);
    const double inflation = fourth / (1 + 2 * at_least(mean_square - 1 / effective, 0));
    return isnan(inflation) || is_beyond_chance(inflation, m, pairs, mean_square) ? inflation : 1;
}

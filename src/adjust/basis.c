#include "adjust/basis.h"

#include "base/numeric.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* Maps x onto [-1, 1], so that its powers neither overflow nor hide each other. */
static void standardise(const double *x, size_t fitted, size_t n, double *out)
{
    double least = 0;
    double most = 0;
    gsl_stats_minmax(&least, &most, x, 1, fitted);
#pragma omp simd
    for (size_t i = 0; i < n; i++)
        out[i] = 2 * (x[i] - least) / (most - least) - 1;
}

static void expand_powers(const double *x, size_t fitted, gsl_matrix *out)
{
    standardise(x, fitted, out->size2, matrix_row(out, 0));
    for (size_t power = 1; power < out->size1; power++)
        for (size_t i = 0; i < out->size2; i++)
            matrix_row(out, power)[i] = matrix_row(out, power - 1)[i] * matrix_row(out, 0)[i];
}

/* The cubic that starts at `knot`, over its distance from the last knot, which is 1. */
static double ramp(double u, double knot)
{
    return knot < 1 && u > knot ? pow(u - knot, 3) / (1 - knot) : 0;
}

/* A natural cubic spline in the truncated power basis (Hastie, Tibshirani and Friedman 2009,
 * section 5.2.1). It spans what R's ns(x, df) spans: knots at the quantiles, linear beyond the
 * range. */
static void expand_spline(const double *x, size_t fitted, gsl_matrix *out)
{
    const size_t n = out->size2;
    const size_t df = out->size1;
    double *u = matrix_row(out, 0);
    standardise(x, fitted, n, u);
    g_autofree double *sorted = g_memdup2(u, fitted * sizeof *u);
    vector_sort(sorted, fitted);
    double knots[MOST_SPLINE_DF] = { 0 };
    for (size_t k = 0; k < df; k++)
        knots[k] = gsl_stats_quantile_from_sorted_data(sorted, 1, fitted, (double)k / (double)df);
    for (size_t i = 0; i < n; i++) {
        const double last = ramp(u[i], knots[df - 1]);
        for (size_t k = 0; k + 1 < df; k++)
            matrix_row(out, k + 1)[i] = ramp(u[i], knots[k]) - last;
    }
}

enum { LINEAR, INTERCEPT, QUADRATIC, CUBIC, SPLINE, AUTO, END };

const Basis bases[] = {
    [LINEAR] = { "linear", NULL, "a straight line in each numeric covariate", 1,
                 .expand = expand_powers },
    [INTERCEPT] = { "intercept", NULL, "a constant: removes nothing but the overall mean",
                    .terms = 0 },
    [QUADRATIC] = { "quadratic", NULL, "a parabola: allows one bend", 2, .expand = expand_powers },
    [CUBIC] = { "cubic", NULL, "a cubic: allows two bends", 3, .expand = expand_powers },
    [SPLINE] = { "spline", "DF", "a natural spline: any smooth curve, given enough samples", 4,
                 .expand = expand_spline },
    [AUTO] = { "auto", NULL, "linear, or a spline if the features show a curve", 1, expand_powers,
               true },
    [END] = { .name = NULL },
};

const Basis *const linear_basis = &bases[LINEAR];
const Basis *const quadratic_basis = &bases[QUADRATIC];
const Basis *const spline_basis = &bases[SPLINE];

#include "infer/stacked.h"

#include "base/numeric.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_math.h>
#include <gsl/gsl_statistics_double.h>
#include <string.h>

/* Writes a feature's scores in one group; false if it has none. */
static bool write_scores(const Measure *measure, const Residuals *group, Inference inference,
                         size_t feature, double *x)
{
    const size_t m = group->members->len;
    memcpy(x, matrix_row(group->values, feature), m * sizeof *x);
    if (isnan(x[0]) && vector_count_reaching(x, m, 0) == 0)
        return false;
    for (size_t i = 0; group->cohort->has_gaps && i < m; i++)
        x[i] = isnan(x[i]) ? 0 : x[i];
    if (measure->by_moments) {
        residuals_weigh(group, inference, x);
    } else {
        vector_rank(x, m);
        vector_centre(x, m);
    }
    if (measure->in_units)
        gsl_vector_scale(&(gsl_vector){ .size = m, .stride = 1, .data = x }, 1 / sqrt((double)m));
    else
        vector_normalise(x, m);
    return !isnan(x[0]);
}

gsl_matrix *stacked_scores(const Measure *measure, const Fit *fit, Inference inference,
                           double *marks, Error *err)
{
    const size_t baseline = fit->groups[0].members->len;
    gsl_matrix *z = matrix_new(cohort_features(fit->cohort), fit_samples(fit), err);
    for (size_t f = 0; z && f < z->size1; f++) {
        double *row = matrix_row(z, f);
        const bool varies = write_scores(measure, &fit->groups[0], inference, f, row) &&
                            write_scores(measure, &fit->groups[1], inference, f, row + baseline);
        marks[f] = varies ? 0 : NAN;
        if (!varies)
            vector_fill(row, z->size2, 0);
    }
    return z;
}

/* tr(A Aᵀ B Bᵀ), through whichever matrices are smaller. NaN on failure. */
static double trace_of_product(const gsl_matrix *a, const gsl_matrix *b, Error *err)
{
    const bool is_wide = a->size1 * a->size1 < a->size2 * b->size2;
    g_autoptr(gsl_matrix) x =
        matrix_new(is_wide ? a->size1 : a->size2, is_wide ? a->size1 : b->size2, err);
    g_autoptr(gsl_matrix) y = x && is_wide ? matrix_new(a->size1, a->size1, err) : NULL;
    if (!x || (is_wide && !y))
        return NAN;
    if (is_wide) {
        gsl_blas_dgemm(CblasNoTrans, CblasTrans, 1, a, a, 0, x);
        gsl_blas_dgemm(CblasNoTrans, CblasTrans, 1, b, b, 0, y);
    } else {
        gsl_blas_dgemm(CblasTrans, CblasNoTrans, 1, a, b, 0, x);
    }
    return vector_dot(x->data, is_wide ? y->data : x->data, x->size1 * x->size2);
}

/* tr(ρ²) from the sample's tr(R²), for p features on ν degrees of freedom (Srivastava 2005). */
static double unbiased_trace(double trace, double p, double df)
{
    return at_least((trace - p * p / df) * df * df / ((df - 1) * (df + 2)), p);
}

/* tr((w ρ₀ + (1 − w) ρ₁)²), from tr(ρ₀²), tr(ρ₀ρ₁) and tr(ρ₁²). */
static double mixture_trace(const double *traces, double w)
{
    return w * w * traces[0] + 2 * w * (1 - w) * traces[1] + (1 - w) * (1 - w) * traces[2];
}

/* What samples that differ in noise add to tr(R²): Σ g² − (Σ g)²/n, for their sums of squares g. */
static double trace_from_noise(const gsl_matrix *scores)
{
    g_autofree double *squares = NEW(double, scores->size2);
    for (size_t f = 0; f < scores->size1; f++)
        for (size_t i = 0; i < scores->size2; i++)
            squares[i] += gsl_pow_2(matrix_row(scores, f)[i]);
    return gsl_stats_tss(squares, 1, scores->size2);
}

/* For a feature that is independent of its partners, the variance of its sum of squares is
 * proportional to tr((ρ₀/ν₀ + ρ₁/ν₁)²), where ρ is the partners' correlation matrix in a group. In
 * a permutation both groups have the pooled matrix, which weighs the two the other way round.
 * If ρ₀ = ρ₁, then tr(ρ₀ρ₁) stands for all three traces, and only noise sets the groups apart. */
static double inflation_among(gsl_matrix *z, const Fit *fit, FeatureSpan partners, double p,
                              StackedNull null, Error *err)
{
    const size_t rows = partners.end - partners.first;
    const size_t baseline = fit->groups[0].members->len;
    gsl_matrix_view a = gsl_matrix_submatrix(z, partners.first, 0, rows, baseline);
    gsl_matrix_view b =
        gsl_matrix_submatrix(z, partners.first, baseline, rows, z->size2 - baseline);
    double traces[] = { trace_of_product(&a.matrix, &a.matrix, err),
                        trace_of_product(&a.matrix, &b.matrix, err),
                        trace_of_product(&b.matrix, &b.matrix, err) };
    if (isnan(vector_sum(traces, G_N_ELEMENTS(traces))))
        return NAN;
    const double df[] = { residuals_effective(&fit->groups[0]),
                          residuals_effective(&fit->groups[1]) };
    const bool are_equal = null == SAME_NETWORKS;
    traces[0] =
        are_equal ? traces[1] + trace_from_noise(&a.matrix) : unbiased_trace(traces[0], p, df[0]);
    traces[2] =
        are_equal ? traces[1] + trace_from_noise(&b.matrix) : unbiased_trace(traces[2], p, df[1]);
    const double share = df[0] / (df[0] + df[1]);
    return fmax(sqrt(mixture_trace(traces, 1 - share) / mixture_trace(traces, share)), 1);
}

double *stacked_inflations(const Fit *fit, StackedNull null, Error *err)
{
    const Family family = family_of(fit->cohort);
    g_autofree double *marks = NEW(double, family.features);
    g_autofree double *inflations = NEW(double, family.features);
    g_autoptr(gsl_matrix) z =
        stacked_scores(&pearson_measure, fit, INFERENCE_CLASSICAL, marks, err);
    for (size_t s = 0; z && s < SPANS; s++) {
        const FeatureSpan span = span_of(family, s);
        const FeatureSpan partners = span_partners(family, s);
        if (span.first == span.end)
            continue;
        const size_t defined =
            vector_count_reaching(marks + partners.first, partners.end - partners.first, 0);
        const double inflation = inflation_among(z, fit, partners, (double)defined, null, err);
        if (isnan(inflation))
            return NULL;
        vector_fill(inflations + span.first, span.end - span.first, inflation);
    }
    return z ? g_steal_pointer(&inflations) : NULL;
}

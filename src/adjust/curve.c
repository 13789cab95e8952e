#include "adjust/curve.h"

#include "base/numeric.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>
#include <gsl/gsl_statistics_double.h>
#include <string.h>

enum { GRID_POINTS = 81 };

static Covariate covariate_at(const Fit *fit, size_t index)
{
    if (index < fit->covariates->len)
        return g_array_index(fit->covariates, Covariate, index);
    /* The intercept basis has kept none of them. */
    g_autoptr(GArray) all = covariates_new(fit->cohort, linear_basis, 1, NULL);
    return g_array_index(all, Covariate, index);
}

static void lay_grid(MeanCurve *curve)
{
    if (curve->covariate.is_factor) {
        curve->x = g_memdup2(curve->at, curve->samples * sizeof *curve->at);
        curve->count = vector_distinct(curve->x, curve->samples);
        return;
    }
    double least = 0;
    double most = 0;
    gsl_stats_minmax(&least, &most, curve->at, 1, curve->samples);
    curve->count = GRID_POINTS;
    curve->x = NEW(double, GRID_POINTS);
    for (size_t k = 0; k < GRID_POINTS; k++)
        curve->x[k] = least + (most - least) * (double)k / (GRID_POINTS - 1);
}

static double root_of(const ModelMatrix *model, size_t sample)
{
    return model->roots ? model->roots[sample] : 1;
}

static bool is_held(const Crossfit *crossfit, size_t sample, size_t fold)
{
    return fold != ALL_SAMPLES && crossfit_fold_of(crossfit, sample) == fold;
}

/* Puts in each gap its prediction from the samples outside the fold, which leaves their fit as it
 * is. A little ridge stands in for the terms that they cannot estimate. */
static void fill_gaps(const Crossfit *crossfit, size_t fold, double *y)
{
    const gsl_matrix *q = crossfit->model->q;
    g_autofree double *space = NEW(double, q->size1 *(q->size1 + 1));
    gsl_vector_view beta = gsl_vector_view_array(space, q->size1);
    gsl_matrix_view normal = gsl_matrix_view_array(space + q->size1, q->size1, q->size1);
    gsl_matrix_add_diagonal(&normal.matrix, 1 + 1e-11);
    for (size_t i = 0; i < q->size2; i++) {
        gsl_vector_const_view terms = gsl_matrix_const_column(q, i);
        if (isnan(y[i]) || is_held(crossfit, i, fold))
            gsl_blas_dsyr(CblasLower, -1, &terms.vector, &normal.matrix);
        else
            gsl_blas_daxpy(y[i], &terms.vector, &beta.vector);
    }
    gsl_linalg_cholesky_decomp1(&normal.matrix);
    gsl_linalg_cholesky_svx(&normal.matrix, &beta.vector);
    for (size_t i = 0; i < q->size2; i++)
        if (isnan(y[i]))
            y[i] = cblas_ddot((int)q->size1, space, 1, q->data + i, (int)q->tda);
}

/* The fit to the values without a fold, at every column of q. It is the fit to all samples once the
 * fold's values are replaced by their predictions from the others. */
static double *predict(const ModelMatrix *model, const Crossfit *crossfit, const double *values,
                       size_t fold)
{
    const gsl_matrix *q = model->q;
    const size_t m = q->size2 - model->probes;
    g_autofree double *y = g_memdup2(values, m * sizeof *y);
    if (isnan(vector_sum(y, m)))
        fill_gaps(crossfit, fold, y);
    g_autofree double *target = g_memdup2(y, m * sizeof *y);
    crossfit_apply(crossfit, target);
    for (size_t i = 0; i < m; i++) {
        const bool held = is_held(crossfit, i, fold);
        target[i] = root_of(model, i) * (held ? y[i] - target[i] : y[i]);
    }
    double *fitted = NEW(double, q->size2);
    for (size_t t = 0; t < q->size1; t++)
        cblas_daxpy((int)q->size2, vector_dot(matrix_row(q, t), target, m), matrix_row(q, t), 1,
                    fitted, 1);
    for (size_t i = 0; i < m; i++)
        fitted[i] /= root_of(model, i);
    return fitted;
}

/* The probes are the samples' own values of the covariate, and then the grid. */
static bool trace_fitted(MeanCurve *curve, const Fit *fit, const CurveOptions *options, Error *err)
{
    const Residuals *residuals = &fit->groups[options->group];
    const size_t m = curve->samples;
    g_autofree double *x = NEW(double, m + curve->count);
    memcpy(x, curve->at, m * sizeof *x);
    memcpy(x + m, curve->x, curve->count * sizeof *x);
    const Probes probes = { options->covariate, x, m + curve->count };
    g_autoptr(ModelMatrix) model =
        model_matrix_probed(fit->cohort, fit->covariates, residuals->members, &probes, err);
    if (!model)
        return false;
    g_autofree double *fitted = predict(model, residuals->crossfit, curve->values, options->fold);
    double *others = fitted;
    for (size_t i = 0; i < m; i++)
        others[i] -= fitted[m + i];
    const double average = vector_sum(others, m) / (double)m;
    for (size_t i = 0; i < m; i++)
        curve->values[i] -= others[i] - average;
    curve->mean = NEW(double, curve->count);
    for (size_t k = 0; k < curve->count; k++)
        curve->mean[k] = fitted[2 * m + k] + average;
    return true;
}

static void trace_known(MeanCurve *curve, const double *residuals)
{
    g_autofree uint32_t *order = NEW(uint32_t, curve->samples);
    vector_order(curve->at, curve->samples, order);
    curve->x = NEW(double, curve->samples);
    curve->mean = NEW(double, curve->samples);
    for (size_t k = 0; k < curve->samples; k++) {
        const size_t i = order[k];
        if (isnan(residuals[i]) || (curve->count > 0 && curve->at[i] == curve->x[curve->count - 1]))
            continue;
        curve->x[curve->count] = curve->at[i];
        curve->mean[curve->count++] = curve->values[i] - residuals[i];
    }
}

static bool check_traceable(const Fit *fit, const CurveOptions *options, Error *err)
{
    if (options->covariate >= cohort_covariates(fit->cohort))
        return fail(err, "no mean is fitted along a covariate; choose one with --adjust");
    if (!fit->groups[options->group].crossfit && cohort_covariates(fit->cohort) > 1)
        return fail(err,
                    "true means can be drawn along a single covariate only; use --mean fitted");
    return true;
}

MeanCurve *mean_curve_new(const Fit *fit, const CurveOptions *options, Error *err)
{
    if (!check_traceable(fit, options, err))
        return NULL;
    const Residuals *residuals = &fit->groups[options->group];
    g_autoptr(MeanCurve) curve = NEW(MeanCurve, 1);
    curve->covariate = covariate_at(fit, options->covariate);
    curve->samples = residuals->members->len;
    curve->at = NEW(double, curve->samples);
    curve->values = NEW(double, curve->samples);
    residuals_raw(residuals, options->feature, curve->values);
    for (size_t i = 0; i < curve->samples; i++)
        curve->at[i] =
            covariate_value(&curve->covariate, fit->cohort, indices_at(residuals->members, i));
    if (!residuals->crossfit) {
        trace_known(curve, matrix_row(residuals->values, options->feature));
        return g_steal_pointer(&curve);
    }
    lay_grid(curve);
    return trace_fitted(curve, fit, options, err) ? g_steal_pointer(&curve) : NULL;
}

void mean_curve_free(MeanCurve *curve)
{
    if (!curve)
        return;
    g_free(curve->x);
    g_free(curve->mean);
    g_free(curve->at);
    g_free(curve->values);
    g_free(curve);
}

#include "adjust/crossfit.h"

#include "base/numeric.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>
#include <math.h>

static const double singular_below = 1e-10;

/* The sum of the entries of (AᵀA) ∘ (BᵀB), which is also the sum of the squares of A Bᵀ. */
static double gram_product(const gsl_matrix *a, const gsl_matrix *b)
{
    const size_t q = a->size2;
    g_autofree double *grams = NEW(double, 2 * q * q);
    gsl_matrix_view left = gsl_matrix_view_array(grams, q, q);
    gsl_matrix_view right = gsl_matrix_view_array(grams + q * q, q, q);
    gsl_blas_dgemm(CblasTrans, CblasNoTrans, 1, a, a, 0, &left.matrix);
    gsl_blas_dgemm(CblasTrans, CblasNoTrans, 1, b, b, 0, &right.matrix);
    return vector_dot(grams, grams + q * q, q * q);
}

static void scale_row(gsl_matrix *matrix, size_t row, double factor)
{
    cblas_dscal((int)matrix->size2, factor, matrix_row(matrix, row), 1);
}

/* In-sample and leave-one-out residuals differ by a factor for each sample, and so share their
 * correlations, −hᵢⱼ/√((1 − hᵢ)(1 − hⱼ)). Returns the sum of their squares, or NaN. */
static double weigh_by_leverage(Crossfit *crossfit, Error *err)
{
    const gsl_matrix *q = crossfit->design->q;
    g_autoptr(gsl_matrix) u = matrix_new(q->size2, q->size1, err);
    if (!u)
        return NAN;
    gsl_matrix_transpose_memcpy(u, q);
    double diagonal = 0;
    for (size_t i = 0; i < q->size2; i++) {
        const double h = design_leverage(crossfit->design, i);
        crossfit->weights[i] = crossfit->folds.scheme == FOLDS_NONE ? 1 / sqrt(1 - h) : sqrt(1 - h);
        scale_row(u, i, 1 / sqrt(1 - h));
        diagonal += pow(h / (1 - h), 2);
    }
    return gram_product(u, u) - diagonal;
}

/* Solves for the fold's rows of `reach`, given its rows of Q in `held`. */
static bool solve_fold(const Design *design, const gsl_matrix *held, gsl_matrix *reach, Error *err)
{
    const size_t q = held->size2;
    g_autoptr(gsl_matrix) training = matrix_new(q, q, err);
    if (!training)
        return false;
    gsl_matrix_set_identity(training);
    gsl_blas_dsyrk(CblasLower, CblasTrans, -1, held, 1, training);
    gsl_linalg_cholesky_decomp1(training);
    for (size_t t = 0; t < q; t++)
        if (!(gsl_matrix_get(training, t, t) > sqrt(singular_below)))
            return fail(err,
                        "without one of the folds, %s cannot be estimated; use --folds loo, or "
                        "another --seed",
                        (const char *)design->terms->pdata[t]);
    gsl_matrix_memcpy(reach, held);
    gsl_blas_dtrsm(CblasRight, CblasLower, CblasTrans, CblasNonUnit, 1, training, reach);
    gsl_blas_dtrsm(CblasRight, CblasLower, CblasNoTrans, CblasNonUnit, 1, training, reach);
    return true;
}

/* Gᵢⱼ is δᵢⱼ + qᵢ·wⱼ within a fold and −wᵢ·wⱼ across folds. Fills the fold's weights and its rows
 * of `scaled` (wᵢ/√Gᵢᵢ). Returns what the fold adds to Σ (scaledᵢ·scaledⱼ)², or NaN. */
static double weigh_fold(Crossfit *crossfit, size_t fold, gsl_matrix *scaled, Error *err)
{
    const gsl_matrix *q = crossfit->design->q;
    g_autoptr(GArray) members = indices_new();
    for (size_t i = 0; i < q->size2; i++)
        if (crossfit->fold[i] == fold)
            g_array_append_val(members, i);
    g_autoptr(gsl_matrix) held = matrix_new(members->len, q->size1, err);
    g_autoptr(gsl_matrix) reach = matrix_new(members->len, q->size1, err);
    if (!held || !reach)
        return NAN;
    const int terms = (int)q->size1;
    for (size_t r = 0; r < members->len; r++)
        cblas_dcopy(terms, q->data + indices_at(members, r), (int)q->tda, matrix_row(held, r), 1);
    if (!solve_fold(crossfit->design, held, reach, err))
        return NAN;
    double diagonal = 0;
    for (size_t r = 0; r < members->len; r++) {
        const size_t i = indices_at(members, r);
        const double excess = vector_dot(matrix_row(held, r), matrix_row(reach, r), q->size1);
        crossfit->weights[i] = 1 / sqrt(1 + excess);
        diagonal += pow(excess / (1 + excess), 2);
        cblas_dcopy(terms, matrix_row(reach, r), 1, matrix_row(crossfit->reach, i), 1);
        scale_row(held, r, crossfit->weights[i]);
        scale_row(reach, r, crossfit->weights[i]);
        cblas_dcopy(terms, matrix_row(reach, r), 1, matrix_row(scaled, i), 1);
    }
    return gram_product(held, reach) - diagonal - gram_product(reach, reach);
}

/* Deals the folds, and returns the sum of the residuals' squared correlations, or NaN. */
static double weigh_by_folds(Crossfit *crossfit, Random *random, Error *err)
{
    const size_t m = crossfit->design->q->size2;
    const size_t q = crossfit->design->q->size1;
    if (crossfit->folds.count > m) {
        fail(err, "%zu samples cannot fill %zu folds; use fewer, or --folds loo", m,
             crossfit->folds.count);
        return NAN;
    }
    crossfit->fold = NEW(size_t, m);
    for (size_t i = 0; i < m; i++)
        crossfit->fold[i] = i % crossfit->folds.count;
    random_shuffle(random, crossfit->fold, m);
    crossfit->reach = matrix_new(m, q, err);
    g_autoptr(gsl_matrix) scaled = matrix_new(m, q, err);
    if (!crossfit->reach || !scaled)
        return NAN;
    double sum = 0;
    for (size_t fold = 0; fold < crossfit->folds.count && !isnan(sum); fold++)
        sum += weigh_fold(crossfit, fold, scaled, err);
    return isnan(sum) ? sum : sum + gram_product(scaled, scaled);
}

Crossfit *crossfit_new(Design *design, Folds folds, Random *random, Error *err)
{
    const double m = (double)design->q->size2;
    g_autoptr(Crossfit) crossfit = NEW(Crossfit, 1);
    crossfit->design = design;
    crossfit->folds = folds;
    crossfit->weights = NEW(double, design->q->size2);
    const double overlap = folds.scheme == FOLDS_RANDOM ? weigh_by_folds(crossfit, random, err)
                                                        : weigh_by_leverage(crossfit, err);
    if (isnan(overlap))
        return NULL;
    crossfit->effective = m * m / (m + overlap);
    return g_steal_pointer(&crossfit);
}

void crossfit_free(Crossfit *crossfit)
{
    if (!crossfit)
        return;
    design_free(crossfit->design);
    gsl_matrix_free(crossfit->reach);
    g_free(crossfit->fold);
    g_free(crossfit->weights);
    g_free(crossfit);
}

/* By Woodbury's identity, a fold's held-out residuals are eₖ + Wₖ Qₖᵀ eₖ, for in-sample ones e. */
static void hold_out_folds(const Crossfit *crossfit, double *e)
{
    const gsl_matrix *q = crossfit->design->q;
    g_autofree double *sums = NEW(double, crossfit->folds.count * q->size1);
    for (size_t t = 0; t < q->size1; t++)
        for (size_t i = 0; i < q->size2; i++)
            sums[crossfit->fold[i] * q->size1 + t] += matrix_row(q, t)[i] * e[i];
    for (size_t i = 0; i < q->size2; i++)
        for (size_t t = 0; t < q->size1; t++)
            e[i] += matrix_row(crossfit->reach, i)[t] * sums[crossfit->fold[i] * q->size1 + t];
}

void crossfit_apply(const Crossfit *crossfit, double *y)
{
    const size_t m = crossfit->design->q->size2;
    design_remove(crossfit->design, y);
    if (crossfit->folds.scheme == FOLDS_RANDOM)
        hold_out_folds(crossfit, y);
    else if (crossfit->folds.scheme == FOLDS_LEAVE_ONE_OUT)
        for (size_t i = 0; i < m; i++)
            y[i] /= crossfit->weights[i] * crossfit->weights[i];
}

#include "adjust/crossfit.h"

#include "base/numeric.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>
#include <math.h>
#include <string.h>

static const double singular_below = 1e-10;

/* AᵀA, whose dot product with BᵀB is the sum of the squares of A Bᵀ. The BLAS would spend longer
 * packing a few columns than multiplying them. */
static void gram(const gsl_matrix *a, double *out)
{
    enum { FEW_COLUMNS = 4 };
    const size_t q = a->size2;
    gsl_matrix_view view = gsl_matrix_view_array(out, q, q);
    if (q > FEW_COLUMNS) {
        gsl_blas_dgemm(CblasTrans, CblasNoTrans, 1, a, a, 0, &view.matrix);
        return;
    }
    for (size_t s = 0; s < q; s++)
        for (size_t t = 0; t <= s; t++)
            out[s * q + t] = out[t * q + s] =
                cblas_ddot((int)a->size1, a->data + s, (int)a->tda, a->data + t, (int)a->tda);
}

/* Rows have a few entries each, too few to pay for a call to the BLAS. */
static void scale_row(gsl_matrix *matrix, size_t row, double factor)
{
    for (size_t t = 0; t < matrix->size2; t++)
        matrix_row(matrix, row)[t] *= factor;
}

/* In-sample and leave-one-out residuals differ by a factor for each sample, and so share their
 * correlations, −hᵢⱼ/√((1 − hᵢ)(1 − hⱼ)). Returns the sum of their squares, or NaN. */
static double weigh_by_leverage(Crossfit *crossfit, Error *err)
{
    const gsl_matrix *q = crossfit->model->q;
    g_autoptr(gsl_matrix) u = matrix_new(q->size2, q->size1, err);
    if (!u)
        return NAN;
    gsl_matrix_transpose_memcpy(u, q);
    double diagonal = 0;
    for (size_t i = 0; i < q->size2; i++) {
        const double h = model_matrix_leverage(crossfit->model, i);
        crossfit->weights[i] = crossfit->folds.scheme == FOLDS_NONE ? 1 / sqrt(1 - h) : sqrt(1 - h);
        scale_row(u, i, 1 / sqrt(1 - h));
        diagonal += pow(h / (1 - h), 2);
    }
    const size_t cells = q->size1 * q->size1;
    g_autofree double *products = NEW(double, cells);
    gram(u, products);
    return vector_dot(products, products, cells) - diagonal;
}

/* The rows of Q of some samples. */
static gsl_matrix *held_rows(const ModelMatrix *model, const GArray *members, Error *err)
{
    const gsl_matrix *q = model->q;
    gsl_matrix *held = matrix_new(members->len, q->size1, err);
    for (size_t r = 0; held && r < members->len; r++)
        for (size_t t = 0; t < q->size1; t++)
            matrix_row(held, r)[t] = matrix_row(q, t)[indices_at(members, r)];
    return held;
}

/* The rows of `reach` for a fold whose rows of Q are `held`. */
static gsl_matrix *solve_fold(const ModelMatrix *model, const gsl_matrix *held, Error *err)
{
    const size_t q = held->size2;
    g_autoptr(gsl_matrix) training = matrix_new(q, q, err);
    g_autoptr(gsl_matrix) reach = matrix_new(held->size1, q, err);
    if (!training || !reach)
        return NULL;
    gram(held, training->data);
    gsl_matrix_scale(training, -1);
    gsl_matrix_add_diagonal(training, 1);
    gsl_linalg_cholesky_decomp1(training);
    for (size_t t = 0; t < q; t++) {
        if (!(gsl_matrix_get(training, t, t) > sqrt(singular_below))) {
            fail(err,
                 "without one of the folds, %s cannot be estimated; use --folds loo, or another "
                 "--seed",
                 (const char *)model->terms->pdata[t]);
            return NULL;
        }
    }
    memcpy(reach->data, held->data, held->size1 * q * sizeof(double));
    gsl_blas_dtrsm(CblasRight, CblasLower, CblasTrans, CblasNonUnit, 1, training, reach);
    gsl_blas_dtrsm(CblasRight, CblasLower, CblasNoTrans, CblasNonUnit, 1, training, reach);
    return g_steal_pointer(&reach);
}

static bool is_short_of_one(double leverage)
{
    return leverage < 1 - 10 * singular_below;
}

static bool can_hold_out(const ModelMatrix *model, const GArray *members)
{
    double leverage = 0;
    for (size_t r = 0; r < members->len; r++)
        leverage += model_matrix_leverage(model, indices_at(members, r));
    if (is_short_of_one(leverage) || members->len == 1)
        return is_short_of_one(leverage);
    Error unused;
    g_autoptr(gsl_matrix) held = held_rows(model, members, &unused);
    g_autoptr(gsl_matrix) reach = held ? solve_fold(model, held, &unused) : NULL;
    return reach != NULL;
}

bool *crossfit_unpredictable(const ModelMatrix *model, const GPtrArray *units)
{
    bool *alone = NEW(bool, model->q->size2);
    for (size_t i = 0; !units && i < model->q->size2; i++)
        alone[i] = !is_short_of_one(model_matrix_leverage(model, i));
    for (size_t u = 0; units && u < units->len; u++) {
        const GArray *own = units->pdata[u];
        const bool predictable = can_hold_out(model, own);
        for (size_t r = 0; r < own->len; r++)
            alone[indices_at(own, r)] = !predictable;
    }
    return alone;
}

/* Gᵢⱼ is δᵢⱼ + qᵢ·wⱼ within a fold and −wᵢ·wⱼ across folds. Fills the fold's weights, and adds to
 * `total` the Gram matrix of its sᵢ = wᵢ/√Gᵢᵢ. Returns what the fold adds to Σ (sᵢ·sⱼ)², or NaN. */
static double weigh_fold(Crossfit *crossfit, const GArray *members, double *total, Error *err)
{
    g_autoptr(gsl_matrix) held = held_rows(crossfit->model, members, err);
    g_autoptr(gsl_matrix) reach = held ? solve_fold(crossfit->model, held, err) : NULL;
    if (!reach)
        return NAN;
    const size_t terms = held->size2;
    double diagonal = 0;
    for (size_t r = 0; r < members->len; r++) {
        const size_t i = indices_at(members, r);
        double excess = 0;
        for (size_t t = 0; t < terms; t++) {
            matrix_row(crossfit->reach, i)[t] = matrix_row(reach, r)[t];
            excess += matrix_row(held, r)[t] * matrix_row(reach, r)[t];
        }
        crossfit->weights[i] = 1 / sqrt(1 + excess);
        diagonal += pow(excess / (1 + excess), 2);
        scale_row(held, r, crossfit->weights[i]);
        scale_row(reach, r, crossfit->weights[i]);
    }
    const size_t cells = terms * terms;
    g_autofree double *grams = NEW(double, 2 * cells);
    gram(reach, grams);
    gram(held, grams + cells);
    cblas_daxpy((int)cells, 1, grams, 1, total, 1);
    return vector_dot(grams, grams + cells, cells) - diagonal - vector_dot(grams, grams, cells);
}

/* Deals the units, or else the samples, to random folds; or makes each unit a fold. */
static bool deal_folds(Crossfit *crossfit, const GPtrArray *units, Random *random, Error *err)
{
    const size_t m = crossfit->model->q->size2;
    const size_t count = units ? units->len : m;
    Folds *folds = &crossfit->folds;
    if (folds->scheme != FOLDS_RANDOM)
        folds->count = count;
    if (folds->count > count)
        return fail(err, "%zu %s cannot fill %zu folds; use fewer, or --folds loo", count,
                    units ? "people" : "samples", folds->count);
    g_autofree size_t *labels = NEW(size_t, count);
    for (size_t u = 0; u < count; u++)
        labels[u] = u % folds->count;
    if (folds->scheme == FOLDS_RANDOM)
        random_shuffle(random, labels, count);
    crossfit->fold = units ? NEW(size_t, m) : g_steal_pointer(&labels);
    for (size_t u = 0; units && u < count; u++)
        for (size_t r = 0; r < ((const GArray *)units->pdata[u])->len; r++)
            crossfit->fold[indices_at(units->pdata[u], r)] = labels[u];
    return true;
}

/* Returns the sum of the residuals' squared correlations, or NaN. */
static double weigh_by_folds(Crossfit *crossfit, Error *err)
{
    const size_t m = crossfit->model->q->size2;
    const size_t q = crossfit->model->q->size1;
    crossfit->reach = matrix_new(m, q, err);
    if (!crossfit->reach)
        return NAN;
    g_autofree double *total = NEW(double, q *q);
    g_autoptr(GArray) all = indices_below(m);
    g_autoptr(GPtrArray) folds = people_group(crossfit->fold, all);
    double sum = 0;
    for (size_t fold = 0; fold < folds->len && !isnan(sum); fold++)
        sum += weigh_fold(crossfit, folds->pdata[fold], total, err);
    return sum + vector_dot(total, total, q * q);
}

/* Gives a unit's samples one weight. Their variance is taken as 1 plus the sum of their excesses
 * over 1, as if the unit were a single sample. */
static void weigh_by_units(Crossfit *crossfit, const GPtrArray *units)
{
    for (size_t u = 0; u < units->len; u++) {
        const GArray *members = units->pdata[u];
        double variance = 1;
        for (size_t r = 0; r < members->len; r++)
            variance += pow(crossfit->weights[indices_at(members, r)], -2) - 1;
        for (size_t r = 0; r < members->len; r++)
            crossfit->weights[indices_at(members, r)] =
                crossfit->folds.scheme == FOLDS_NONE ? sqrt(variance) : 1 / sqrt(variance);
    }
}

static Crossfit *crossfit_begin(ModelMatrix *model, Folds folds, const GPtrArray *units)
{
    Crossfit *crossfit = NEW(Crossfit, 1);
    crossfit->model = model;
    crossfit->folds = folds;
    crossfit->weights = NEW(double, model->q->size2);
    crossfit->unit = units ? NEW(size_t, model->q->size2) : NULL;
    for (size_t u = 0; units && u < units->len; u++)
        for (size_t r = 0; r < ((const GArray *)units->pdata[u])->len; r++)
            crossfit->unit[indices_at(units->pdata[u], r)] = u;
    return crossfit;
}

static bool weigh(Crossfit *crossfit, const GPtrArray *units, Error *err)
{
    const double m = (double)crossfit->model->q->size2;
    const double overlap =
        crossfit->fold ? weigh_by_folds(crossfit, err) : weigh_by_leverage(crossfit, err);
    if (isnan(overlap))
        return false;
    crossfit->effective = m * m / (m + overlap);
    if (units)
        weigh_by_units(crossfit, units);
    return true;
}

Crossfit *crossfit_new(ModelMatrix *model, Folds folds, const GPtrArray *units, Random *random,
                       Error *err)
{
    g_autoptr(Crossfit) crossfit = crossfit_begin(model, folds, units);
    if ((units || folds.scheme == FOLDS_RANDOM) && !deal_folds(crossfit, units, random, err))
        return NULL;
    return weigh(crossfit, units, err) ? g_steal_pointer(&crossfit) : NULL;
}

static GPtrArray *units_among(const Crossfit *whole, const GArray *places)
{
    return whole->unit ? people_group(whole->unit, places) : NULL;
}

static ModelMatrix *model_among(const Crossfit *whole, GArray *places)
{
    while (places->len > FEWEST_SPARE_SAMPLES) {
        g_autoptr(ModelMatrix) model = model_matrix_among(whole->model, places, NULL);
        if (!model || places->len < model->q->size1 + FEWEST_SPARE_SAMPLES)
            return NULL;
        g_autoptr(GPtrArray) units = units_among(whole, places);
        g_autofree bool *alone = crossfit_unpredictable(model, units);
        guint kept = 0;
        for (size_t i = 0; i < places->len; i++)
            if (!alone[i])
                g_array_index(places, size_t, kept++) = indices_at(places, i);
        if (kept == places->len)
            return g_steal_pointer(&model);
        g_array_set_size(places, kept);
    }
    return NULL;
}

Crossfit *crossfit_among(const Crossfit *whole, GArray *places)
{
    ModelMatrix *model = model_among(whole, places);
    if (!model)
        return NULL;
    g_autoptr(GPtrArray) units = units_among(whole, places);
    g_autoptr(Crossfit) crossfit = crossfit_begin(model, whole->folds, units);
    crossfit->fold = whole->fold ? NEW(size_t, places->len) : NULL;
    for (size_t i = 0; whole->fold && i < places->len; i++)
        crossfit->fold[i] = whole->fold[indices_at(places, i)];
    return weigh(crossfit, units, NULL) && crossfit->effective > LEAST_EFFECTIVE
               ? g_steal_pointer(&crossfit)
               : NULL;
}

void crossfit_free(Crossfit *crossfit)
{
    if (!crossfit)
        return;
    model_matrix_free(crossfit->model);
    gsl_matrix_free(crossfit->reach);
    g_free(crossfit->unit);
    g_free(crossfit->fold);
    g_free(crossfit->weights);
    g_free(crossfit);
}

size_t crossfit_folds(const Crossfit *crossfit)
{
    if (crossfit->folds.scheme == FOLDS_NONE)
        return 0;
    return crossfit->fold ? crossfit->folds.count : crossfit->model->q->size2;
}

size_t crossfit_fold_of(const Crossfit *crossfit, size_t sample)
{
    if (crossfit->folds.scheme == FOLDS_NONE)
        return NOT_FOUND;
    return crossfit->fold ? crossfit->fold[sample] : sample;
}

/* By Woodbury's identity, a fold's held-out residuals are eₖ + Wₖ Qₖᵀ eₖ, for in-sample ones e. */
static void hold_out_folds(const Crossfit *crossfit, double *e)
{
    const gsl_matrix *q = crossfit->model->q;
    g_autofree double *sums = NEW(double, crossfit->folds.count * q->size1);
    for (size_t t = 0; t < q->size1; t++)
        for (size_t i = 0; i < q->size2; i++)
            sums[crossfit->fold[i] * q->size1 + t] += matrix_row(q, t)[i] * e[i];
    for (size_t i = 0; i < q->size2; i++) {
        const double *reach = matrix_row(crossfit->reach, i);
        const double *own = sums + crossfit->fold[i] * q->size1;
        double residual = e[i];
        for (size_t t = 0; t < q->size1; t++)
            residual += reach[t] * own[t];
        e[i] = residual;
    }
}

/* A sample's left-out residual is its in-sample one over 1 − h, which is its weight squared. */
VECTORISED static void hold_out_each(const double *weights, size_t m, double *e)
{
#pragma omp simd
    for (size_t i = 0; i < m; i++)
        e[i] /= weights[i] * weights[i];
}

void crossfit_apply(const Crossfit *crossfit, double *y)
{
    const size_t m = crossfit->model->q->size2;
    const double *roots = crossfit->model->roots;
    for (size_t i = 0; roots && i < m; i++)
        y[i] *= roots[i];
    model_matrix_remove(crossfit->model, y);
    if (crossfit->fold && crossfit->folds.scheme != FOLDS_NONE)
        hold_out_folds(crossfit, y);
    else if (crossfit->folds.scheme == FOLDS_LEAVE_ONE_OUT)
        hold_out_each(crossfit->weights, m, y);
    for (size_t i = 0; roots && i < m; i++)
        y[i] /= roots[i];
}

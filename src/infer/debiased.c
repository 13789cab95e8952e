#include "infer/debiased.h"

#include "base/numeric.h"
#include "edge/cosine.h"
#include "penalty/dense.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>
#include <string.h>

enum { LEAST_NEIGHBOURS = 2, MOST_NEIGHBOURS = 50, SLOW_NEIGHBOURS = 20 };

/* Lets neighbours be collinear. */
static const double ridge = 1e-12;

typedef struct {
    Estimator estimator;
    Inference inference;
    double effective; /* before any neighbour is fitted */
    double inflation; /* the least scaled variance: the mean over all pairs */
    const gsl_matrix *unit;
    gsl_matrix *correlation; /* NULL where it would be larger than the data */
    Regression *neighbours;
    Estimator *cosine; /* of each feature's residuals */
} Debiased;

/* The features that a regression holds fixed. */
typedef struct {
    size_t count;
    size_t features[2 * MOST_NEIGHBOURS];
    double *factor; /* the Cholesky factor of their correlations */
} Conditioning;

static void conditioning_clear(Conditioning *given)
{
    g_free(given->factor);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Conditioning, conditioning_clear)

static double correlation_of(const Debiased *self, size_t j, size_t k)
{
    const gsl_matrix *unit = self->unit;
    return self->correlation ? matrix_row(self->correlation, j)[k]
                             : vector_dot(matrix_row(unit, j), matrix_row(unit, k), unit->size2);
}

/* The neighbours of j and of k, but for those two. */
static Conditioning conditioning_for(const Debiased *self, size_t j, size_t k)
{
    const Regression *first = &self->neighbours[j];
    const Regression *second = &self->neighbours[k];
    Conditioning given = { 0 };
    for (size_t t = 0; t < first->count; t++)
        if (first->terms[t].feature != k)
            given.features[given.count++] = first->terms[t].feature;
    for (size_t t = 0; t < second->count; t++)
        if (second->terms[t].feature != j &&
            regression_coefficient(first, second->terms[t].feature) == 0)
            given.features[given.count++] = second->terms[t].feature;
    if (given.count == 0)
        return given;
    given.factor = NEW(double, given.count *given.count);
    for (size_t a = 0; a < given.count; a++)
        for (size_t b = 0; b <= a; b++)
            given.factor[a * given.count + b] =
                correlation_of(self, given.features[a], given.features[b]) + (a == b ? ridge : 0);
    gsl_matrix_view factor = gsl_matrix_view_array(given.factor, given.count, given.count);
    gsl_linalg_cholesky_decomp1(&factor.matrix);
    return given;
}

/* Feature j's residuals; NaN if nothing is left. */
static void regress(const Debiased *self, size_t j, const Conditioning *given, double *out)
{
    const size_t m = self->unit->size2;
    memcpy(out, matrix_row(self->unit, j), m * sizeof *out);
    if (given->count == 0)
        return;
    double beta[G_N_ELEMENTS(given->features)];
    for (size_t a = 0; a < given->count; a++)
        beta[a] = correlation_of(self, j, given->features[a]);
    gsl_matrix_const_view factor =
        gsl_matrix_const_view_array(given->factor, given->count, given->count);
    gsl_vector_view solution = gsl_vector_view_array(beta, given->count);
    gsl_linalg_cholesky_svx(&factor.matrix, &solution.vector);
    for (size_t a = 0; a < given->count; a++)
        cblas_daxpy((int)m, -beta[a], matrix_row(self->unit, given->features[a]), 1, out, 1);
    if (!(vector_dot(out, out, m) > DENSE_LEAST_PIVOT))
        vector_fill(out, m, NAN);
}

/* The t on `to` degrees of freedom with nearly the same tail (Wallace 1959). */
static double convert_t(double t, double from, double to)
{
    return sqrt(to * expm1(log1p(t * t / from) * (from - 0.5) / (to - 0.5)));
}

/* Under heavy tails one pair's jackknife variance is too often low, so it is raised to the mean
 * over all pairs, and its key is lowered to match. */
VECTORISED static void raise_to_mean(const Debiased *self, size_t count, const EstimatorPlanes *out)
{
    const double least = self->inflation;
    double *scaled_variance = out->scaled_variance;
    double *key = out->key;
    const size_t keys = key ? count : 0;
#pragma omp simd
    for (size_t i = 0; i < keys; i++)
        key[i] *= sqrt(at_least(scaled_variance[i], 1) / at_least(scaled_variance[i], least));
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        scaled_variance[i] = at_least(scaled_variance[i], least);
}

/* Refits a pair of neighbours on all their other neighbours. That leaves the pair fewer degrees of
 * freedom than the null distribution that all edges share, so its variance and key are converted to
 * that distribution. */
static void refit_pair(const Debiased *self, size_t j, size_t k, const EstimatorPlanes *out)
{
    const size_t m = self->unit->size2;
    g_auto(Conditioning) given = conditioning_for(self, j, k);
    g_autofree double *x = NEW(double, 2 * m);
    regress(self, j, &given, x);
    regress(self, k, &given, x + m);
    Estimator unspent;
    cosine_pair(x, x + m, m, (double)m - 1, &(EstimatorOptions){ .inference = self->inference },
                &unspent, out);
    raise_to_mean(self, 1, out);
    const NearTies *ties = self->estimator.ties;
    if (ties)
        near_ties_allow(&ties[j], &ties[k], unspent.null_distribution.df, *out->estimate,
                        out->scaled_variance, out->key);
    const double df = self->effective - 1 - (double)given.count;
    *out->scaled_variance *= self->estimator.divisor / (df - 1);
    if (out->key)
        *out->key = convert_t(*out->key * sqrt(df / unspent.null_distribution.df), df,
                              self->estimator.null_distribution.df);
}

static void refit_place(const Debiased *self, const Block *block, size_t j, size_t k,
                        const EstimatorPlanes *out)
{
    const size_t place = (j - block->row) * block->columns + k - block->column;
    if (j < k && !isnan(out->estimate[place]))
        refit_pair(self, j, k,
                   &(EstimatorPlanes){ .estimate = out->estimate + place,
                                       .scaled_variance = out->scaled_variance + place,
                                       .key = out->key ? out->key + place : NULL });
}

static void fill(const Estimator *estimator, const Block *block, const EstimatorPlanes *out)
{
    const Debiased *self = (const Debiased *)estimator;
    self->cosine->fill(self->cosine, block, out);
    raise_to_mean(self, block_size(block), out);
    for (size_t j = block->row; j < block->row + block->rows; j++) {
        const Regression *own = &self->neighbours[j];
        const size_t end = regression_find(own, block->column + block->columns);
        for (size_t t = regression_find(own, block->column); t < end; t++)
            refit_place(self, block, j, own->terms[t].feature, out);
    }
    for (size_t k = block->column; k < block->column + block->columns; k++) {
        const Regression *own = &self->neighbours[k];
        const size_t end = regression_find(own, block->row + block->rows);
        for (size_t t = regression_find(own, block->row); t < end; t++)
            if (regression_coefficient(&self->neighbours[own->terms[t].feature], k) == 0)
                refit_place(self, block, own->terms[t].feature, k, out);
    }
}

static void release(Estimator *estimator)
{
    Debiased *self = (Debiased *)estimator;
    gsl_matrix_free(self->correlation);
    regressions_free(self->neighbours, estimator->features);
    estimator_free(self->cosine);
    g_free(self);
}

/* Returns the mean number that are left. */
static double trim_neighbours(Debiased *self, size_t most)
{
    const size_t p = self->estimator.features;
    size_t trimmed = 0;
    size_t total = 0;
    for (size_t j = 0; j < p; j++) {
        trimmed += self->neighbours[j].count > most;
        regression_trim(&self->neighbours[j], most);
        total += self->neighbours[j].count;
    }
    if (trimmed > 0)
        strings_add(self->estimator.notes,
                    "For %s feature%s, only the %zu strongest neighbours could be held fixed; an "
                    "edge may still run through the others.",
                    text_count(trimmed).text, text_plural(trimmed), most);
    return (double)total / (double)p;
}

/* The mean number of neighbours that the two features of a pair have in common. Only those cost the
 * pair a degree of freedom. */
static double mean_shared(const Debiased *self)
{
    const size_t p = self->estimator.features;
    g_autofree size_t *chosen = NEW(size_t, p);
    size_t shared = 0;
    for (size_t j = 0; j < p; j++)
        for (size_t t = 0; t < self->neighbours[j].count; t++)
            shared += chosen[self->neighbours[j].terms[t].feature]++;
    return (double)shared / (double)dense_triangle(p);
}

static gsl_matrix *all_residuals(const Debiased *self, const Progress *progress, Error *err)
{
    g_autoptr(gsl_matrix) residuals = matrix_new(self->unit->size1, self->unit->size2, err);
    if (!residuals)
        return NULL;
#pragma omp parallel for schedule(dynamic, 16)
    for (size_t j = 0; j < residuals->size1; j++) {
        if (progress_cancelled(progress))
            continue;
        Conditioning given = conditioning_for(self, j, j);
        regress(self, j, &given, matrix_row(residuals, j));
        conditioning_clear(&given);
    }
    return progress_check(progress, err) ? g_steal_pointer(&residuals) : NULL;
}

static void note_determined(const Debiased *self, const GroupData *data)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (size_t j = 0; j < self->estimator.features; j++)
        if (isnan(matrix_row(cosine_units(self->cosine), j)[0]))
            strings_add(names, "%s", group_data_name(data, j));
    notes_add_names(self->estimator.notes, names, "feature",
                    "determined exactly by others, as a copy is, with NA edges");
}

/* A neighbour can absorb an outlier, and hide it from the residuals; so the features count too. */
static double inflation_of(const Debiased *self)
{
    return fmax(dense_inflation(cosine_units(self->cosine)), dense_inflation(self->unit));
}

static bool prepare(Debiased *self, size_t most, const Progress *progress, Error *err)
{
    const double mean = trim_neighbours(self, most);
    if (self->unit->size1 <= self->unit->size2) {
        self->correlation = dense_correlation(self->unit, err);
        if (!self->correlation)
            return false;
    }
    self->cosine = cosine_new(all_residuals(self, progress, err),
                              self->effective - mean_shared(self), self->inference, err);
    if (!self->cosine)
        return false;
    self->inflation = self->inference == INFERENCE_CALIBRATED ? inflation_of(self) : 1;
    GPtrArray *notes = self->estimator.notes;
    self->estimator = estimator_around(self->cosine, fill, release);
    self->estimator.notes = notes;
    self->estimator.is_slow = mean > SLOW_NEIGHBOURS;
    return true;
}

Estimator *debiased_new(const GroupData *data, const Graph *lasso, double effective, double fewest,
                        Inference inference, const Progress *progress, Error *err)
{
    const double room = floor((fewest - 3) / 3 + 1e-9);
    if (room < LEAST_NEIGHBOURS) {
        fail(err,
             "a group has only %.3g degrees of freedom, and debiased edges need %d; adjust for "
             "less, or choose --penalty shrinkage and go without a test",
             fewest, 3 * LEAST_NEIGHBOURS + 3);
        return NULL;
    }
    Debiased *self = NEW(Debiased, 1);
    *self = (Debiased){
        .estimator = { .features = data->unit->size1, .notes = strings_new(), .free = release },
        .inference = inference,
        .effective = effective,
        .unit = data->unit,
        .neighbours = graph_copy_regressions(lasso),
    };
    g_autoptr(Estimator) estimator = &self->estimator;
    if (!prepare(self, (size_t)fmin(room, MOST_NEIGHBOURS), progress, err))
        return NULL;
    note_determined(self, data);
    return g_steal_pointer(&estimator);
}

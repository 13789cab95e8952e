#include "infer/pairwise.h"

#include "base/numeric.h"

#include <math.h>

enum { FEWEST_SHARED = 4 };

typedef struct {
    Test test;
    Test *complete;
    const Measure *measure;
    EstimatorOptions options;
    const Fit *fit;
    bool *has_gaps;
} Pairwise;

/* A group's samples that have both features of a pair, and the features' values in them. */
typedef struct {
    GArray *members;
    double *x, *y;
} Shared;

/* Finds a group's samples that have both features; false if too few, or either is constant. */
static bool share(const Pairwise *self, size_t group, const size_t *pair, Shared *shared)
{
    const GArray *all = self->fit->groups[group].members;
    const double *x = matrix_row(self->fit->cohort->values, pair[0]);
    const double *y = matrix_row(self->fit->cohort->values, pair[1]);
    g_array_set_size(shared->members, all->len);
    guint m = 0;
    bool varies[] = { false, false };
    for (size_t at = 0; at < all->len; at++) {
        const size_t i = indices_at(all, at);
        if (isnan(x[i]) || isnan(y[i]))
            continue;
        g_array_index(shared->members, size_t, m) = i;
        shared->x[m] = x[i];
        shared->y[m++] = y[i];
        varies[0] |= x[i] != shared->x[0];
        varies[1] |= y[i] != shared->y[0];
    }
    g_array_set_size(shared->members, m);
    return m >= FEWEST_SHARED && varies[0] && varies[1];
}

/* For a measure with no shortcut: prepares the two features as a network of their own. */
static bool estimate_afresh(const Pairwise *self, const size_t *pair, const Shared *shared,
                            Estimator *numbers, const EstimatorPlanes *out)
{
    g_auto(Residuals) residuals = { 0 };
    Error err;
    if (!residuals_centred(self->fit->cohort, pair, 2, shared->members, &residuals, &err))
        return false;
    g_autoptr(Estimator) estimator = self->measure->prepare(&residuals, &self->options, &err);
    if (!estimator)
        return false;
    enum { PLACES = 4, PAIR = 1, PLANES = 4 };
    g_autofree double *planes = NEW(double, PLACES *(PLANES + estimator->scratch_planes));
    const EstimatorPlanes all = { planes,
                                  planes + PLACES,
                                  out->key ? planes + (size_t)2 * PLACES : NULL,
                                  planes + (size_t)3 * PLACES,
                                  planes + (size_t)PLANES * PLACES,
                                  0 };
    estimator_fill(estimator, &(Block){ 0, 0, 2, 2 }, &all);
    *out->estimate = all.estimate[PAIR];
    *out->scaled_variance = all.scaled_variance[PAIR];
    *out->statistic = all.statistic[PAIR];
    if (out->key && all.key)
        *out->key = all.key[PAIR];
    *numbers = *estimator;
    return true;
}

static bool estimate_shared(const Pairwise *self, const size_t *pair, Shared *shared,
                            Estimator *numbers, const EstimatorPlanes *out)
{
    if (!self->measure->pair)
        return estimate_afresh(self, pair, shared, numbers, out);
    vector_centre(shared->x, shared->members->len);
    vector_centre(shared->y, shared->members->len);
    self->measure->pair(shared->x, shared->y, shared->members->len,
                        (double)shared->members->len - 1, &self->options, numbers, out);
    return true;
}

/* Turns the key that `test` gave a 1 × 1 tile into −ln p, and records its statistic and df. */
static void standardise(const Pairwise *self, const Test *test, const Tile *place)
{
    *place->df = test->interval_df;
    if (!test_has_own_statistic(test))
        *place->statistic = copysign(*place->key, *place->estimate);
    if (test->null_distribution.kind == KEY_IS_T)
        *place->key = tail_t_surprisal(*place->key, test->null_distribution.df);
    else if (test_has_p(&self->test) && !test_has_p(test))
        *place->key = NAN;
}

static void fill_pair(const Pairwise *self, const size_t *pair, Shared *shared, Tile *place)
{
    Estimator numbers[MOST_GROUPS] = { 0 };
    Estimator *groups[MOST_GROUPS] = { NULL };
    bool defined = true;
    *place->samples = 0;
    for (size_t g = 0; g < self->test.design.parts; g++) {
        groups[g] = &numbers[g];
        const EstimatorPlanes planes = test_planes(self->complete, place, g);
        defined &= share(self, g, pair, shared) &&
                   estimate_shared(self, pair, shared, &numbers[g], &planes);
        *place->samples += shared->members->len;
    }
    if (!defined) {
        *place->estimate = *place->key = *place->statistic = NAN;
        for (size_t g = 0; g < MOST_GROUPS; g++)
            *place->part[g] = NAN;
        return;
    }
    const Test test = test_like(&self->test, groups);
    test_combine(&test, place);
    standardise(self, &test, place);
}

static void fill(const EdgeSource *source, Tile *tile)
{
    const Pairwise *self = (const Pairwise *)source;
    const Block *block = &tile->block;
    /* least_key is a value of −ln p, which does not apply to the complete test's keys. */
    tile->least_key = 0;
    self->complete->source.fill(&self->complete->source, tile);
    const size_t n = self->fit->cohort->values->size2;
    g_autoptr(GArray) members = indices_new();
    g_autofree double *values = NEW(double, 2 * n);
    Shared shared = { members, values, values + n };
    for (size_t row = 0; row < block->rows; row++) {
        for (size_t c = block_first_column(block, row); c < block->columns; c++) {
            const size_t pair[] = { block->row + row, block->column + c };
            Tile place = tile_place(tile, row * block->columns + c);
            *place.samples = (double)fit_samples(self->fit);
            if (self->has_gaps[pair[0]] || self->has_gaps[pair[1]])
                fill_pair(self, pair, &shared, &place);
            else
                standardise(self, self->complete, &place);
        }
    }
}

static void release(EdgeSource *source)
{
    Pairwise *self = (Pairwise *)source;
    test_free(self->complete);
    g_free(self->has_gaps);
    g_free(self);
}

Test *pairwise_new(Test *complete, const Measure *measure, const EstimatorOptions *options,
                   const Fit *fit)
{
    const gsl_matrix *values = fit->cohort->values;
    Pairwise *self = NEW(Pairwise, 1);
    *self = (Pairwise){ *complete, complete, measure, *options, fit, NEW(bool, values->size1) };
    for (size_t f = 0; f < values->size1; f++)
        self->has_gaps[f] = isnan(vector_sum(matrix_row(values, f), values->size2));
    self->test.source.is_slow = true;
    self->test.source.fill = fill;
    self->test.source.free = release;
    self->test.is_pairwise = true;
    if (test_has_p(complete))
        self->test.null_distribution = (NullDistribution){ KEY_IS_SURPRISAL, NAN };
    return &self->test;
}

#include "edge/lioness.h"

#include "base/numeric.h"
#include "edge/estimator.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

/* A sample is an Outlier if the others hold less than this share of a feature's sum of squares. The
 * update would then lose more than three digits. */
static const double least_share_left = 1e-3;

/* Centres and scales `x` so that dot products are correlations, or else covariances. */
static void standardise(double *x, size_t n, bool correlations)
{
    if (gsl_stats_min(x, 1, n) == gsl_stats_max(x, 1, n))
        vector_fill(x, n, 0);
    vector_centre(x, n);
    const double divisor = correlations ? vector_length(x, n) : sqrt((double)n - 1);
    for (size_t i = 0; i < n; i++)
        x[i] /= divisor;
}

/* Starts from the original values, because centring on a mean that an outlier dominates rounds away
 * the others' digits. */
static Outlier outlier_of(const double *values, size_t n, size_t sample, bool correlations)
{
    const size_t after = (n - 1 - sample) * sizeof(double);
    double *rest = NEW(double, n);
    memcpy(rest, values, sample * sizeof(double));
    memcpy(rest + sample, values + sample + 1, after);
    standardise(rest, n - 1, correlations);
    memmove(rest + sample + 1, rest + sample, after);
    rest[sample] = 0;
    return (Outlier){ sample, rest };
}

static void prepare_feature(Lioness *self, size_t feature, const double *values, bool correlations)
{
    const size_t n = self->samples;
    const double others = (double)n - 1;
    double *row = matrix_row(self->rows, feature);
    memcpy(row, values, n * sizeof(double));
    standardise(row, n, correlations);
    const double length = vector_length(row, n);
    if (!(length > 0))
        vector_fill(row, n, NAN);
    for (size_t i = 0; i < n; i++) {
        const double removed = row[i] * sqrt((double)n / others);
        const double left = 1 - (removed / length) * (removed / length);
        double stretch = sqrt(correlations ? 1 / left : others / (others - 1));
        if (left < least_share_left) {
            self->outliers[feature] = outlier_of(values, n, i, correlations);
            stretch = NAN;
        }
        matrix_row(self->stretch, i)[feature] = stretch;
        matrix_row(self->pull, i)[feature] = stretch * removed;
    }
}

static void fill_whole(const EdgeSource *source, Tile *tile)
{
    block_products(((const Lioness *)source)->rows, &tile->block, tile->estimate);
}

Lioness *lioness_new(const gsl_matrix *values, bool correlations, Error *err)
{
    const size_t p = values->size1;
    const size_t n = values->size2;
    g_autoptr(Lioness) self = NEW(Lioness, 1);
    *self = (Lioness){ .source = { .family = family_all(p), .fill = fill_whole },
                       .samples = n,
                       .rows = matrix_new(p, n, err),
                       .stretch = matrix_new(n, p, err),
                       .pull = matrix_new(n, p, err),
                       .outliers = NEW(Outlier, p) };
    if (!self->rows || !self->stretch || !self->pull)
        return NULL;
#pragma omp parallel for if (p > 2)
    for (size_t f = 0; f < p; f++)
        prepare_feature(self, f, matrix_row(values, f), correlations);
    return g_steal_pointer(&self);
}

void lioness_free(Lioness *lioness)
{
    if (!lioness)
        return;
    for (size_t f = 0; f < lioness->source.family.features; f++)
        g_free(lioness->outliers[f].rest);
    g_free(lioness->outliers);
    gsl_matrix_free(lioness->rows);
    gsl_matrix_free(lioness->stretch);
    gsl_matrix_free(lioness->pull);
    g_free(lioness);
}

double lioness_whole(const Lioness *lioness, size_t from, size_t to)
{
    return vector_dot(matrix_row(lioness->rows, from), matrix_row(lioness->rows, to),
                      lioness->samples);
}

/* The rest of `feature` sums to zero and skips the sample, so `other` needs no new centring. */
static double without_outlier(const Lioness *self, size_t sample, size_t feature, size_t other)
{
    const double *rest = self->outliers[feature].rest;
    if (lioness_is_outlier(self, sample, other))
        return vector_dot(rest, self->outliers[other].rest, self->samples);
    return vector_dot(rest, matrix_row(self->rows, other), self->samples) *
           matrix_row(self->stretch, sample)[other];
}

double lioness_without(const Lioness *lioness, size_t sample, size_t from, size_t to, double whole)
{
    if (lioness_is_outlier(lioness, sample, from))
        return without_outlier(lioness, sample, from, to);
    if (lioness_is_outlier(lioness, sample, to))
        return without_outlier(lioness, sample, to, from);
    const double *stretch = matrix_row(lioness->stretch, sample);
    const double *pull = matrix_row(lioness->pull, sample);
    return whole * stretch[from] * stretch[to] - pull[from] * pull[to];
}

double lioness_value(const Lioness *lioness, size_t sample, size_t from, size_t to, double whole)
{
    const double n = (double)lioness->samples;
    return n * whole - (n - 1) * lioness_without(lioness, sample, from, to, whole);
}

typedef struct {
    EdgeSource source;
    const Lioness *lioness;
    size_t sample;
} OwnNetwork;

static void fill_own(const EdgeSource *source, Tile *tile)
{
    const OwnNetwork *self = (const OwnNetwork *)source;
    const Block *block = &tile->block;
    fill_whole(&self->lioness->source, tile);
    for (size_t row = 0, place = 0; row < block->rows; row++) {
        for (size_t column = 0; column < block->columns; column++, place++) {
            tile->estimate[place] = lioness_value(self->lioness, self->sample, block->row + row,
                                                  block->column + column, tile->estimate[place]);
            tile->key[place] = fabs(tile->estimate[place]);
        }
    }
}

static void free_own(EdgeSource *source)
{
    g_free(source);
}

EdgeSource *lioness_network(const Lioness *lioness, size_t sample)
{
    OwnNetwork *self = NEW(OwnNetwork, 1);
    *self = (OwnNetwork){ { .family = lioness->source.family, .fill = fill_own, .free = free_own },
                          lioness,
                          sample };
    return &self->source;
}

/* The biweight midcorrelation: the cosine of two features' distances from their medians, each
 * weighted down to nothing at 9 MADs.
 *
 * On skewed data those scores do not average zero, so independent features have a bicor above zero.
 * The calibrated test is therefore that of the centred scores, whose cosine gives back the bicor.
 */
#include "base/numeric.h"
#include "edge/cosine.h"
#include "edge/measure.h"
#include "edge/ranks.h"

#include <gsl/gsl_math.h>
#include <gsl/gsl_statistics_double.h>

enum { MADS = 9 };

typedef struct {
    Estimator estimator;
    Estimator *cosine;
    double *along, *across; /* each unit score's parts along the constant vector, and across it */
} Bicor;

static void fill(const Estimator *estimator, const Block *block, const Planes *out)
{
    const Bicor *self = (const Bicor *)estimator;
    self->cosine->fill(self->cosine, block, out);
    const double *along = self->along + block->column;
    const double *across = self->across + block->column;
    for (size_t row = 0; row < block->rows; row++) {
        const double own_along = self->along[block->row + row];
        const double own_across = self->across[block->row + row];
        double *r = out->estimate + row * block->columns;
#pragma omp simd
        for (size_t c = 0; c < block->columns; c++)
            r[c] = cosine_snap(r[c] * own_across * across[c] + own_along * along[c]);
    }
}

static void release(Estimator *estimator)
{
    Bicor *self = (Bicor *)estimator;
    estimator_free(self->cosine);
    g_free(self->along);
    g_free(self->across);
    g_free(self);
}

/* Replaces values by scores; false if their MAD is zero, and they are only centred. */
static bool score(double *x, const uint32_t *order, size_t m)
{
    const double median = x[order[(m - 1) / 2]] / 2 + x[order[m / 2]] / 2;
    g_autofree double *distances = NEW(double, m);
    for (size_t i = 0; i < m; i++)
        distances[i] = fabs(x[i] - median);
    const double mad = gsl_stats_median(distances, 1, m);
    if (mad == 0)
        vector_centre(x, m);
    for (size_t i = 0; mad > 0 && i < m; i++) {
        const double u = (x[i] - median) / (MADS * mad);
        x[i] = fabs(u) < 1 ? u * gsl_pow_2(1 - u * u) : 0;
    }
    return mad > 0;
}

static Estimator *prepare(const Residuals *residuals, const Recipe *recipe, Error *err)
{
    g_autoptr(Ranks) ranks = ranks_new(residuals, recipe->inference, true, err);
    if (!ranks)
        return NULL;
    const size_t p = ranks->features;
    const size_t m = ranks->samples;
    Bicor *self = NEW(Bicor, 1);
    *self = (Bicor){ .estimator.free = release, .along = NEW(double, p), .across = NEW(double, p) };
    g_autoptr(Estimator) estimator = &self->estimator;
    g_autofree bool *flat = NEW(bool, p);
#pragma omp parallel for
    for (size_t f = 0; f < p; f++) {
        double *x = matrix_row(ranks->values, f);
        flat[f] = ranks->usable[f] && !score(x, ranks_order(ranks, f), m);
        if (!ranks->usable[f])
            vector_fill(x, m, NAN);
        if (recipe->inference == INFERENCE_CALIBRATED) {
            self->along[f] = vector_sum(x, m) / sqrt((double)m) / vector_length(x, m);
            vector_centre(x, m);
        }
        self->across[f] = sqrt(1 - gsl_pow_2(self->along[f]));
    }
    self->cosine =
        cosine_new(g_steal_pointer(&ranks->values),
                   estimator_effective(residuals, recipe->inference), recipe->inference, err);
    if (!self->cosine)
        return NULL;
    *estimator = *self->cosine;
    estimator->fill = fill;
    estimator->free = release;
    ranks_note(ranks, residuals, estimator);
    estimator_note(estimator, residuals, flat, "with a MAD of zero, scored as for Pearson");
    return g_steal_pointer(&estimator);
}

const Measure bicor_measure = {
    .name = "bicor",
    .noun = "biweight midcorrelation",
    .means = "like Pearson, but far-out values count for little or nothing",
    .scale = SCALE_FISHER,
    .within_one = true,
    .prepare = prepare,
};

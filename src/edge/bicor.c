/* The biweight midcorrelation (Langfelder and Horvath 2012): the cosine of two features' scores
 * u (1 − u²)², where u = (x − median)/(9 MAD), and the score is 0 if |u| ≥ 1.
 *
 * On skewed data the scores do not average zero, so independent features have a bicor above zero.
 * The calibrated test is therefore that of the centred scores. The bicor is recovered from their
 * cosine.
 *
 * The jackknife holds the median and the MAD fixed, but on tied or bimodal data they jump from one
 * sample to the next. A calibrated contrast therefore also scores each feature with its median or
 * its MAD at their confidence limits, and adds a variance for how far the bicor then moves. */
#include "base/numeric.h"
#include "edge/cosine.h"
#include "edge/measure.h"
#include "edge/ranks.h"

#include <gsl/gsl_math.h>

enum { MADS = 9 };
enum { AS_FOUND, LOW_MEDIAN, HIGH_MEDIAN, LOW_MAD, HIGH_MAD, SCORINGS };

static const double limit_errors = 2.5; /* how far out the limits are, in standard errors */

/* A small group's limits are so far out that they move even a smooth feature's bicor, so the moves
 * get half their weight at this size. It was chosen on the grid of tests/bench/calibration.c. */
static const double half_weight_at = 100;

typedef struct {
    Estimator estimator;
    Estimator *cosine;
    /* For each feature's scores, scaled to length 1: the lengths of their projection on the
     * constant vector, and of the rest. */
    double *along, *across;
    gsl_matrix *scorings[SCORINGS]; /* of length 1; NULL except for a calibrated contrast */
} Bicor;

VECTORISED static void keep_largest_move(size_t count, const double *r, const double *moved,
                                         double *largest)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        largest[i] = at_least(largest[i], (moved[i] - r[i]) * (moved[i] - r[i]));
}

/* On smooth data the jackknife and the moves measure partly the same thing, so their variances are
 * joined as √(a² + b²), and not added. */
VECTORISED static void join_variances(size_t count, double factor, const double *r,
                                      const double *moves, double *scaled_variance)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const double normal = at_least(1 - r[i] * r[i], COSINE_PERFECT_WITHIN);
        const double jumps = factor * (moves[i] + moves[count + i]) / (normal * normal);
        scaled_variance[i] = sqrt(scaled_variance[i] * scaled_variance[i] + jumps * jumps);
    }
}

static void allow_for_jumps(const Bicor *self, const Block *block, const EstimatorPlanes *out)
{
    const size_t count = block_size(block);
    double *moved = out->scratch;
    double *moves = moved + count; /* squared: a plane for the rows, and one for the columns */
    vector_fill(moves, 2 * count, 0);
    for (size_t s = LOW_MEDIAN; s < SCORINGS; s++) {
        const gsl_matrix *sides[] = { self->scorings[s], self->scorings[AS_FOUND] };
        for (size_t side = 0; side < 2; side++) {
            block_cross_products(sides[side], sides[1 - side], block, moved);
            keep_largest_move(count, out->estimate, moved, moves + side * count);
        }
    }
    const double divisor = self->estimator.divisor;
    const double weight = divisor / (divisor + half_weight_at);
    join_variances(count, weight * divisor / gsl_pow_2(limit_errors), out->estimate, moves,
                   out->scaled_variance);
}

static void fill(const Estimator *estimator, const Block *block, const EstimatorPlanes *out)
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
    if (self->scorings[AS_FOUND] && out->least_key < ESTIMATES_ONLY)
        allow_for_jumps(self, block, out);
}

static void release(Estimator *estimator)
{
    Bicor *self = (Bicor *)estimator;
    estimator_free(self->cosine);
    for (size_t s = 0; s < SCORINGS; s++)
        gsl_matrix_free(self->scorings[s]);
    g_free(self->along);
    g_free(self->across);
    g_free(self);
}

/* The place in the order of the median's lower confidence limit; the upper one mirrors it. */
static size_t limit_place(size_t m)
{
    return (size_t)fmax(((double)m - limit_errors * sqrt((double)m)) / 2, 0);
}

/* The absolute deviation from `centre` that has `place` smaller ones. The samples nearest to the
 * centre are consecutive in the order, so bisection finds them. */
static double distance_at(const double *x, const uint32_t *order, size_t m, double centre,
                          size_t place)
{
    size_t low = 0;
    for (size_t high = m - 1 - place; low < high;) {
        const size_t middle = (low + high) / 2;
        if (centre - x[order[middle]] > x[order[middle + place + 1]] - centre)
            low = middle + 1;
        else
            high = middle;
    }
    return fmax(fabs(x[order[low]] - centre), fabs(x[order[low + place]] - centre));
}

static double find_mad(const double *x, const uint32_t *order, size_t m, double median,
                       size_t scoring)
{
    if (scoring < LOW_MAD)
        return (distance_at(x, order, m, median, (m - 1) / 2) +
                distance_at(x, order, m, median, m / 2)) /
               2;
    return distance_at(x, order, m, median,
                       scoring == LOW_MAD ? limit_place(m) : m - 1 - limit_place(m));
}

static double find_median(const double *x, const uint32_t *order, size_t m, size_t scoring)
{
    if (scoring == LOW_MEDIAN || scoring == HIGH_MEDIAN)
        return x[order[scoring == LOW_MEDIAN ? limit_place(m) : m - 1 - limit_place(m)]];
    return x[order[(m - 1) / 2]] / 2 + x[order[m / 2]] / 2;
}

/* Replaces values by scores; false if their MAD is zero, and they are only centred. */
VECTORISED static bool score(double *x, const uint32_t *order, size_t m, size_t scoring)
{
    const double median = find_median(x, order, m, scoring);
    const double mad = find_mad(x, order, m, median, scoring);
    if (mad == 0) {
        vector_centre(x, m);
        return false;
    }
#pragma omp simd
    for (size_t i = 0; i < m; i++) {
        const double u = (x[i] - median) / (MADS * mad);
        x[i] = fabs(u) < 1 ? u * ((1 - u * u) * (1 - u * u)) : 0;
    }
    return true;
}

static bool score_at_limits(Bicor *self, const Ranks *ranks, Error *err)
{
    for (size_t s = 0; s < SCORINGS; s++) {
        gsl_matrix *scores = self->scorings[s] = matrix_new(ranks->features, ranks->samples, err);
        if (!scores)
            return false;
        gsl_matrix_memcpy(scores, ranks->values);
#pragma omp parallel for if (threads_are_worthwhile(ranks->features * ranks->samples))
        for (size_t f = 0; f < ranks->features; f++) {
            score(matrix_row(scores, f), ranks_order(ranks, f), ranks->samples, s);
            vector_normalise(matrix_row(scores, f), ranks->samples);
        }
    }
    return true;
}

static Estimator *prepare(const Residuals *residuals, const EstimatorOptions *options, Error *err)
{
    g_autoptr(Ranks) ranks = ranks_new(residuals, options->inference, true, err);
    if (!ranks)
        return NULL;
    const size_t p = ranks->features;
    const size_t m = ranks->samples;
    Bicor *self = NEW(Bicor, 1);
    *self = (Bicor){ .estimator.free = release, .along = NEW(double, p), .across = NEW(double, p) };
    g_autoptr(Estimator) estimator = &self->estimator;
    if (options->for_contrast && options->inference == INFERENCE_CALIBRATED &&
        !score_at_limits(self, ranks, err))
        return NULL;
    g_autofree bool *flat = NEW(bool, p);
#pragma omp parallel for if (threads_are_worthwhile(p * m))
    for (size_t f = 0; f < p; f++) {
        double *x = matrix_row(ranks->values, f);
        flat[f] = ranks->usable[f] && !score(x, ranks_order(ranks, f), m, AS_FOUND);
        if (!ranks->usable[f])
            vector_fill(x, m, NAN);
        if (options->inference == INFERENCE_CALIBRATED) {
            self->along[f] = vector_sum(x, m) / sqrt((double)m) / vector_length(x, m);
            vector_centre(x, m);
        }
        self->across[f] = sqrt(1 - gsl_pow_2(self->along[f]));
    }
    self->cosine = cosine_of(g_steal_pointer(&ranks->values), residuals, options, err);
    if (!self->cosine)
        return NULL;
    *estimator = estimator_around(self->cosine, fill, release);
    estimator->scratch_planes = 3;
    ranks_withhold_distorted(ranks, residuals, estimator);
    estimator_limit_by_ties(estimator, residuals, options);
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
    .truth_by_quadrature = joint_bicor,
};

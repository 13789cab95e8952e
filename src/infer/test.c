#include "infer/test.h"

#include "base/numeric.h"
#include "infer/tail.h"

#include <float.h>
#include <math.h>

VECTORISED static void wald_keys(size_t count, const double *estimate, const double *variance,
                                 double *key)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const double size = fabs(estimate[i]) / sqrt(variance[i]);
        key[i] = variance[i] > 0 ? size : NAN;
    }
}

/* The usual t of a correlation, shrunk by the spread where that exceeds normal data's. */
VECTORISED static void correlation_keys(size_t count, const Estimator *group, const double *r,
                                        const double *variance, double *key)
{
    const double information = group->df / group->size;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const double unexplained = at_least(1 - r[i] * r[i], DBL_EPSILON);
        key[i] = fabs(r[i]) * sqrt(information / (unexplained * variance[i]));
    }
}

VECTORISED static void single_variances(size_t count, const Estimator *group, double *spread)
{
    const double least = group->least_spread;
    const double share = 1 / group->size;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        spread[i] = at_least(spread[i], least) * share;
}

static void fill_single(const EdgeSource *source, Tile *tile)
{
    const Test *test = (const Test *)source;
    const Estimator *group = test->groups[0];
    const size_t count = block_size(&tile->block);
    group->fill(group, &tile->block, tile->estimate, tile->variance, tile->scratch);
    single_variances(count, group, tile->variance);
    if (test->scale == SCALE_FISHER)
        correlation_keys(count, group, tile->estimate, tile->variance, tile->key);
    else
        wald_keys(count, tile->estimate, tile->variance, tile->key);
}

double test_contrast(Scale scale, double reference, double other)
{
    if (scale == SCALE_LINEAR)
        return other - reference;
    const double odds = (1 + other) * (1 - reference) / ((1 - other) * (1 + reference));
    return odds > 0 && isfinite(odds) ? log(odds) / 2 : NAN;
}

VECTORISED static void differences(size_t count, const double *reference, const double *other,
                                   double *out)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        out[i] = other[i] - reference[i];
}

/* A small group's own spread is often far too low, so the calibrated variance is the largest of
 * the separate one, the pooled one and the least that the measure allows. */
VECTORISED static void contrast_variances(size_t count, const Test *test, const double *other,
                                          double *spread)
{
    const Estimator *first = test->groups[0];
    const Estimator *second = test->groups[1];
    const double share[] = { 1 / first->size, 1 / second->size };
    const double least = first->least_spread * (share[0] + share[1]);
    double weight[] = { 0, 0 };
    for (size_t g = 0; g < MOST_GROUPS && test->inference == INFERENCE_CALIBRATED; g++)
        weight[g] =
            (share[0] + share[1]) * (test->groups[g]->df + 1) / (first->df + second->df + 2);
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const double separate = spread[i] * share[0] + other[i] * share[1];
        const double together = spread[i] * weight[0] + other[i] * weight[1];
        spread[i] = at_least(at_least(separate, together), least);
    }
}

static void fill_contrast(const EdgeSource *source, Tile *tile)
{
    const Test *test = (const Test *)source;
    const size_t count = block_size(&tile->block);
    double *spreads[] = { tile->variance, tile->key };
    for (size_t g = 0; g < MOST_GROUPS; g++)
        test->groups[g]->fill(test->groups[g], &tile->block, tile->part[g], spreads[g],
                              tile->scratch);
    contrast_variances(count, test, tile->key, tile->variance);
    if (test->scale == SCALE_LINEAR)
        differences(count, tile->part[0], tile->part[1], tile->estimate);
    else
        for (size_t i = 0; i < count; i++)
            tile->estimate[i] = test_contrast(test->scale, tile->part[0][i], tile->part[1][i]);
    wald_keys(count, tile->estimate, tile->variance, tile->key);
}

/* Welch's degrees of freedom with equal variances put in, which makes them the same for all edges.
 */
static double contrast_df(const Estimator *first, const Estimator *second)
{
    const double a = 1 / (first->df + 1);
    const double b = 1 / (second->df + 1);
    return (a + b) * (a + b) / (a * a / first->df + b * b / second->df);
}

static void release(EdgeSource *source)
{
    test_free((Test *)source);
}

Test *test_new(const Measure *measure, Inference inference, const Residuals *groups, size_t count,
               Error *err)
{
    g_autoptr(Test) test = NEW(Test, 1);
    test->scale = measure->scale;
    test->inference = inference;
    for (size_t g = 0; g < count; g++) {
        test->groups[g] = measure->prepare(&groups[g], inference, err);
        if (!test->groups[g])
            return NULL;
    }
    const Estimator *first = test->groups[0];
    const bool calibrated = inference == INFERENCE_CALIBRATED;
    test->source = (EdgeSource){ .features = first->features,
                                 .scratch_planes = first->scratch_planes,
                                 .is_contrast = count > 1,
                                 .fill = count > 1 ? fill_contrast : fill_single,
                                 .free = release };
    test->df = first->df;
    if (count > 1)
        test->df = calibrated ? contrast_df(first, test->groups[1]) : INFINITY;
    test->interval_df = calibrated ? test->df : INFINITY;
    return g_steal_pointer(&test);
}

void test_free(Test *test)
{
    if (!test)
        return;
    for (size_t g = 0; g < MOST_GROUPS; g++)
        estimator_free(test->groups[g]);
    g_free(test);
}

Uncertainty test_uncertainty(const Test *test, const Edge *edge, double quantile)
{
    const double estimate = edge->estimate;
    const double se = isnan(edge->key) ? NAN : sqrt(edge->variance);
    Uncertainty result = { .se = se,
                           .lower = estimate - quantile * se,
                           .upper = estimate + quantile * se,
                           .statistic = copysign(edge->key, estimate),
                           .p = tail_probability(edge->key, test->df) };
    if (test->scale == SCALE_FISHER && !test->source.is_contrast) {
        result.se = (1 - estimate * estimate) * se;
        result.lower = tanh(atanh(estimate) - quantile * se);
        result.upper = tanh(atanh(estimate) + quantile * se);
    }
    return result;
}

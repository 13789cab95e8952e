#include "infer/test.h"

#include "base/numeric.h"

#include <float.h>
#include <math.h>

#ifdef HAVE_LIBMVEC
#pragma omp declare simd notinbranch
double log(double); // NOLINT(readability-redundant-declaration)
#endif

/* For spreads that are relative to normal data's. A sample with heavy tails seldom shows all of
 * them, so the part of a contrast's variance beyond `heavy_from` counts for more, and less so as
 * the groups grow. The values were chosen on the grid of tests/bench/calibration.c. */
static const double least_in_one_group = 0.9;
static const double heavy_from = 1.2;
static const double tail_surcharge = 2.7;

/* A sample's skewness is bounded, and least when the rare large values are missing from it. This
 * restores it; it was chosen on the same grid. */
static const double skewness_growth = 12;

VECTORISED static void single_variances(size_t count, const Estimator *group, double *spread)
{
    const double least = group->least_spread;
    const double share = 1 / group->size;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        spread[i] = at_least(spread[i], least) * share;
}

/* Its log is twice the difference on Fisher's scale. */
static inline double fisher_odds(double reference, double other)
{
    const double odds = (1 + other) * (1 - reference) / ((1 - other) * (1 + reference));
    return odds > 0 && odds <= DBL_MAX ? odds : NAN;
}

double test_contrast(Scale scale, double reference, double other)
{
    return scale == SCALE_LINEAR ? other - reference : log(fisher_odds(reference, other)) / 2;
}

VECTORISED static void fisher_differences(size_t count, const double *reference,
                                          const double *other, double *out)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        out[i] = log(fisher_odds(reference[i], other[i])) / 2;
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
    const bool calibrated = test->inference == INFERENCE_CALIBRATED;
    const double share[] = { 1 / first->size, 1 / second->size };
    const double effective = first->effective + second->effective;
    const double pooling = calibrated ? (share[0] + share[1]) / effective : 0;
    const double weight[] = { pooling * first->effective, pooling * second->effective };
    const double least = first->least_spread * (share[0] + share[1]);
    const double least_each = first->least_spread * least_in_one_group;
    const double surcharge = calibrated && least > 0 ? tail_surcharge / cbrt(effective) : 0;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const double a = at_least(spread[i], least_each);
        const double b = at_least(other[i], least_each);
        const double separate = a * share[0] + b * share[1];
        const double together = a * weight[0] + b * weight[1];
        const double variance = at_least(at_least(separate, together), least);
        spread[i] = variance + surcharge * at_least(variance - heavy_from * least, 0);
    }
}

static bool reads_tests(const Test *test, const Tile *tile)
{
    return test_has_p(test) && tile->least_key < ESTIMATES_ONLY;
}

static bool starts_from_bounds(const Test *test)
{
    return test->source.is_contrast && test->groups[0]->spreads && test->groups[1]->spreads;
}

Planes test_planes(const Test *test, const Tile *tile, size_t group)
{
    const bool needs_spreads = reads_tests(test, tile) && !starts_from_bounds(test);
    Planes planes = { .statistic = tile->statistic,
                      .scratch = tile->scratch,
                      .least_key = needs_spreads ? tile->least_key : ESTIMATES_ONLY };
    if (test->source.is_contrast) {
        planes.estimate = tile->part[group];
        planes.spread = group ? tile->key : tile->variance;
    } else {
        planes.estimate = tile->estimate;
        planes.spread = tile->variance;
        planes.key = needs_spreads ? tile->key : NULL;
    }
    return planes;
}

void test_combine(const Test *test, Tile *tile)
{
    const size_t count = block_size(&tile->block);
    if (test->source.is_contrast)
        (test->scale == SCALE_LINEAR ? differences : fisher_differences)(
            count, tile->part[0], tile->part[1], tile->estimate);
    if (tile->least_key == ESTIMATES_ONLY)
        return;
    if (!test_has_p(test)) {
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            tile->key[i] = fabs(tile->estimate[i]);
    } else if (test->source.is_contrast) {
        contrast_variances(count, test, tile->key, tile->variance);
        wald_keys(count, tile->estimate, tile->variance, 1, tile->key);
    } else {
        single_variances(count, test->groups[0], tile->variance);
    }
}

/* Puts the groups' own spreads in place of their bounds, where a key may be of interest. */
static void refine_row(const Test *test, Tile *tile, size_t row)
{
    Picks picks;
    picks_find(&picks, &tile->block, row, tile->key, tile->least_key);
    double spreads[MOST_GROUPS][LONGEST_SIDE];
    for (size_t g = 0; g < MOST_GROUPS; g++)
        test->groups[g]->spreads(test->groups[g], &picks, tile->part[g], spreads[g]);
    contrast_variances(picks.count, test, spreads[1], spreads[0]);
    for (size_t i = 0; i < picks.count; i++) {
        const size_t at = picks_place(&picks, i);
        tile->variance[at] = spreads[0][i];
        tile->key[at] = wald_key(tile->estimate[at], spreads[0][i]);
    }
}

static void fill(const EdgeSource *source, Tile *tile)
{
    const Test *test = (const Test *)source;
    for (size_t g = 0; g < (source->is_contrast ? MOST_GROUPS : 1); g++) {
        const Planes planes = test_planes(test, tile, g);
        estimator_fill(test->groups[g], &tile->block, &planes);
    }
    test_combine(test, tile);
    for (size_t row = 0;
         starts_from_bounds(test) && reads_tests(test, tile) && row < tile->block.rows; row++)
        refine_row(test, tile, row);
}

/* Welch's degrees of freedom with equal variances put in, which makes them the same for all edges.
 */
static double contrast_df(const Estimator *first, const Estimator *second)
{
    const double a = 1 / first->effective;
    const double b = 1 / second->effective;
    return (a + b) * (a + b) / (a * a / (first->effective - 1) + b * b / (second->effective - 1));
}

static void release(EdgeSource *source)
{
    Test *test = (Test *)source;
    for (size_t g = 0; g < MOST_GROUPS; g++)
        estimator_free(test->groups[g]);
    g_free(test);
}

Test test_describe(Estimator *const *groups, Scale scale, Inference inference, bool testable)
{
    const Estimator *first = groups[0];
    const Estimator *second = groups[1];
    const bool calibrated = inference == INFERENCE_CALIBRATED;
    Test test = { .source = { .features = first->features,
                              .scratch_planes = first->scratch_planes,
                              .is_contrast = second != NULL,
                              .is_slow = first->is_slow || (second && second->is_slow),
                              .fill = fill,
                              .free = release },
                  .null_distribution = first->null_distribution,
                  .scale = scale,
                  .inference = inference,
                  .groups = { groups[0], groups[1] } };
    if (second)
        test.null_distribution =
            (NullDistribution){ KEY_IS_T, calibrated ? contrast_df(first, second) : INFINITY };
    if (!testable || (second && isnan(first->size)))
        test.null_distribution.kind = KEY_IS_UNTESTED;
    test.interval_df = calibrated && test.null_distribution.kind == KEY_IS_T
                           ? test.null_distribution.df
                           : INFINITY;
    return test;
}

Test *test_new(Estimator *const *groups, Scale scale, Inference inference, bool testable)
{
    Test *test = NEW(Test, 1);
    *test = test_describe(groups, scale, inference, testable);
    return test;
}

Test *test_of_measure(const Measure *measure, const Recipe *recipe, const Residuals *groups,
                      size_t count, bool testable, Error *err)
{
    g_autoptr(Estimator) first = measure->prepare(&groups[0], recipe, err);
    Estimator *second = first && count > 1 ? measure->prepare(&groups[1], recipe, err) : NULL;
    if (!first || (count > 1 && !second))
        return NULL;
    return test_new((Estimator *[]){ g_steal_pointer(&first), second }, measure->scale,
                    recipe->inference, testable);
}

void test_free(Test *test)
{
    if (test)
        source_free(&test->source);
}

Coverage test_coverage(const Test *test, double level)
{
    return (Coverage){ level, tail_quantile(level, test->interval_df) };
}

/* How many standard errors an interval reaches on the long side of a skewed estimate, by the
 * Cornish-Fisher expansion of a studentised mean. */
static double long_reach(double quantile, double skewness)
{
    const double restored = skewness * (1 + skewness_growth * skewness);
    return quantile + restored * (2 * quantile * quantile + 1) / 6;
}

Uncertainty test_uncertainty(const Test *test, const Edge *edge, Coverage coverage)
{
    if (!test_has_p(test) || isnan(edge->key))
        return (Uncertainty){ NAN, NAN, NAN, NAN, NAN };
    const double estimate = edge->estimate;
    const double se = sqrt(edge->variance);
    const double quantile =
        test->is_pairwise ? tail_quantile(coverage.level, edge->df) : coverage.quantile;
    const double half = se * quantile;
    const bool own =
        test->is_pairwise || (test->groups[0]->has_statistic && !test->source.is_contrast);
    Uncertainty result = { .se = se,
                           .lower = estimate - half,
                           .upper = estimate + half,
                           .statistic = own ? edge->statistic : copysign(edge->key, estimate),
                           .p = key_probability(test->null_distribution, edge->key) };
    if (test->scale == SCALE_FISHER && !test->source.is_contrast) {
        result.se = (1 - estimate * estimate) * se;
        result.lower = tanh(atanh(estimate) - half);
        result.upper = tanh(atanh(estimate) + half);
    }
    /* A few ranks can agree perfectly by chance, and then show no spread to make an interval of. */
    if (result.lower == result.upper && (test->groups[0]->most_keys || test->is_pairwise))
        result.se = result.lower = result.upper = NAN;
    if (test->groups[0]->skewness && !test->source.is_contrast) {
        const double skewness = test->groups[0]->skewness(test->groups[0], edge->from, edge->to);
        *(skewness > 0 ? &result.upper : &result.lower) =
            estimate + copysign(se * long_reach(quantile, fabs(skewness)), skewness);
    }
    return result;
}

#include "infer/test.h"

#include "base/numeric.h"

#include <float.h>
#include <math.h>

/* A sample's skewness is bounded, and is least when the sample lacks the rare large values, so it
 * is enlarged at this rate. The value was chosen on the grid of tests/bench/calibration.c. */
static const double skewness_growth = 12;

static bool reads_tests(const Test *test, const Tile *tile)
{
    return test_has_p(test) && tile->least_key < ESTIMATES_ONLY;
}

/* Whether a tile is first tested with lower bounds on the parts' variances, and then exactly for
 * the edges that still reach least_key. With one group, the estimator does that itself. */
static bool starts_from_bounds(const Test *test)
{
    bool all_can = design_compares(test->design);
    for (size_t g = 0; g < test->design.parts; g++)
        all_can &= test->groups[g]->exact_variances != NULL;
    return all_can;
}

EstimatorPlanes test_planes(const Test *test, const Tile *tile, size_t part)
{
    const bool compares = design_compares(test->design);
    const bool needs_variances = reads_tests(test, tile) && !starts_from_bounds(test);
    return (EstimatorPlanes){ .estimate = compares ? tile->part[part] : tile->estimate,
                              .scaled_variance = tile->part_variance[part],
                              .key = needs_variances && !compares ? tile->key : NULL,
                              .statistic = tile->statistic,
                              .scratch = tile->scratch,
                              .least_key = needs_variances ? tile->least_key : ESTIMATES_ONLY };
}

void test_combine(const Test *test, Tile *tile)
{
    const DesignKind *kind = test->design.kind;
    if (kind->compares)
        kind->combine_tile(test->design, test->scale, tile);
    if (reads_tests(test, tile)) {
        kind->test_tile(test->design, test->scale, test->groups, test->inference, tile);
    } else if (tile->least_key < ESTIMATES_ONLY) {
        const size_t count = block_size(&tile->block);
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            tile->key[i] = fabs(tile->estimate[i]);
    }
}

/* Tests again, with exact variances, the edges of one row whose bounded keys reach least_key. */
static void refine_row(const Test *test, Tile *tile, size_t row)
{
    RowPairs pairs;
    row_pairs_find(&pairs, &tile->block, row, tile->key, tile->least_key);
    if (pairs.count == 0)
        return;
    double estimates[LONGEST_SIDE];
    double edges[MOST_GROUPS][LONGEST_SIDE];
    double variances[MOST_GROUPS][LONGEST_SIDE];
    Tile packed = { .block = { .rows = 1, .columns = pairs.count },
                    .estimate = row_pairs_gather(&pairs, tile->estimate, estimates),
                    .variance = variances[0],
                    .key = variances[1] };
    for (size_t g = 0; g < test->design.parts; g++) {
        packed.part[g] = row_pairs_gather(&pairs, tile->part[g], edges[g]);
        packed.part_variance[g] = variances[g];
        test->groups[g]->exact_variances(test->groups[g], &pairs, tile->part[g], variances[g]);
    }
    test->design.kind->test_tile(test->design, test->scale, test->groups, test->inference, &packed);
    row_pairs_scatter(&pairs, packed.variance, tile->variance);
    row_pairs_scatter(&pairs, packed.key, tile->key);
}

static void fill(const EdgeSource *source, Tile *tile)
{
    const Test *test = (const Test *)source;
    for (size_t g = 0; g < test->design.parts; g++) {
        const EstimatorPlanes planes = test_planes(test, tile, g);
        estimator_fill(test->groups[g], &tile->block, &planes);
    }
    test_combine(test, tile);
    if (starts_from_bounds(test) && reads_tests(test, tile))
        for (size_t row = 0; row < tile->block.rows; row++)
            refine_row(test, tile, row);
}

static void release(EdgeSource *source)
{
    Test *test = (Test *)source;
    for (size_t g = 0; g < test->design.parts; g++)
        estimator_free(test->groups[g]);
    g_free(test);
}

static Test assemble(Design design, Family family, Estimator *const *groups, Scale scale,
                     Inference inference, bool testable)
{
    Test test = { .source = { .family = family,
                              .parts = design_compares(design) ? design.parts : 0,
                              .fill = fill,
                              .free = release },
                  .design = design,
                  .null_distribution = design.kind->null_distribution(design, groups, inference),
                  .scale = scale,
                  .inference = inference };
    for (size_t g = 0; g < design.parts; g++) {
        test.groups[g] = groups[g];
        test.source.scratch_planes = MAX(test.source.scratch_planes, groups[g]->scratch_planes);
        test.source.is_slow |= groups[g]->is_slow;
    }
    if (!testable)
        test.null_distribution.kind = KEY_IS_UNTESTED;
    const bool uses_t =
        inference == INFERENCE_CALIBRATED && test.null_distribution.kind == KEY_IS_T;
    test.interval_df = uses_t ? test.null_distribution.df : INFINITY;
    return test;
}

bool test_is_plain(const Test *test)
{
    return test->source.fill == fill;
}

Test test_like(const Test *test, Estimator *const *groups)
{
    return assemble(test->design, test->source.family, groups, test->scale, test->inference,
                    test_has_p(test));
}

Test test_of_part(const Test *test, size_t part)
{
    return assemble(design_part(test->design, part), test->source.family, &test->groups[part],
                    test->scale, test->inference, true);
}

Test *test_new(Design design, Family family, Estimator *const *groups, Scale scale,
               Inference inference, bool testable)
{
    bool has_all = true;
    for (size_t g = 0; g < design.parts; g++)
        has_all &= groups[g] != NULL;
    if (!has_all) {
        for (size_t g = 0; g < design.parts; g++)
            estimator_free(groups[g]);
        return NULL;
    }
    Test *test = NEW(Test, 1);
    *test = assemble(design, family, groups, scale, inference, testable);
    return test;
}

Family test_family(const Residuals *residuals)
{
    return residuals->features ? family_all(residuals->values->size1)
                               : family_of(residuals->cohort);
}

Test *test_measure(Design design, const Measure *measure, const EstimatorOptions *options,
                   const Residuals *groups, bool testable, Error *err)
{
    Estimator *estimators[MOST_GROUPS] = { NULL };
    for (size_t g = 0; g < design.parts && (g == 0 || estimators[g - 1]); g++)
        estimators[g] = measure->prepare(&groups[g], options, err);
    return test_new(design, test_family(groups), estimators, measure->scale, options->inference,
                    testable);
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

/* How many standard errors an interval reaches on the long side of a skewed estimate: z + γ (2z² +
 * 1)/6, from the Cornish-Fisher expansion of a studentised mean (Johnson 1978). */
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
    const double se = test->design.kind->is_omnibus ? NAN : sqrt(edge->variance);
    const double quantile =
        test->is_pairwise ? tail_quantile(coverage.level, edge->df) : coverage.quantile;
    const double half = se * quantile;
    const bool own = test->is_pairwise || test_has_own_statistic(test);
    Uncertainty result = { .se = se,
                           .lower = estimate - half,
                           .upper = estimate + half,
                           .statistic = own ? edge->statistic : copysign(edge->key, estimate),
                           .p = key_probability(test->null_distribution, edge->key) };
    if (test_transforms_estimate(test)) {
        result.se = (1 - estimate * estimate) * se;
        /* tanh(atanh r ∓ half), with one exponential in place of four slower functions. */
        const double shrink = at_least(exp(-2 * half), DBL_MIN);
        const double above = 1 + estimate;
        const double below = 1 - estimate;
        result.lower = (above * shrink - below) / (above * shrink + below);
        result.upper = (above - below * shrink) / (above + below * shrink);
    }
    /* A few ranks can agree perfectly by chance. Their variance is then 0, which is no interval. */
    if (result.lower == result.upper && (test->groups[0]->most_keys || test->is_pairwise))
        result.se = result.lower = result.upper = NAN;
    if (test->groups[0]->skewness && !design_compares(test->design)) {
        const double skewness = test->groups[0]->skewness(test->groups[0], edge->from, edge->to);
        *(skewness > 0 ? &result.upper : &result.lower) =
            estimate + copysign(se * long_reach(quantile, fabs(skewness)), skewness);
    }
    return result;
}

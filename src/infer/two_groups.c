/* The design of two groups: the estimate is the second group's edge less the first's, and has a
 * Wald test. Correlations are compared as z = atanh r (Fisher 1921). */
#include "base/numeric.h"
#include "infer/design.h"

#include <float.h>
#include <math.h>

#ifdef HAVE_LIBMVEC
#pragma omp declare simd notinbranch
double log(double); // NOLINT(readability-redundant-declaration)
#endif

/* These apply to measures whose scaled variance is 1 for normal data. They were chosen on the grid
 * of tests/bench/calibration.c; difference_variances shows their use. */
static const double least_in_one_group = 0.9;
static const double heavy_from = 1.2;
static const double tail_surcharge = 2.7;

static bool suits(const Cohort *cohort)
{
    return cohort->group_count == 2;
}

static double weight(Design design G_GNUC_UNUSED, size_t part)
{
    return part == 0 ? -1 : 1;
}

/* atanh(other) − atanh(baseline), with one logarithm in place of two. */
static inline double fisher_difference(double baseline, double other)
{
    const double odds = (1 + other) * (1 - baseline) / ((1 - other) * (1 + baseline));
    return log(odds > 0 && odds <= DBL_MAX ? odds : NAN) / 2;
}

static double combine(Design design G_GNUC_UNUSED, Scale scale, const double *edges)
{
    return scale == SCALE_LINEAR ? edges[1] - edges[0] : fisher_difference(edges[0], edges[1]);
}

VECTORISED static void fisher_differences(size_t count, const double *baseline, const double *other,
                                          double *out)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        out[i] = fisher_difference(baseline[i], other[i]);
}

VECTORISED static void differences(size_t count, const double *baseline, const double *other,
                                   double *out)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        out[i] = other[i] - baseline[i];
}

static void combine_tile(Design design G_GNUC_UNUSED, Scale scale, Tile *tile)
{
    (scale == SCALE_LINEAR ? differences : fisher_differences)(
        block_size(&tile->block), tile->part[0], tile->part[1], tile->estimate);
}

/* The classical variance is the sum of the groups' own. A small group's is often far too low, so
 * the calibrated variance is the largest of that sum, the pooled variance, and the least that the
 * measure allows. A sample with heavy tails seldom shows all of them, so the part beyond
 * `heavy_from` times that least is increased, by less as the groups grow. */
VECTORISED static void difference_variances(const Estimator *first, const Estimator *second,
                                            bool calibrated, const Tile *tile)
{
    const double share[] = { 1 / first->divisor, 1 / second->divisor };
    const double effective = first->effective + second->effective;
    const double pooling = calibrated ? (share[0] + share[1]) / effective : 0;
    const double pooled_share[] = { pooling * first->effective, pooling * second->effective };
    const double least = first->least_scaled_variance * (share[0] + share[1]);
    const double least_each = first->least_scaled_variance * least_in_one_group;
    const double surcharge = calibrated && least > 0 ? tail_surcharge / cbrt(effective) : 0;
    const size_t count = block_size(&tile->block);
    const double *scaled[] = { tile->part_variance[0], tile->part_variance[1] };
    double *out = tile->variance;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const double a = at_least(scaled[0][i], least_each);
        const double b = at_least(scaled[1][i], least_each);
        const double separate = a * share[0] + b * share[1];
        const double pooled = a * pooled_share[0] + b * pooled_share[1];
        const double variance = at_least(at_least(separate, pooled), least);
        out[i] = variance + surcharge * at_least(variance - heavy_from * least, 0);
    }
}

static void test_tile(Design design G_GNUC_UNUSED, Estimator *const *parts, Inference inference,
                      Tile *tile)
{
    difference_variances(parts[0], parts[1], inference == INFERENCE_CALIBRATED, tile);
    wald_keys(block_size(&tile->block), tile->estimate, tile->variance, 1, tile->key);
}

/* The degrees of freedom of Welch (1947), with the groups' variances taken as equal so that all
 * edges share them: (1/m + 1/n)² / (1/(m²(m − 1)) + 1/(n²(n − 1))). */
static double welch_df(double m, double n)
{
    const double a = 1 / m;
    const double b = 1 / n;
    return (a + b) * (a + b) / (a * a / (m - 1) + b * b / (n - 1));
}

static NullDistribution null_distribution(Design design G_GNUC_UNUSED, Estimator *const *parts,
                                          Inference inference)
{
    return (NullDistribution){ isnan(parts[0]->divisor) ? KEY_IS_UNTESTED : KEY_IS_T,
                               inference == INFERENCE_CALIBRATED
                                   ? welch_df(parts[0]->effective, parts[1]->effective)
                                   : INFINITY };
}

const DesignKind two_groups_design = {
    .compares = true,
    .noun = "contrast",
    .symbols = { [SCALE_LINEAR] = "difference", [SCALE_FISHER] = "Δz" },
    .suits = suits,
    .weight = weight,
    .combine = combine,
    .combine_tile = combine_tile,
    .test_tile = test_tile,
    .null_distribution = null_distribution,
};

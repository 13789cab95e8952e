/* The design of two groups: the estimate is the second group's edge less the first's, and has a
 * Wald test. Correlations are compared as z = atanh r (Fisher 1921). */
#include "base/numeric.h"
#include "infer/parts.h"

#include <float.h>
#include <math.h>

#ifdef HAVE_LIBMVEC
#pragma omp declare simd notinbranch
double log(double); // NOLINT(readability-redundant-declaration)
#endif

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
 * the calibrated one is no less than the same sum with their scaled variances pooled. */
VarianceShares two_groups_shares(Estimator *const *parts, Inference inference, size_t part)
{
    const double shares = 1 / parts[0]->divisor + 1 / parts[1]->divisor;
    const double effective = parts[0]->effective + parts[1]->effective;
    const double pooling = inference == INFERENCE_CALIBRATED ? shares / effective : 0;
    return (VarianceShares){ 1 / parts[part]->divisor, pooling * parts[part]->effective };
}

VECTORISED static void sum_variances(VarianceShares first, VarianceShares second, const Tile *tile)
{
    const size_t count = block_size(&tile->block);
    const double *a = tile->part_variance[0];
    const double *b = tile->part_variance[1];
    double *out = tile->variance;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        out[i] = at_least(a[i] * first.own + b[i] * second.own,
                          a[i] * first.pooled + b[i] * second.pooled);
}

/* A correlation's scaled variance is 1 for normal data, and depends only on the shape of the
 * distribution. A sample seldom shows all of a heavy tail, so both groups get the larger one. */
VECTORISED static void larger_variances(const Estimator *first, const Estimator *second,
                                        const Tile *tile)
{
    const double shares = 1 / first->divisor + 1 / second->divisor;
    const double least = first->least_scaled_variance;
    const size_t count = block_size(&tile->block);
    const double *a = tile->part_variance[0];
    const double *b = tile->part_variance[1];
    double *out = tile->variance;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        out[i] = b[i] == b[i] ? shares * at_least(at_least(a[i], b[i]), least) : NAN;
}

static void test_tile(Design design G_GNUC_UNUSED, Scale scale G_GNUC_UNUSED,
                      Estimator *const *parts, Inference inference, Tile *tile)
{
    if (rests_on_normal_theory(parts, inference))
        larger_variances(parts[0], parts[1], tile);
    else
        sum_variances(two_groups_shares(parts, inference, 0),
                      two_groups_shares(parts, inference, 1), tile);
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

/* Welch's allow for a small group's variance being too low by chance, which a floor prevents. */
static double calibrated_df(Estimator *const *parts)
{
    return rests_on_normal_theory(parts, INFERENCE_CALIBRATED)
               ? estimator_df(parts[0]) + estimator_df(parts[1])
               : welch_df(parts[0]->effective, parts[1]->effective);
}

static NullDistribution null_distribution(Design design G_GNUC_UNUSED, Estimator *const *parts,
                                          Inference inference)
{
    return (NullDistribution){ isnan(parts[0]->divisor) ? KEY_IS_UNTESTED : KEY_IS_T,
                               .df = inference == INFERENCE_CALIBRATED ? calibrated_df(parts)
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

/* The design of one group: each edge is tested against zero, by its estimator's own test. */
#include "base/numeric.h"
#include "infer/design.h"

static bool suits(const Cohort *cohort)
{
    return cohort->group_count == 1;
}

static double combine(Design design G_GNUC_UNUSED, Scale scale G_GNUC_UNUSED, const double *edges)
{
    return edges[0];
}

VECTORISED static void unscale_variances(size_t count, const Estimator *estimator, double *variance)
{
    const double least = estimator->least_scaled_variance;
    const double share = 1 / estimator->divisor;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        variance[i] = at_least(variance[i], least) * share;
}

/* The estimator has already set the keys. */
static void test_tile(Design design G_GNUC_UNUSED, Scale scale G_GNUC_UNUSED,
                      Estimator *const *parts, Inference inference G_GNUC_UNUSED, Tile *tile)
{
    unscale_variances(block_size(&tile->block), parts[0], tile->variance);
}

static NullDistribution null_distribution(Design design G_GNUC_UNUSED, Estimator *const *parts,
                                          Inference inference G_GNUC_UNUSED)
{
    return parts[0]->null_distribution;
}

const DesignKind one_group_design = {
    .noun = "edge",
    .symbols = { [SCALE_LINEAR] = "estimate", [SCALE_FISHER] = "estimate" },
    .suits = suits,
    .combine = combine,
    .test_tile = test_tile,
    .null_distribution = null_distribution,
};

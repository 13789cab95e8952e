/* The design of a slope along a numeric covariate. The parts are bands of that covariate, and the
 * estimate is the least-squares slope of their edges, on their scale, against their means t:
 *
 *     Σ c z,   c = n (t − m) / Σ n (t − m)²,   m = Σ n t / Σ n,
 *
 * for bands of n samples. Its Wald test is the usual test for a linear trend. */
#include "base/numeric.h"
#include "infer/parts.h"

static bool suits(const Cohort *cohort)
{
    return cohort->scope->is_along;
}

static double weight(Design design, size_t part)
{
    const Group *end = design.groups + design.parts;
    double samples = 0;
    double mean = 0;
    for (const Group *band = design.groups; band < end; band++) {
        samples += band->members->len;
        mean += band->members->len * (band->level - mean) / samples;
    }
    double squares = 0;
    for (const Group *band = design.groups; band < end; band++)
        squares += band->members->len * pow(band->level - mean, 2);
    return design.groups[part].members->len * (design.groups[part].level - mean) / squares;
}

static void combine_tile(Design design, Scale scale, Tile *tile)
{
    const size_t size = block_size(&tile->block);
    vector_fill(tile->estimate, size, 0);
    for (size_t g = 0; g < design.parts; g++) {
        const double c = weight(design, g);
        for (size_t first = 0; first < size; first += LONGEST_RUN) {
            double z[LONGEST_RUN];
            const size_t count = MIN(LONGEST_RUN, size - first);
            edges_on_scale(scale, count, tile->part[g] + first, z);
            add_multiple(count, c, z, tile->estimate + first);
        }
    }
}

static void test_tile(Design design, Scale scale G_GNUC_UNUSED, Estimator *const *parts,
                      Inference inference, Tile *tile)
{
    double squares[MOST_GROUPS];
    for (size_t g = 0; g < design.parts; g++)
        squares[g] = pow(weight(design, g), 2);
    Run run;
    for (size_t first = 0; first < block_size(&tile->block); first += LONGEST_RUN) {
        run_fill(&run, design, parts, inference, tile, first);
        vector_fill(tile->variance + first, run.count, 0);
        for (size_t g = 0; g < design.parts; g++)
            add_multiple(run.count, squares[g], run.variance[g], tile->variance + first);
    }
    wald_keys(block_size(&tile->block), tile->estimate, tile->variance, 1, tile->key);
}

/* The degrees of freedom of Satterthwaite (1946), (Σ v)² / Σ v²/ν for v = c²/n, with the bands'
 * scaled variances taken as equal so that all edges share them. */
static double satterthwaite_df(Design design, Estimator *const *parts)
{
    double sum = 0;
    double squares = 0;
    for (size_t g = 0; g < design.parts; g++) {
        const double variance = pow(weight(design, g), 2) / parts[g]->effective;
        sum += variance;
        squares += variance * variance / (parts[g]->effective - 1);
    }
    return sum * sum / squares;
}

static NullDistribution null_distribution(Design design, Estimator *const *parts,
                                          Inference inference)
{
    const double df = rests_on_normal_theory(parts, inference) ? parts_df(design, parts)
                                                               : satterthwaite_df(design, parts);
    return (NullDistribution){ isnan(parts[0]->divisor) ? KEY_IS_UNTESTED : KEY_IS_T,
                               .df = inference == INFERENCE_CALIBRATED ? df : INFINITY };
}

const DesignKind slope_design = {
    .compares = true,
    .noun = "slope",
    .symbols = { [SCALE_LINEAR] = "slope", [SCALE_FISHER] = "z slope" },
    .suits = suits,
    .weight = weight,
    .combine = design_combine_one,
    .combine_tile = combine_tile,
    .test_tile = test_tile,
    .null_distribution = null_distribution,
};

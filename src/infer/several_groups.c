/* The design of three or more groups. The estimate is the range of their edges, the largest less
 * the smallest. The test is that all are the same, by Cochran's (1954)
 *
 *     Q = Σ w (z − m)²,   w = 1/variance,   m = Σ w z / Σ w,
 *
 * where z is a group's edge on its scale. The key is Q. */
#include "base/numeric.h"
#include "infer/parts.h"

static bool suits(const Cohort *cohort)
{
    return cohort->group_count > 2;
}

/* A NaN among the values stays in `most`. */
VECTORISED static void widen(size_t count, const double *values, double *least, double *most)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        least[i] = values[i] < least[i] ? values[i] : least[i];
        most[i] = values[i] == values[i] ? at_least(most[i], values[i]) : NAN;
    }
}

static void find_ranges(Design design, Scale scale, const Tile *tile, size_t first, size_t count)
{
    double least[LONGEST_RUN];
    double most[LONGEST_RUN];
    vector_fill(least, count, INFINITY);
    vector_fill(most, count, -INFINITY);
    for (size_t g = 0; g < design.parts; g++)
        widen(count, tile->part[g] + first, least, most);
    double bottom[LONGEST_RUN];
    double *out = tile->estimate + first;
    edges_on_scale(scale, count, least, bottom);
    edges_on_scale(scale, count, most, out);
    for (size_t i = 0; i < count; i++)
        out[i] -= bottom[i];
}

static void combine_tile(Design design, Scale scale, Tile *tile)
{
    const size_t size = block_size(&tile->block);
    for (size_t first = 0; first < size; first += LONGEST_RUN)
        find_ranges(design, scale, tile, first, MIN(LONGEST_RUN, size - first));
}

/* Adds one group to a running weighted mean and sum of squares (West 1979). */
VECTORISED static void accumulate(size_t count, const double *z, const double *variance,
                                  double *total, double *mean, double *squares)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const double weight = 1 / variance[i];
        const double gap = z[i] - mean[i];
        const double share = weight / (total[i] + weight);
        squares[i] += total[i] * share * gap * gap;
        mean[i] += share * gap;
        total[i] += weight;
    }
}

static void test_run(Design design, Scale scale, const Run *run, Tile *tile)
{
    double z[LONGEST_RUN];
    double total[LONGEST_RUN];
    double mean[LONGEST_RUN];
    double *squares = tile->key + run->first;
    vector_fill(total, run->count, 0);
    vector_fill(mean, run->count, 0);
    vector_fill(squares, run->count, 0);
    for (size_t g = 0; g < design.parts; g++) {
        edges_on_scale(scale, run->count, tile->part[g] + run->first, z);
        accumulate(run->count, z, run->variance[g], total, mean, squares);
    }
    vector_fill(tile->variance + run->first, run->count, NAN);
}

static void test_tile(Design design, Scale scale, Estimator *const *parts, Inference inference,
                      Tile *tile)
{
    Run run;
    for (size_t first = 0; first < block_size(&tile->block); first += LONGEST_RUN) {
        run_fill(&run, design, parts, inference, tile, first);
        test_run(design, scale, &run, tile);
    }
}

/* The degrees of freedom of Welch (1951), (k² − 1) / (3 Σ (1 − w/Σw)²/ν), with the groups' scaled
 * variances taken as equal so that all edges share them. */
static double welch_df(Design design, Estimator *const *parts)
{
    double total = 0;
    for (size_t g = 0; g < design.parts; g++)
        total += parts[g]->effective;
    double sum = 0;
    for (size_t g = 0; g < design.parts; g++)
        sum += pow(1 - parts[g]->effective / total, 2) / (parts[g]->effective - 1);
    return (double)(design.parts * design.parts - 1) / (3 * sum);
}

static NullDistribution null_distribution(Design design, Estimator *const *parts,
                                          Inference inference)
{
    const double df = rests_on_normal_theory(parts, inference) ? parts_df(design, parts)
                                                               : welch_df(design, parts);
    return (NullDistribution){ isnan(parts[0]->divisor) ? KEY_IS_UNTESTED : KEY_IS_Q,
                               inference == INFERENCE_CALIBRATED ? df : INFINITY,
                               (double)design.parts - 1 };
}

const DesignKind several_groups_design = {
    .compares = true,
    .is_omnibus = true,
    .noun = "range",
    .symbols = { [SCALE_LINEAR] = "range", [SCALE_FISHER] = "z range" },
    .suits = suits,
    .combine = design_combine_one,
    .combine_tile = combine_tile,
    .test_tile = test_tile,
    .null_distribution = null_distribution,
};

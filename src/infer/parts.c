#include "infer/parts.h"

#include "base/numeric.h"

#include <float.h>
#include <string.h>

#ifdef HAVE_LIBMVEC
#pragma omp declare simd notinbranch
double log(double); // NOLINT(readability-redundant-declaration)
#endif

VECTORISED static void fisher_z(size_t count, const double *r, double *out)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const double odds = (1 + r[i]) / (1 - r[i]);
        out[i] = log(odds > 0 && odds <= DBL_MAX ? odds : NAN) / 2;
    }
}

void edges_on_scale(Scale scale, size_t count, const double *edges, double *out)
{
    if (scale == SCALE_FISHER)
        fisher_z(count, edges, out);
    else
        memcpy(out, edges, count * sizeof *out);
}

VECTORISED static void add_scaled(size_t count, double factor, const double *values, double *sum)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        sum[i] += factor * values[i];
}

void add_multiple(size_t count, double factor, const double *values, double *sum)
{
    add_scaled(count, factor, values, sum);
}

double design_combine_one(Design design, Scale scale, const double *edges)
{
    double own[MOST_GROUPS];
    double estimate = NAN;
    Tile one = { .block = { .rows = 1, .columns = 1 }, .estimate = &estimate };
    for (size_t g = 0; g < design.parts; g++) {
        own[g] = edges[g];
        one.part[g] = &own[g];
    }
    design.kind->combine_tile(design, scale, &one);
    return estimate;
}

VECTORISED static void unscale(size_t count, const double *scaled, const double *pooled,
                               double least, double share, double *out)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        out[i] = at_least(at_least(scaled[i], pooled[i]), least) * share;
}

void run_fill(Run *run, Design design, Estimator *const *parts, Inference inference,
              const Tile *tile, size_t first)
{
    run->first = first;
    run->count = MIN(LONGEST_RUN, block_size(&tile->block) - first);
    const bool calibrated = inference == INFERENCE_CALIBRATED;
    double effective = 0;
    for (size_t g = 0; g < design.parts; g++)
        effective += parts[g]->effective;
    double pooled[LONGEST_RUN];
    vector_fill(pooled, run->count, 0);
    for (size_t g = 0; calibrated && g < design.parts; g++)
        add_multiple(run->count, parts[g]->effective / effective, tile->part_variance[g] + first,
                     pooled);
    for (size_t g = 0; g < design.parts; g++)
        unscale(run->count, tile->part_variance[g] + first, pooled,
                calibrated ? parts[g]->least_scaled_variance : 0, 1 / parts[g]->divisor,
                run->variance[g]);
}

double parts_df(Design design, Estimator *const *parts)
{
    double df = 0;
    for (size_t g = 0; g < design.parts; g++)
        df += estimator_df(parts[g]);
    return df;
}

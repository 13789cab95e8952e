/* What the designs that take any number of parts share: the parts' edges and their variances. */
#ifndef CORRLENS_INFER_PARTS_H
#define CORRLENS_INFER_PARTS_H

#include "infer/design.h"

/* A run of a tile's places that is short enough for its numbers to be kept on the stack. */
enum { LONGEST_RUN = 256 };
typedef struct {
    size_t first, count;
    double variance[MOST_GROUPS][LONGEST_RUN];
} Run;

/* Fills the run that starts at `first`, from the scaled variances in Tile.part_variance. A small
 * group's variance is often far too low, so a calibrated one is no less than the parts' pooled
 * variance, nor than normal theory gives. */
void run_fill(Run *run, Design design, Estimator *const *parts, Inference inference,
              const Tile *tile, size_t first);

/* Copies the edges; on Fisher's scale as z = atanh r, which is NaN for ±1. */
void edges_on_scale(Scale scale, size_t count, const double *edges, double *out);

/* sum += factor × values. */
void add_multiple(size_t count, double factor, const double *values, double *sum);

/* A DesignKind's `combine`, by way of its `combine_tile`. */
double design_combine_one(Design design, Scale scale, const double *edges);

/* Whether the variances have a known floor, and are raised only by evidence. */
static inline bool rests_on_normal_theory(Estimator *const *parts, Inference inference)
{
    return inference == INFERENCE_CALIBRATED && parts[0]->least_scaled_variance > 0;
}

/* The degrees of freedom of all the parts together. */
double parts_df(Design design, Estimator *const *parts);

/* Unless it rests on normal theory, a difference's variance is the larger of two weighted sums of
 * the groups' scaled variances. These are one group's weights. */
typedef struct {
    double own, pooled;
} VarianceShares;
VarianceShares two_groups_shares(Estimator *const *parts, Inference inference, size_t part);

#endif

/* How ties limit the evidence that a feature can give. If its values fall into a few levels, few
 * orders of the samples can be told apart, and another feature matches one of them by chance far
 * more often than the t test supposes. The jackknife notices one influential sample, but not two.
 *
 * Exact ties put a floor under the p-value. Near ties, such as noise around a detection limit or
 * the small values of a very skewed feature, weaken a correlation that does not resolve them. */
#ifndef CORRLENS_EDGE_TIES_H
#define CORRLENS_EDGE_TIES_H

#include "base/numeric.h"

#include <math.h>

/* The least p-value that a permutation test of these values can give: one over the number of their
 * distinct orders, or two if none tie, as the reverse order is then as extreme. It is 0 where that
 * is too small to matter, or a value is NaN. O(m). */
double ties_least_p(const double *x, size_t m);

/* A |t| on `df` degrees of freedom, lowered if need be so that its p-value is at least `least_p`.
 */
double ties_limit_t(double t, double df, double least_p);

enum { MOST_SPLITS = 8 };

/* The ways to group a feature's values into levels that describe it better than a normal curve
 * does. Most features have none. Start with { 0 }. The numbers are values of 1 − r². */
typedef struct {
    size_t count;
    double reach; /* the largest `chance`: no pair with more unexplained is affected */
    struct {
        double chance; /* what the t test finds as rare as a chance match of the levels */
        double within; /* the share of the feature's variance that lies within the levels */
    } groupings[2 * MOST_SPLITS];
} NearTies;

/* Adds the groupings of the values `x`, none if one is NaN. It may be called twice: for a feature's
 * residuals, and for its values before adjustment. `length` is that of the residuals, in the units
 * of x, and `df` is the t test's. O(m). */
void near_ties_add(NearTies *ties, const double *x, size_t m, double length, double df);

/* No grouping affects a pair whose 1 − r² is above this. */
double near_ties_reach(size_t m, double df);

/* Near ties can make r worth only a weaker correlation r′ of normal features. */
typedef struct {
    double most_t; /* r′/√(1 − r′²), which is its t over √df; INFINITY if r is not weakened */
    double inflation; /* (atanh r / atanh r′)², which gives atanh r the Wald statistic of r′ */
} Weakened;

Weakened near_ties_weaken(const NearTies *x, const NearTies *y, double r);

/* A quick screen for that. */
static inline bool near_ties_may_weaken(const NearTies *x, const NearTies *y, double r)
{
    return 1 - r * r < at_least(x->reach, y->reach);
}

/* Raises a pair's scaled variance, and lowers its |t| on `df` degrees of freedom unless `key` is
 * NULL, to what the ties allow. */
static inline void near_ties_allow(const NearTies *x, const NearTies *y, double df, double r,
                                   double *scaled_variance, double *key)
{
    if (!near_ties_may_weaken(x, y, r))
        return;
    const Weakened weakened = near_ties_weaken(x, y, r);
    *scaled_variance = at_least(*scaled_variance, weakened.inflation);
    if (key)
        *key = fmin(*key, weakened.most_t * sqrt(df));
}

#endif

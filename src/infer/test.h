/* The test of every edge of a family: a design, applied to one estimator for each of its parts. */
#ifndef CORRLENS_INFER_TEST_H
#define CORRLENS_INFER_TEST_H

#include "infer/design.h"

#include <math.h>

/* A source whose keys all have one null distribution. Ranking by key is therefore ranking by
 * p-value, and a p-value need be computed only where it is shown or decides something. Where there
 * are no p-values, the key is the absolute estimate. */
typedef struct Test Test;
struct Test {
    EdgeSource source;
    Design design;
    NullDistribution null_distribution;
    double interval_df; /* of the t quantile in an interval; INFINITY for the normal's */
    Scale scale;
    Inference inference;
    bool is_pairwise;               /* each edge has its own `samples` and `df` */
    Estimator *groups[MOST_GROUPS]; /* one for each part of the design */
    const Test *underlying;         /* gives the intervals, if the p-values are by permutation */
};

/* In all of these, `groups` has an entry for each part of the design. Unless `testable`, the edges
 * get no p-values even if the estimators could give them. */

/* Estimates a measure from each part's residuals, which must outlive the result. */
Test *test_measure(Design design, const Measure *measure, const EstimatorOptions *options,
                   const Residuals *groups, bool testable, Error *err);

/* Takes over the estimators. If one is NULL, because it could not be made, this frees the others
 * and returns NULL. */
Test *test_new(Design design, Family family, Estimator *const *groups, Scale scale,
               Inference inference, bool testable);

void test_free(Test *test);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Test, test_free)

/* Whether its edges are just its design's combination of its estimators' planes. */
bool test_is_plain(const Test *test);

/* A test like this one, but of the given estimators, which it only borrows. Do not free it. */
Test test_like(const Test *test, Estimator *const *groups);

/* The test of one part's own edges against zero. It borrows the estimator too. */
Test test_of_part(const Test *test, size_t part);

/* The pairs to test among these residuals: the cohort's family, or all pairs of a few features. */
Family test_family(const Residuals *residuals);

static inline bool test_has_p(const Test *test)
{
    return test->null_distribution.kind != KEY_IS_UNTESTED;
}

/* Whether each part's own edge has an interval, and whether the estimate has. */
static inline bool test_has_part_intervals(const Test *test)
{
    test = test->underlying ? test->underlying : test;
    return test_has_p(test) && !isnan(test->groups[0]->divisor);
}

static inline bool test_has_intervals(const Test *test)
{
    return test_has_part_intervals(test) && !test->design.kind->is_omnibus;
}

/* Whether the estimate is a correlation whose variance and interval are on Fisher's scale. */
static inline bool test_transforms_estimate(const Test *test)
{
    return test->scale == SCALE_FISHER && !design_compares(test->design);
}

/* Whether Edge.statistic is set by the estimator. If not, the statistic is the signed key. */
static inline bool test_has_own_statistic(const Test *test)
{
    return test->groups[0]->has_statistic && !design_compares(test->design);
}

/* The two steps of filling a tile, for a caller that computes the parts' estimates itself: where in
 * the tile each part's numbers go, and then the design's estimate and test from them. */
EstimatorPlanes test_planes(const Test *test, const Tile *tile, size_t part);
void test_combine(const Test *test, Tile *tile);

typedef struct {
    double se, lower, upper, statistic, p;
} Uncertainty;

/* A confidence level with its quantile, which is too slow to compute for every edge. */
typedef struct {
    double level, quantile;
} Coverage;

Coverage test_coverage(const Test *test, double level);

/* All NaN for an edge that has no test. */
Uncertainty test_uncertainty(const Test *test, const Edge *edge, Coverage coverage);

#endif

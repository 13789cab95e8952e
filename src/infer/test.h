/* Tests of edges: against zero in one group, or of the difference between two. */
#ifndef CORRLENS_INFER_TEST_H
#define CORRLENS_INFER_TEST_H

#include "edge/measure.h"

#include <math.h>

/* A source whose edges all share one reference, so that ranking by the key is ranking by p, and a
 * tail probability is needed only where it is shown or decides. Where there is no test, the key is
 * the size of the estimate. */
typedef struct Test Test;
struct Test {
    EdgeSource source;
    NullDistribution null_distribution;
    double interval_df;
    Scale scale;
    Inference inference;
    bool is_pairwise; /* each edge has its own samples and interval_df */
    Estimator *groups[MOST_GROUPS];
    const Test *underlying; /* gives the intervals, where the p-values are a permutation's */
};

/* Takes over the estimators: one, or the reference group's and the other's. Without `testable`
 * the edges get no p-values, whatever the estimators offer. */
Test *test_new(Estimator *const *groups, Scale scale, Inference inference, bool testable);

/* Prepares a measure for each of `count` groups, and tests it. */
Test *test_of_measure(const Measure *measure, const Recipe *recipe, const Residuals *groups,
                      size_t count, bool testable, Error *err);

void test_free(Test *test);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Test, test_free)

static inline bool test_has_p(const Test *test)
{
    return test->null_distribution.kind != KEY_IS_UNTESTED;
}

static inline bool test_has_intervals(const Test *test)
{
    test = test->underlying ? test->underlying : test;
    return test_has_p(test) && !isnan(test->groups[0]->size);
}

/* The steps of making a test and filling a tile, for a caller with estimates of its own. */
Test test_describe(Estimator *const *groups, Scale scale, Inference inference, bool testable);
Planes test_planes(const Test *test, const Tile *tile, size_t group);
void test_combine(const Test *test, Tile *tile);

typedef struct {
    double se, lower, upper, statistic, p;
} Uncertainty;

typedef struct {
    double level, quantile;
} Coverage;

Coverage test_coverage(const Test *test, double level);
Uncertainty test_uncertainty(const Test *test, const Edge *edge, Coverage coverage);

/* The contrast of two groups' edges, on the scale of the test. */
double test_contrast(Scale scale, double reference, double other);

#endif

/* Tests of edges: against zero in one group, or of the difference between two. */
#ifndef CORRLENS_INFER_TEST_H
#define CORRLENS_INFER_TEST_H

#include "edge/measure.h"

/* A source whose key is |t| on degrees of freedom that all its edges share, so that ranking by the
 * key is ranking by p and a tail probability is needed only where it is shown or decides. */
typedef struct {
    EdgeSource source;
    double df;
    double interval_df;
    Scale scale;
    Inference inference;
    Estimator *groups[MOST_GROUPS];
} Test;

/* One group's edges against zero or, with two, the second group's minus the first's. */
Test *test_new(const Measure *measure, Inference inference, const Residuals *groups, size_t count,
               Error *err);
void test_free(Test *test);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Test, test_free)

typedef struct {
    double se, lower, upper, statistic, p;
} Uncertainty;

/* `quantile` is tail_quantile(level, test->interval_df). */
Uncertainty test_uncertainty(const Test *test, const Edge *edge, double quantile);

/* The contrast of two groups' edges, on the scale of the test. */
double test_contrast(Scale scale, double reference, double other);

#endif

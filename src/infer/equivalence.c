#include "infer/equivalence.h"

double equivalence_p(const Test *test, const Edge *edge, double margin)
{
    if (!test_has_intervals(test) || isnan(edge->key) || isnan(margin))
        return NAN;
    const bool transformed = test_transforms_estimate(test);
    const double room = transformed ? atanh(fmin(margin, 1)) - atanh(fabs(edge->estimate))
                                    : margin - fabs(edge->estimate);
    const double tail = tail_probability(fabs(room) / sqrt(edge->variance),
                                         test->is_pairwise ? edge->df : test->interval_df) /
                        2;
    return room > 0 ? tail : 1 - tail;
}

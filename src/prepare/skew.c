#include "prepare/skew.h"

#include "base/numeric.h"
#include "base/value_summary.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

enum { MOST_EXAMINED = 400, MOST_VALUES = 1000, FEWEST_VALUES = 5, WIDEST_RATING = 10 };

/* The L-skewness of a log-normal variable whose log has an SD of about 0.5. */
static const double heavy = 0.25;
static const double least_share = 0.25, by_chance = 0.001;

/* τ₃ = l₃/l₂ of sorted values (Hosking 1990). Unlike the third moment, it hardly depends on n. */
static double l_skewness(const double *x, size_t n)
{
    double l2 = 0;
    double l3 = 0;
    for (size_t i = 0; i < n; i++) {
        const double first = (double)i / (double)(n - 1);
        const double second = first * ((double)i - 1) / (double)(n - 2);
        l2 += (2 * first - 1) * (x[i] - x[0]);
        l3 += (6 * second - 6 * first + 1) * (x[i] - x[0]);
    }
    return l3 / l2;
}

/* That |τ₃| is heavy in n normal values, where its variance is about 0.1866/n + 0.8/n². */
static double chance_of_heavy(size_t n)
{
    const double variance = (0.1866 + 0.8 / (double)n) / (double)n;
    return 2 * gsl_cdf_ugaussian_Q(heavy / sqrt(variance));
}

/* Keeps, in order, the values strictly between the least and the greatest, and returns their
 * number. So neither a lone outlier, a floor nor a ceiling counts as skew. Nor does a rating. */
static size_t keep_inner(double *x, size_t n)
{
    const ValueSummary summary = value_summary(x, n);
    size_t count = 0;
    if (summary.whole && summary.most - summary.least <= WIDEST_RATING)
        return 0;
    for (size_t i = 0; i < n; i++)
        if (x[i] > summary.least && x[i] < summary.most)
            x[count++] = x[i];
    vector_sort(x, count);
    return count;
}

bool skew_is_heavy(const Dataset *dataset, const Scope *scope)
{
    const size_t p = MIN(scope->features->len, MOST_EXAMINED);
    const size_t n = MIN(scope->samples->len, MOST_VALUES);
    double values[MOST_VALUES];
    unsigned judged = 0;
    unsigned skewed = 0;
    double expected = 0;
    for (size_t k = 0; k < p; k++) {
        const double *row =
            matrix_row(dataset->values, indices_at(scope->features, k * scope->features->len / p));
        for (size_t i = 0; i < n; i++)
            values[i] = row[indices_at(scope->samples, i * scope->samples->len / n)];
        const size_t count = keep_inner(values, n);
        if (count < FEWEST_VALUES)
            continue;
        judged++;
        skewed += fabs(l_skewness(values, count)) > heavy;
        expected += chance_of_heavy(count);
    }
    const bool is_common = skewed > 0 && skewed - expected >= least_share * ((double)p - expected);
    return is_common && gsl_cdf_binomial_Q(skewed - 1, expected / judged, judged) < by_chance;
}

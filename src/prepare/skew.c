#include "prepare/skew.h"

#include "base/numeric.h"
#include "base/value_summary.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { MOST_EXAMINED = 400, MOST_VALUES = 1000, FEWEST_VALUES = 5, WIDEST_RATING = 10 };
enum { FEWEST_FOR_MEAN = 20 };

static const double heavy = 0.3; /* an L-skewness; the exponential distribution has 1/3 */
static const double wide = 0.25; /* a coefficient of variation */
static const double least_share = 0.3, by_chance = 0.001;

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

/* What the examined features show. */
typedef struct {
    unsigned examined, judged; /* the others have too few values between their extremes */
    unsigned heavy;
    double heavy_by_chance; /* how many would be, if all were normal */
    unsigned wide;          /* positive, with an SD that is a large share of the mean */
    double sum;             /* of the L-skewnesses */
} SkewTally;

static void tally_feature(SkewTally *tally, double *values, size_t n)
{
    const size_t count = keep_inner(values, n);
    tally->examined++;
    if (count < FEWEST_VALUES || values[0] == values[count - 1])
        return;
    const double skewness = l_skewness(values, count);
    tally->judged++;
    tally->heavy += fabs(skewness) > heavy;
    tally->heavy_by_chance += chance_of_heavy(count);
    tally->wide +=
        values[0] > 0 && gsl_stats_sd(values, 1, count) > wide * gsl_stats_mean(values, 1, count);
    tally->sum += skewness;
}

static SkewTally tally_scope(const Dataset *dataset, const Scope *scope)
{
    const size_t p = MIN(scope->features->len, MOST_EXAMINED);
    const size_t n = MIN(scope->samples->len, MOST_VALUES);
    double values[MOST_VALUES];
    SkewTally tally = { 0 };
    for (size_t k = 0; k < p; k++) {
        const size_t v = indices_at(scope->features, index_spread(k, p, scope->features->len));
        const double *row = matrix_row(dataset->values, v);
        for (size_t i = 0; i < n; i++)
            values[i] = row[indices_at(scope->samples, index_spread(i, n, scope->samples->len))];
        tally_feature(&tally, values, n);
    }
    return tally;
}

static bool many_are_heavy(const SkewTally *tally)
{
    const double expected = tally->heavy_by_chance;
    return tally->heavy > 0 &&
           tally->heavy - expected >= least_share * (tally->examined - expected) &&
           gsl_cdf_binomial_Q(tally->heavy - 1, expected / tally->judged, tally->judged) <
               by_chance;
}

/* Logged arrays can be as skewed on average, but vary little beside their means. */
static bool look_unlogged(const SkewTally *tally)
{
    return tally->judged >= FEWEST_FOR_MEAN && 2 * tally->wide > tally->examined &&
           tally->sum > heavy / 2 * tally->judged;
}

const char *skew_reason(const Dataset *dataset, const Scope *scope)
{
    const SkewTally tally = tally_scope(dataset, scope);
    if (many_are_heavy(&tally))
        return "many of the features are heavily skewed";
    return look_unlogged(&tally) ? "the features are skewed, as amounts are before a logarithm"
                                 : NULL;
}

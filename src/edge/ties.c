/* A grouping of m values into levels of sizes aᵢ has exp(H) = m! / Π aᵢ! distinct orders, so a
 * chance match of the levels has probability exp(−H), which a two-sided test doubles. The t test
 * gives about (1 − r²)^(df/2) to the same event. Groupings are found as a regression tree's are, by
 * the split that explains the most variance, again and again. To spare a sort, values are first
 * counted in equal bins. */
#include "edge/ties.h"

#include "base/tail.h"

#include <float.h>
#include <glib.h>
#include <gsl/gsl_sf_gamma.h>
#include <math.h>

/* Below what any threshold asks of a billion edges. 16 distinct values have more orders. */
static const double negligible_p = 1e-12;
enum { MOST_DISTINCT = 16 };

enum { BINS = 64 };

double ties_least_p(const double *x, size_t m)
{
    double values[MOST_DISTINCT];
    double counts[MOST_DISTINCT] = { 0 };
    size_t distinct = 0;
    double p = 1;
    for (size_t i = 0; i < m; i++) {
        size_t at = 0;
        while (at < distinct && values[at] != x[i])
            at++;
        distinct = MAX(distinct, at + 1);
        values[at] = x[i];
        p *= ++counts[at] / (double)(i + 1);
        if (p < negligible_p / 2 || isnan(x[i]))
            return 0;
    }
    return distinct < m ? p : 2 * p;
}

double ties_limit_t(double t, double df, double least_p)
{
    const bool is_beyond = least_p > 0 && least_p < 1 && tail_probability(t, df) < least_p;
    return is_beyond ? tail_quantile(1 - least_p, df) : t;
}

/* The bins that hold a value, as running totals from 0. Values are in units of their range. */
typedef struct {
    size_t count;
    double samples[BINS + 1], sums[BINS + 1];
    double range, squares; /* the latter about the mean */
} Histogram;

static bool histogram_fill(Histogram *histogram, const double *x, size_t m)
{
    double low = x[0];
    double high = x[0];
    for (size_t i = 0; i < m; i++) {
        low = x[i] < low ? x[i] : low;
        high = x[i] > high ? x[i] : high;
    }
    const double scale = 1 / (high - low);
    if (!isnormal(scale) || isnan(vector_sum(x, m)))
        return false;
    double samples[BINS] = { 0 };
    double sums[BINS] = { 0 };
    double squares = 0;
    for (size_t i = 0; i < m; i++) {
        const double value = (x[i] - low) * scale;
        const int bin = (int)(value * (BINS - 1) + 0.5);
        samples[bin]++;
        sums[bin] += value;
        squares += value * value;
    }
    size_t used = 0;
    double all_samples = histogram->samples[0] = 0;
    double all_sums = histogram->sums[0] = 0;
    for (size_t bin = 0; bin < BINS; bin++) {
        histogram->samples[used + 1] = all_samples += samples[bin];
        histogram->sums[used + 1] = all_sums += sums[bin];
        used += samples[bin] > 0;
    }
    histogram->count = used;
    histogram->range = high - low;
    histogram->squares = squares - histogram->sums[used] * histogram->sums[used] / (double)m;
    return true;
}

/* The bins from `low` to `high` − 1, and the split of them that explains the most. */
typedef struct {
    size_t low, high, split;
    double explained; /* a sum of squares; 0 for a single bin */
} Level;

static Level level_of(const Histogram *histogram, size_t low, size_t high)
{
    const double *samples = histogram->samples;
    const double *sums = histogram->sums;
    Level level = { low, high, low, 0 };
    for (size_t split = low + 1; split < high; split++) {
        const double a = samples[split] - samples[low];
        const double b = samples[high] - samples[split];
        const double gap = b * (sums[split] - sums[low]) - a * (sums[high] - sums[split]);
        const double explained = gap * gap / (a * b * (a + b));
        /* Of splits that are equal but for rounding, the first is taken. */
        if (explained > level.explained * (1 + 1e-9))
            level = (Level){ low, high, split, explained };
    }
    return level;
}

static Level *best_level(Level *levels, size_t count)
{
    Level *best = levels;
    for (Level *level = levels + 1; level < levels + count; level++)
        best = level->explained > best->explained * (1 + 1e-9) ? level : best;
    return best;
}

/* What a split adds to H. */
static double log_orders(const Histogram *histogram, Level level)
{
    const double *samples = histogram->samples;
    return gsl_sf_lnchoose((unsigned)(samples[level.high] - samples[level.low]),
                           (unsigned)(samples[level.split] - samples[level.low]));
}

/* The 1 − r² whose p-value is about exp(−log_count), by one step on the t test's tail, which is
 * close to (1 − r²)^(df/2) / √(π df r² / 2). */
static double as_rare(double log_count, double df)
{
    const double square = -expm1(-2 * log_count / df);
    return exp((log(at_least(G_PI * df * square / 2, 1)) - 2 * log_count) / df);
}

/* Whether the levels fit better than one normal curve, by the BIC (Schwarz 1978). Each split costs
 * a degree of freedom within the levels, and two parameters: a mean and a size. */
static bool is_real(size_t splits, double log_count, double within, size_t m, double df)
{
    const double log_ratio = -df / 2 * log(within) - log_count;
    return log_ratio * at_least(1 - (double)splits / df, 0) > (double)splits * log((double)m);
}

void near_ties_add(NearTies *ties, const double *x, size_t m, double length, double df)
{
    Histogram histogram;
    if (!histogram_fill(&histogram, x, m))
        return;
    const double total = (length / histogram.range) * (length / histogram.range);
    Level levels[MOST_SPLITS + 1] = { level_of(&histogram, 0, histogram.count) };
    double left = histogram.squares;
    double log_count = 0;
    for (size_t splits = 1; splits <= MOST_SPLITS && splits < histogram.count; splits++) {
        Level *best = best_level(levels, splits);
        log_count += log_orders(&histogram, *best);
        left -= best->explained;
        levels[splits] = level_of(&histogram, best->split, best->high);
        *best = level_of(&histogram, best->low, best->split);
        /* What rounding leaves of exact ties is nothing. */
        const double within = left > 1e-12 * histogram.squares ? left / total : DBL_MIN;
        if (is_real(splits, log_count, within, m, df)) {
            ties->groupings[ties->count].chance = as_rare(log_count - G_LN2, df);
            ties->reach = fmax(ties->reach, ties->groupings[ties->count].chance);
            ties->groupings[ties->count++].within = within;
        }
    }
}

/* The fewest orders are those of one sample apart from the rest. */
double near_ties_reach(size_t m, double df)
{
    return as_rare(log((double)m) - G_LN2, df);
}

/* The 1 − r² that is as rare between normal features as `unexplained` is for this one. Matching the
 * levels is worth `chance` and no more, until the match is closer than the spread within them. */
static double equivalent(const NearTies *ties, double unexplained)
{
    double most = unexplained;
    for (size_t k = 0; k < ties->count; k++) {
        const double within = ties->groupings[k].within;
        const double resolved = unexplained < within ? unexplained / within : 1;
        most = at_least(most, ties->groupings[k].chance * resolved);
    }
    return most;
}

/* 1 − r′² is the geometric mean of what the two features allow. */
Weakened near_ties_weaken(const NearTies *x, const NearTies *y, double r)
{
    const double unexplained = at_least(1 - r * r, DBL_EPSILON);
    const double product = equivalent(x, unexplained) * equivalent(y, unexplained);
    if (!(product > unexplained * unexplained))
        return (Weakened){ INFINITY, 1 };
    const double t = sqrt(1 / sqrt(product) - 1); /* sinh(atanh r′) */
    const double ratio = asinh(fabs(r) / sqrt(unexplained)) / asinh(t);
    return (Weakened){ t, ratio * ratio };
}

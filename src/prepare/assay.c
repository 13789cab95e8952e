#include "prepare/assay.h"

#include "base/numeric.h"
#include "base/value_summary.h"

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum {
    FEWEST_PARTS = 3,
    FEWEST_COUNTED = 10,
    MANY_PARTS = 100,
    HIGHEST_RATING = 100, /* ratings, marks and percentages are whole too, but stop here */
    SMALL_COUNT = 10,
    FEWEST_EXAMINED = 5, /* parts, in the test of depth */
    MOST_EXAMINED = 200
};

/* Library sizes differ by more than this share of their mean; the sizes of bodies seldom do. */
static const double least_depth_spread = 0.2;

/* Of one part, over the samples that have it. */
typedef struct {
    double least, most, mean, variance;
    size_t present, zeros, small, fractions; /* small ones are above 0 */
} Part;

double *assay_row(const Assay *assay, size_t part, double *out)
{
    return indices_gather(assay->samples,
                          matrix_row(assay->dataset->values, indices_at(assay->parts, part)), out);
}

static const double *part_values(const Assay *assay, size_t part, double *room)
{
    return dataset_values(assay->dataset, indices_at(assay->parts, part), assay->samples, room);
}

VECTORISED static void add_positive(const double *x, size_t n, double *totals)
{
#pragma omp simd
    for (size_t i = 0; i < n; i++)
        totals[i] += x[i] > 0 ? x[i] : 0;
}

double *assay_totals(const Assay *assay)
{
    const size_t n = assay->samples->len;
    double *totals = NEW(double, n);
    g_autofree double *room = NEW(double, n);
    for (size_t k = 0; k < assay->parts->len; k++)
        add_positive(part_values(assay, k, room), n, totals);
    return totals;
}

VECTORISED static Part summarise_part(const double *x, size_t n)
{
    double least = INFINITY;
    double most = -INFINITY;
    double sum = 0;
    double squares = 0;
    size_t present = 0;
    size_t zeros = 0;
    size_t small = 0;
    size_t fractions = 0;
#pragma omp simd reduction(min : least) reduction(max : most)                                      \
    reduction(+ : sum, squares, present, zeros, small, fractions)
    for (size_t i = 0; i < n; i++) {
        const double value = isnan(x[i]) ? 0 : x[i];
        least = x[i] < least ? x[i] : least;
        most = x[i] > most ? x[i] : most;
        sum += value;
        squares += value * value;
        present += isnan(x[i]) ? 0 : 1;
        zeros += x[i] == 0;
        small += (x[i] > 0) & (x[i] <= SMALL_COUNT);
        fractions += value != rint(value);
    }
    const double mean = sum / (double)MAX(present, 1);
    const double variance = squares / (double)MAX(present, 1) - mean * mean;
    return (Part){ least, most, mean, variance, present, zeros, small, fractions };
}

static GArray *summarise_parts(const Assay *assay)
{
    const size_t p = assay->parts->len;
    const size_t n = assay->samples->len;
    GArray *parts = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(Part)), (guint)p);
#pragma omp parallel if (threads_are_worthwhile(p * n))
    {
        g_autofree double *row = NEW(double, n);
#pragma omp for
        for (size_t k = 0; k < p; k++)
            g_array_index(parts, Part, k) = summarise_part(part_values(assay, k, row), n);
    }
    return parts;
}

static const Part *part_at(const GArray *parts, size_t k)
{
    return &g_array_index(parts, Part, k);
}

/* The parts as one, except that `variance` is the sum of theirs. */
static Part pool(const GArray *parts)
{
    Part all = { .least = INFINITY, .most = -INFINITY };
    for (size_t k = 0; k < parts->len; k++) {
        const Part *part = part_at(parts, k);
        all.least = fmin(all.least, part->least);
        all.most = fmax(all.most, part->most);
        all.variance += part->variance;
        all.present += part->present;
        all.zeros += part->zeros;
        all.small += part->small;
        all.fractions += part->fractions;
    }
    return all;
}

/* The total that shares are given in, if `total` is near one; else NaN. Shares fall a little short
 * of it where rare parts were left out. */
static double unit_of(double total)
{
    static const double units[] = { 1, 100, 1e6 };
    for (size_t u = 0; u < G_N_ELEMENTS(units); u++)
        if (total > 0.9 * units[u] && total < 1.01 * units[u])
            return units[u];
    return NAN;
}

/* Independent parts give a total whose variance is the sum of theirs; closed ones, next to none.
 * Quantile-normalised arrays have one total too, so a table of many parts must have a total that
 * shares are given in. */
static bool is_closed(const Assay *assay, const Part *all)
{
    const size_t n = assay->samples->len;
    if (assay->parts->len < FEWEST_PARTS || all->least < 0 || n < 3)
        return false;
    g_autofree double *totals = assay_totals(assay);
    const double spread = gsl_stats_variance(totals, 1, n) / all->variance;
    return (spread < 1e-4 && (assay->parts->len < MANY_PARTS || all->fractions == 0)) ||
           (spread < (n < 10 ? 0.01 : 0.1) && !isnan(unit_of(gsl_stats_median(totals, 1, n))));
}

/* Whether the parts' means differ tenfold, as abundances do and items on one scale do not. */
static bool spans_magnitudes(const GArray *parts)
{
    g_autofree double *means = NEW(double, parts->len);
    for (size_t k = 0; k < parts->len; k++)
        means[k] = part_at(parts, k)->mean;
    const double high = gsl_stats_select(means, 1, parts->len, (size_t)parts->len * 9 / 10);
    return high > SMALL_COUNT &&
           high > 10 * gsl_stats_select(means, 1, parts->len, parts->len / 10);
}

/* The first parts that can show the library size: those that are neither mostly zero nor ratings.
 */
static GArray *telling_parts(const GArray *parts)
{
    GArray *telling = indices_new();
    for (size_t k = 0; k < parts->len && telling->len < MOST_EXAMINED; k++)
        if (2 * part_at(parts, k)->zeros < part_at(parts, k)->present &&
            part_at(parts, k)->most > SMALL_COUNT)
            g_array_append_val(telling, k);
    return telling;
}

static double *centred_log_counts(const Assay *assay, size_t part, double *out)
{
    assay_row(assay, part, out);
    for (size_t i = 0; i < assay->samples->len; i++)
        out[i] = isnan(out[i]) ? 0 : log1p(out[i]);
    vector_centre(out, assay->samples->len);
    return out;
}

static double *sum_log_counts(const Assay *assay, const GArray *telling)
{
    const size_t n = assay->samples->len;
    double *sum = NEW(double, n);
    g_autofree double *logs = NEW(double, n);
    for (size_t k = 0; k < telling->len; k++)
        cblas_daxpy((int)n, 1, centred_log_counts(assay, indices_at(telling, k), logs), 1, sum, 1);
    return sum;
}

/* Counts all carry the spread of the library sizes, so the log of nearly every one has a covariance
 * of that spread squared with the logs of the others. Among unrelated parts the variance of the sum
 * is the sum of the variances, give or take √(2/n) of it. */
static bool follows_depth(const Assay *assay, const GArray *parts)
{
    const size_t n = assay->samples->len;
    g_autoptr(GArray) telling = telling_parts(parts);
    g_autofree double *sum = sum_log_counts(assay, telling);
    g_autofree double *logs = NEW(double, n);
    const double least = pow(least_depth_spread, 2) * (double)(n - 1) * (telling->len - 1);
    double squares = 0;
    size_t following = 0;
    for (size_t k = 0; k < telling->len; k++) {
        centred_log_counts(assay, indices_at(telling, k), logs);
        const double own = vector_dot(logs, logs, n);
        squares += own;
        following += vector_dot(logs, sum, n) - own > least;
    }
    return telling->len >= FEWEST_EXAMINED && 4 * following >= 3 * (size_t)telling->len &&
           vector_dot(sum, sum, n) > (1 + 2 * sqrt(2 / (double)n)) * squares;
}

/* Intensities can be whole numbers too. But many of their features stop at one floor above zero, or
 * they have zeros for what was not detected, and hardly any values near those. */
static bool has_floor(const GArray *parts, const Part *all)
{
    if (all->least == 0)
        return 50 * all->small < all->zeros;
    size_t stopping = 0;
    for (size_t k = 0; k < parts->len; k++)
        stopping += part_at(parts, k)->least == all->least;
    return all->least > 1 && stopping > 2 && 10 * stopping > parts->len;
}

/* Counts are made all at once, and what is not found is 0. Measurements that are made one by one
 * each have gaps of their own. This reads the whole file, as --missing may have dropped the gaps.
 */
static bool have_own_gaps(const Assay *assay)
{
    const size_t p = assay->parts->len;
    g_autofree double *present = NEW(double, p);
    for (size_t k = 0; k < p; k++) {
        const double *row = matrix_row(assay->dataset->values, indices_at(assay->parts, k));
        present[k] = (double)value_summary(row, dataset_samples(assay->dataset)).present;
    }
    return gsl_stats_select(present, 1, p, p / 4) < gsl_stats_max(present, 1, p);
}

/* A wide table needs one sign of counts. A narrow one might be a clinic's, whose lipids are whole
 * numbers that rise together, and needs more. */
static bool are_counts(const Assay *assay, const GArray *parts, const Part *all)
{
    if (!assay->is_whole || parts->len < FEWEST_COUNTED || all->most <= HIGHEST_RATING ||
        has_floor(parts, all))
        return false;
    if (parts->len >= MANY_PARTS)
        return spans_magnitudes(parts) || follows_depth(assay, parts);
    return !have_own_gaps(assay) && (spans_magnitudes(parts) || all->least < SMALL_COUNT) &&
           follows_depth(assay, parts);
}

/* Whether a quarter of the cells are zero, even in the parts that a quarter of the samples have. */
static bool is_sparse(const GArray *parts)
{
    size_t zeros = 0;
    size_t cells = 0;
    for (size_t k = 0; k < parts->len; k++) {
        const Part *part = part_at(parts, k);
        const bool is_seen = 4 * part->zeros <= 3 * part->present;
        zeros += is_seen ? part->zeros : 0;
        cells += is_seen ? part->present : 0;
    }
    return 4 * zeros > cells;
}

static void classify(Assay *assay, const GArray *parts)
{
    const Part all = pool(parts);
    const size_t tolerated = parts->len >= MANY_PARTS ? (all.present - all.zeros) / 2 : 0;
    assay->is_whole = all.least >= 0 && all.fractions <= tolerated;
    assay->has_zeros = all.zeros > 0;
    assay->kind = ASSAY_OTHER;
    if (is_closed(assay, &all))
        assay->kind = ASSAY_COMPOSITION;
    else if (are_counts(assay, parts, &all))
        assay->kind =
            parts->len < MANY_PARTS || is_sparse(parts) ? ASSAY_SPARSE_COUNTS : ASSAY_COUNTS;
}

/* Flags the columns that may be traits, in a list that starts as all false. */
typedef void FindTraits(const Assay *assay, const Scope *scope, const GArray *parts, bool *traits);

static void find_no_counts(const Assay *assay G_GNUC_UNUSED, const Scope *scope G_GNUC_UNUSED,
                           const GArray *parts, bool *traits)
{
    for (size_t k = 0; k < parts->len; k++)
        traits[k] = part_at(parts, k)->fractions > 0 || part_at(parts, k)->least < 0;
}

static void find_adjusted_for(const Assay *assay, const Scope *scope, const GArray *parts,
                              bool *traits)
{
    for (size_t k = 0; k < parts->len; k++)
        traits[k] = !scope->is_feature[indices_at(assay->parts, k)];
}

/* A count's log has a slope of 1 on the log library size, and a weight's or a blood pressure's has
 * none. This asks for a slope under a half, by two standard errors. */
static bool ignores_depth(const Assay *assay, const GArray *parts, size_t k, const double *depth)
{
    const size_t n = assay->samples->len;
    if (part_at(parts, k)->least <= SMALL_COUNT || part_at(parts, k)->present < n ||
        n < FEWEST_COUNTED)
        return false;
    g_autofree double *logs = NEW(double, n);
    centred_log_counts(assay, k, logs);
    const double spread = vector_dot(depth, depth, n);
    const double slope = vector_dot(logs, depth, n) / spread;
    const double left = vector_dot(logs, logs, n) / spread - slope * slope;
    return slope + 2 * sqrt(left / (double)(n - 2)) < 0.5;
}

/* One gene in many ignores the library size by chance, so only the columns at each end of the table
 * are tried, where traits are put. */
static void find_ignoring_depth(const Assay *assay, const Scope *scope G_GNUC_UNUSED,
                                const GArray *parts, bool *traits)
{
    g_autoptr(GArray) telling = telling_parts(parts);
    g_autofree double *depth = sum_log_counts(assay, telling);
    cblas_dscal((int)assay->samples->len, 1 / (double)MAX(telling->len, 1), depth, 1);
    for (size_t k = 0; k < parts->len && ignores_depth(assay, parts, k, depth); k++)
        traits[k] = true;
    for (size_t k = parts->len; k-- > 0 && ignores_depth(assay, parts, k, depth);)
        traits[k] = true;
}

/* Finds the run of columns, of all but a few at each end, whose means come nearest to a total that
 * shares are given in. */
static void find_beside_shares(const Assay *assay G_GNUC_UNUSED, const Scope *scope G_GNUC_UNUSED,
                               const GArray *parts, bool *traits)
{
    const size_t p = parts->len;
    g_autofree double *before = NEW(double, p + 1);
    for (size_t k = 0; k < p; k++)
        before[k + 1] = before[k] + part_at(parts, k)->mean;
    size_t run[] = { 0, p };
    double least = INFINITY;
    for (size_t first = 0; first < MIN(p, MANY_PARTS); first++) {
        for (size_t end = p; end > first && p - end < MANY_PARTS; end--) {
            const double total = before[end] - before[first];
            const double miss = fabs(total / unit_of(total) - 1);
            if (miss < least) {
                least = miss;
                run[0] = first;
                run[1] = end;
            }
        }
    }
    for (size_t k = 0; k < p; k++)
        traits[k] = k < run[0] || k >= run[1];
}

/* A table with a row for each sample often has a few traits beside its counts or shares. They are
 * left out if the rest then prove to be such an assay. */
static void try_without(Assay *assay, const Scope *scope, GArray **parts, FindTraits *find)
{
    g_autofree bool *traits = NEW(bool, (*parts)->len);
    find(assay, scope, *parts, traits);
    size_t count = 0;
    for (size_t k = 0; k < (*parts)->len; k++)
        count += traits[k];
    if (count == 0 || 2 * count >= (*parts)->len)
        return;
    Assay fewer = *assay;
    g_autoptr(GArray) variables = fewer.parts = indices_new();
    g_autoptr(GArray) rest = g_array_new(FALSE, FALSE, sizeof(Part));
    for (size_t k = 0; k < (*parts)->len; k++) {
        if (traits[k])
            continue;
        g_array_append_val(variables, g_array_index(assay->parts, size_t, k));
        g_array_append_vals(rest, part_at(*parts, k), 1);
    }
    classify(&fewer, rest);
    if (fewer.kind == ASSAY_OTHER)
        return;
    g_array_unref(assay->parts);
    g_array_unref(*parts);
    *assay = fewer;
    assay->parts = g_steal_pointer(&variables);
    *parts = g_steal_pointer(&rest);
}

/* The features, whether they are nodes or adjusted for. */
static GArray *list_parts(const Dataset *dataset, const Scope *scope)
{
    g_autofree bool *is_part = g_memdup2(scope->is_feature, dataset_variables(dataset));
    for (size_t c = 0; c < scope->covariates->len; c++) {
        const size_t v = indices_at(scope->covariates, c);
        is_part[v] =
            value_summary(matrix_row(dataset->values, v), dataset_samples(dataset)).least >= 0;
    }
    GArray *parts = indices_new();
    for (size_t v = 0; v < dataset_variables(dataset); v++)
        if (is_part[v] && dataset->variables[v].is_feature && !dataset->variables[v].is_trait)
            g_array_append_val(parts, v);
    return parts;
}

Assay *assay_new(const Dataset *dataset, const Scope *scope)
{
    Assay *assay = NEW(Assay, 1);
    *assay =
        (Assay){ dataset, scope->samples, list_parts(dataset, scope), ASSAY_OTHER, false, false };
    g_autoptr(GArray) parts = summarise_parts(assay);
    classify(assay, parts);
    if (dataset->samples_in_columns)
        return assay;
    if (assay->kind != ASSAY_COMPOSITION)
        try_without(assay, scope, &parts, find_no_counts);
    if (assay->kind == ASSAY_OTHER)
        try_without(assay, scope, &parts, find_adjusted_for);
    if (assay->kind == ASSAY_OTHER)
        try_without(assay, scope, &parts, find_beside_shares);
    else if (assay->kind != ASSAY_COMPOSITION)
        try_without(assay, scope, &parts, find_ignoring_depth);
    return assay;
}

void assay_free(Assay *assay)
{
    g_array_unref(assay->parts);
    g_free(assay);
}

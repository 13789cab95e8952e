/* A regression on the ratings proposes a score's items and their signs, and the answers themselves
 * then confirm it. */
#include "read/scale_scores.h"

#include "base/numeric.h"
#include "base/value_summary.h"

#include <gsl/gsl_linalg.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { MOST_VARIABLES = 400, WIDEST_SCALE = 10, SPARE_SAMPLES = 10, FEWEST_IN_A_BATTERY = 20 };
enum { MOST_LEVELS = 2 * WIDEST_SCALE };
enum { SAMPLES_PER_ITEM = 4, USUAL_SAMPLES = 300 }; /* for the regression */

/* A mean may have been rounded. */
static const double least_correlation = 0.995;

typedef struct {
    size_t variable;
    size_t levels; /* its distinct values, counted only until they outnumber any rating's */
    bool is_rating;
} Candidate;

static const double *values_of(const Dataset *dataset, const GArray *items, size_t k)
{
    return matrix_row(dataset->values, indices_at(items, k));
}

static gint compare_levels(gconstpointer a, gconstpointer b)
{
    return (gint)((const Candidate *)a)->levels - (gint)((const Candidate *)b)->levels;
}

/* The features, from the fewest levels to the most; or none, if under half of them are ratings. */
static GArray *list_candidates(const Dataset *dataset)
{
    const size_t n = dataset_samples(dataset);
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_autofree double *present = NEW(double, n);
    size_t ratings = 0;
    for (size_t v = 0; v < dataset_variables(dataset); v++) {
        if (!dataset->variables[v].is_feature)
            continue;
        const double *values = matrix_row(dataset->values, v);
        const ValueSummary summary = value_summary(values, n);
        const Candidate candidate = {
            v, vector_few_distinct(present, vector_present(values, n, present), MOST_LEVELS),
            summary.whole && summary.most > summary.least &&
                summary.most - summary.least <= WIDEST_SCALE
        };
        ratings += candidate.is_rating;
        g_array_append_val(candidates, candidate);
    }
    g_array_set_size(candidates, 2 * ratings >= candidates->len ? candidates->len : 0);
    g_array_sort(candidates, compare_levels);
    return candidates;
}

/* The centred values of the items and then of the score, in evenly spaced samples that have the
 * score. A skipped item gets its mean. NULL if the samples are too few. */
static gsl_matrix *gather(const Dataset *dataset, const GArray *items, const double *score)
{
    g_autofree uint32_t *scored = NEW(uint32_t, dataset_samples(dataset));
    const size_t count = vector_find_reaching(score, dataset_samples(dataset), 0, scored);
    const size_t p = items->len;
    const size_t n = MIN(count, USUAL_SAMPLES + SAMPLES_PER_ITEM * p);
    gsl_matrix *centred = n >= p + SPARE_SAMPLES ? matrix_new(p + 1, n, NULL) : NULL;
    for (size_t k = 0; centred && k <= p; k++) {
        const double *values = k < p ? values_of(dataset, items, k) : score;
        double *row = matrix_row(centred, k);
        for (size_t i = 0; i < n; i++)
            row[i] = values[scored[index_spread(i, n, count)]];
        centre_present(row, n, row);
    }
    return centred;
}

/* The slopes of the last row on the others. A little ridge lets those be collinear. */
static double *regress(const gsl_matrix *centred)
{
    const size_t p = centred->size1 - 1;
    g_autofree double *products = NEW(double, p *p);
    g_autofree double *slopes = NEW(double, p);
    for (size_t k = 0; k < p; k++) {
        const double *row = matrix_row(centred, k);
        for (size_t j = 0; j <= k; j++)
            products[k * p + j] = vector_dot(row, matrix_row(centred, j), centred->size2);
        products[k * p + k] += 1e-3;
        slopes[k] = vector_dot(row, matrix_row(centred, p), centred->size2);
    }
    gsl_matrix_view square = gsl_matrix_view_array(products, p, p);
    gsl_vector_view solution = gsl_vector_view_array(slopes, p);
    return gsl_linalg_cholesky_decomp1(&square.matrix) == 0 &&
                   gsl_linalg_cholesky_svx(&square.matrix, &solution.vector) == 0
               ? g_steal_pointer(&slopes)
               : NULL;
}

/* Whether the score lies so near a line in the sum that the sum could be read back from it. Sparse
 * counts agree by chance, so enough sums must lie between the extremes. */
static bool follows_sum(const double *score, const double *sums, size_t n)
{
    const ValueSummary summary = value_summary(sums, n);
    size_t between = 0;
    for (size_t i = 0; i < n; i++)
        between += sums[i] > summary.least && sums[i] < summary.most;
    if (between < SPARE_SAMPLES ||
        !(gsl_stats_correlation(sums, 1, score, 1, n) > least_correlation))
        return false;
    const double step = gsl_stats_covariance(sums, 1, score, 1, n) / gsl_stats_variance(sums, 1, n);
    const double start = gsl_stats_mean(score, 1, n) - step * gsl_stats_mean(sums, 1, n);
    for (size_t i = 0; i < n; i++)
        if (fabs(start + step * sums[i] - score[i]) >= step / 2)
            return false;
    return true;
}

/* A score weighs its items alike, so they are those with over half of the steepest slope. */
static bool is_confirmed(const Dataset *dataset, const GArray *items, const double *slopes,
                         const double *score)
{
    const size_t n = dataset_samples(dataset);
    double steepest = 0;
    for (size_t k = 0; k < items->len; k++)
        steepest = fmax(steepest, fabs(slopes[k]));
    g_autofree double *sums = NEW(double, n);
    size_t summed = 0;
    for (size_t k = 0; k < items->len; k++) {
        if (!(fabs(slopes[k]) > steepest / 2))
            continue;
        const double *values = values_of(dataset, items, k);
        for (size_t i = 0; i < n; i++)
            sums[i] += slopes[k] > 0 ? values[i] : -values[i];
        summed++;
    }
    g_autofree double *scores = NEW(double, n);
    size_t complete = 0;
    for (size_t i = 0; i < n; i++) {
        if (!isnan(sums[i] + score[i])) {
            scores[complete] = score[i];
            sums[complete++] = sums[i];
        }
    }
    return summed >= 2 && follows_sum(scores, sums, complete);
}

static bool is_a_score(const Dataset *dataset, const GArray *items, size_t variable)
{
    const double *score = matrix_row(dataset->values, variable);
    g_autoptr(gsl_matrix) centred = items->len >= 2 ? gather(dataset, items, score) : NULL;
    g_autofree double *slopes = centred ? regress(centred) : NULL;
    return slopes && is_confirmed(dataset, items, slopes, score);
}

/* Many ratings on one scale are items, and trying each as a score would be slow. */
static bool is_in_a_battery(const GArray *candidates, const Candidate *candidate)
{
    size_t alike = 0;
    for (size_t c = 0; candidate->is_rating && c < candidates->len; c++)
        alike += g_array_index(candidates, Candidate, c).levels == candidate->levels;
    return alike >= FEWEST_IN_A_BATTERY;
}

bool *scale_scores_find(const Dataset *dataset)
{
    bool *is_score = NEW(bool, dataset_variables(dataset));
    if (dataset_variables(dataset) > MOST_VARIABLES)
        return is_score;
    g_autoptr(GArray) candidates = list_candidates(dataset);
    g_autoptr(GArray) items = indices_new();
    const Candidate *all = (const Candidate *)(const void *)candidates->data;
    for (size_t c = 0, next = 0; c < candidates->len; c++) {
        /* A score has half as many levels again as its items, or more. That tells it from them. */
        for (; 3 * all[next].levels <= 2 * all[c].levels && next < c; next++)
            if (all[next].is_rating && !is_score[all[next].variable])
                g_array_append_val(items, all[next].variable);
        is_score[all[c].variable] =
            !is_in_a_battery(candidates, &all[c]) && is_a_score(dataset, items, all[c].variable);
    }
    return is_score;
}

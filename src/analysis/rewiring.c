/* One feature's own permutations could give no p-value below 1/(B + 1), which a correction for
 * thousands of features would wipe out. So the logarithm of each mean square is standardised by its
 * own mean and SD over the data and the B permutations, and compared with those of all features.
 * Where there is a whitened sum as well, a feature's score is the larger of the two.
 *
 * The whole network's statistic comes from those scores too. The plain sum of all squared
 * differences will not do. Among many independent features it varies so little that centring each
 * group is enough to set the data apart from their permutations. */
#include "analysis/rewiring.h"

#include "analysis/replicates.h"
#include "base/numeric.h"
#include "infer/change.h"
#include "infer/stacked.h"
#include "settings/validity.h"

#include <gsl/gsl_math.h>
#include <gsl/gsl_statistics_double.h>
#include <string.h>

/* A permuted statistic this close to the observed one is the same, but for rounding. */
static const double rounding = 1e-9;

bool rewiring_applies(const Analysis *analysis)
{
    return design_of(analysis->cohort).kind == &two_groups_design &&
           !analysis->settings.population_is_pooled;
}

static const Test *plain_test(const Analysis *analysis)
{
    const Test *test = analysis->network->test;
    return test->underlying ? test->underlying : test;
}

/* Unless the contrasts are studentised, a few noisy samples in a small group pass for rewiring. */
const char *rewiring_untested(const Analysis *analysis)
{
    const Network *network = analysis->network;
    if (!rewiring_applies(analysis))
        return "it compares just two groups, each over its own population";
    if (analysis->settings.true_means)
        return "permuted data have no true means";
    if (network->untested)
        return network->untested;
    return network->skips_tests || test_has_intervals(network->test)
               ? NULL
               : "these contrasts have no standard errors";
}

/* Rough nanoseconds of one core, for one permutation. */
static double permutation_cost(const Analysis *analysis)
{
    const double p = (double)cohort_features(analysis->cohort);
    const double n = (double)fit_samples(analysis->fit);
    const double pairs = (double)family_size(family_of(analysis->cohort));
    const Test *test = plain_test(analysis);
    if (change_has_shortcut(analysis->settings.measure, analysis->fit))
        return p * n * (20 + n / 5);
    if (analysis->network->penalty)
        return p * p * (p + n) * (penalty_has_lambda(analysis->network->penalty) ? 100 : 2);
    const bool is_slow = test->source.is_slow || test->is_pairwise;
    return 100 * p * n + pairs * (is_slow ? 20 * n : 20 + n);
}

bool rewiring_is_within(const Analysis *analysis, Patience patience)
{
    static const double most[] = {
        [WAITS_A_MOMENT] = 1e9, [WAITS_A_WHILE] = 2e10, [WAITS_AS_NEEDED] = INFINITY
    };
    const bool is_asked =
        analysis->settings.resamples && !settings_use_resampling(&analysis->settings);
    const double count = (double)settings_resamples(&analysis->settings, USUAL_POOLED_RESAMPLES);
    return !rewiring_untested(analysis) &&
           (is_asked || count * permutation_cost(analysis) <= most[patience]);
}

/* Each row of scores has the features' sums, and then their whitened sums if there are any. */
static size_t sums_of_a_feature(const Analysis *analysis)
{
    const Measure *measure = analysis->settings.measure;
    return change_has_shortcut(measure, analysis->fit) && !measure->in_units ? 2 : 1;
}

static bool find_changes(const Analysis *analysis, bool by_gram, bool studentised, double *out,
                         Progress *progress, Error *err)
{
    const AnalysisSettings *settings = &analysis->settings;
    const bool whitens = studentised && !settings->measure->in_units;
    double *whitened = by_gram && whitens ? out + cohort_features(analysis->cohort) : NULL;
    return by_gram ? change_by_gram(settings->measure, analysis->fit, settings_inference(settings),
                                    studentised, out, whitened, err)
                   : change_by_pass(plain_test(analysis), studentised, out, progress, err);
}

double *rewiring_sizes(const Analysis *analysis, Progress *progress, Error *err)
{
    const size_t p = cohort_features(analysis->cohort);
    const bool by_gram = change_has_shortcut(analysis->settings.measure, analysis->fit);
    g_autofree double *sizes = NEW(double, p);
    if (!find_changes(analysis, by_gram, false, sizes, progress, err))
        return NULL;
    for (size_t f = 0; f < p; f++)
        sizes[f] = sqrt(sizes[f]);
    return g_steal_pointer(&sizes);
}

typedef struct {
    Replication replication;
    gsl_matrix *scores; /* the data's mean squares, and then a row for each permutation */
    size_t rows;        /* that are filled */
} PermutedChanges;

static bool measure(const Replication *replication, Analysis *replicate, double *out,
                    Progress *progress, Error *err)
{
    return find_changes(replicate, replication->needs_only_fit, true, out, progress, err);
}

static void merge(Replication *replication, const ReplicateValues *batch, size_t count)
{
    PermutedChanges *self = (PermutedChanges *)replication;
    for (const ReplicateValues *one = batch; one < batch + count; one++)
        memcpy(matrix_row(self->scores, self->rows++), one->values,
               replication->doubles * sizeof(double));
}

/* The sum of the squares of a row's standardised scores, of those above their means. Each is
 * first divided by its inflation, unless those are NULL. */
static double whole_score(const gsl_matrix *scores, size_t row, const double *inflations)
{
    double sum = 0;
    for (size_t f = 0; f < scores->size2; f++)
        sum += gsl_pow_2(fmax(matrix_row(scores, row)[f], 0) / (inflations ? inflations[f] : 1));
    return sum;
}

/* p = (b + 1)/(B + 1) if b of B permutations reach the data (Phipson and Smyth 2010). */
static double whole_p(const gsl_matrix *scores, const double *inflations)
{
    const double observed = whole_score(scores, 0, inflations);
    size_t reaching = 1;
    for (size_t row = 1; row < scores->size1; row++)
        reaching += whole_score(scores, row, NULL) * (1 + rounding) < observed ? 0U : 1U;
    return (double)reaching / (double)scores->size1;
}

/* A lasso can leave a feature with no change at all, which has no logarithm. It ranks last. */
static void standardise_feature(gsl_matrix *scores, size_t f)
{
    g_autofree double *logs = NEW(double, scores->size1);
    const bool is_tested = !isnan(matrix_row(scores, 0)[f]);
    size_t count = 0;
    for (size_t row = 0; row < scores->size1; row++) {
        double *score = &matrix_row(scores, row)[f];
        *score = is_tested ? log(*score) : NAN;
        if (isfinite(*score))
            logs[count++] = *score;
    }
    const double mean = gsl_stats_mean(logs, 1, count);
    const double sd = count > 1 ? gsl_stats_sd_m(logs, 1, count, mean) : 0;
    for (size_t row = 0; row < scores->size1; row++)
        matrix_row(scores, row)[f] = (matrix_row(scores, row)[f] - mean) / (sd > rounding ? sd : 1);
}

/* Leaves each of the p features its largest standardised score, in rows that are packed again. */
static gsl_matrix_view standardise(gsl_matrix *scores, size_t p)
{
#pragma omp parallel for if (threads_are_worthwhile(scores->size1 * scores->size2))
    for (size_t column = 0; column < scores->size2; column++)
        standardise_feature(scores, column);
    for (size_t row = 0; row < scores->size1; row++) {
        const double *first = matrix_row(scores, row);
        const double *last = first + scores->size2 - p;
        for (size_t f = 0; f < p; f++)
            scores->data[row * p + f] = fmax(first[f], last[f]);
    }
    return gsl_matrix_view_array(scores->data, scores->size1, p);
}

/* How many of the ascending values are less than `value`. No branch depends on them. */
static size_t count_below(const double *ascending, size_t count, double value)
{
    size_t low = 0;
    for (; count > 1; count -= count / 2)
        low += ascending[low + count / 2 - 1] < value ? count / 2 : 0;
    return low + (count > 0 && ascending[low] < value);
}

/* Moves the defined values to the front, in rising order, and counts them. */
static size_t sort_defined(double *values, size_t count)
{
    const size_t defined = vector_present(values, count, values);
    vector_sort(values, defined);
    return defined;
}

/* Sets p = (b + 1)/(B + 1), where b of all the B permuted scores reach the feature's own. Placing
 * them among the data's scores is far quicker than sorting them. */
static void pooled_p(const gsl_matrix *scores, const double *inflations, double *p)
{
    const size_t features = scores->size2;
    for (size_t f = 0; f < features; f++)
        p[f] = fmin(scores->data[f], scores->data[f] / inflations[f]) - rounding;
    g_autofree double *bars = g_memdup2(p, features * sizeof *p);
    const size_t count = sort_defined(bars, features);
    g_autofree size_t *reaching = NEW(size_t, count + 1); /* so many of the bars */
    for (size_t at = features; at < scores->size1 * features; at++)
        if (!isnan(scores->data[at]))
            reaching[count_below(bars, count, nextafter(scores->data[at], INFINITY))]++;
    for (size_t k = count; k > 0; k--)
        reaching[k - 1] += reaching[k];
    for (size_t f = 0; f < features; f++)
        if (!isnan(p[f]))
            p[f] = (double)(reaching[count_below(bars, count, p[f]) + 1] + 1) /
                   (double)(reaching[0] + 1);
}

/* By Benjamini and Yekutieli (2001), as the features' scores depend strongly on each other. */
static size_t adjust_p(const double *p, size_t count, double *adjusted)
{
    g_autofree double *sorted = g_memdup2(p, count * sizeof *p);
    const size_t tests = sort_defined(sorted, count);
    g_autofree double *least = NEW(double, tests + 1);
    const double factor = procedure_factor(&by_procedure, (double)tests) * (double)tests;
    least[tests] = 1;
    for (size_t rank = tests; rank > 0; rank--)
        least[rank - 1] = fmin(least[rank], sorted[rank - 1] * factor / (double)rank);
    for (size_t f = 0; f < count; f++)
        adjusted[f] = isnan(p[f]) ? NAN : least[count_below(sorted, tests, p[f])];
    return tests;
}

static Rewiring *judge(const gsl_matrix *scores, const double *inflations, const double *of_whole,
                       const ReplicateCounts *replicates)
{
    const size_t p = scores->size2;
    Rewiring *rewiring = g_malloc0(sizeof(Rewiring) + 2 * p * sizeof(double));
    *rewiring = (Rewiring){ *replicates, whole_p(scores, of_whole), .p = rewiring->space,
                            .p_adjusted = rewiring->space + p };
    pooled_p(scores, inflations, rewiring->p);
    rewiring->tested = adjust_p(rewiring->p, p, rewiring->p_adjusted);
    return rewiring;
}

/* The analysis's own network may have skipped the standard errors. */
static bool score_data(const Analysis *analysis, bool by_gram, double *out, Progress *progress,
                       Error *err)
{
    if (by_gram || !analysis->network->skips_tests)
        return find_changes(analysis, by_gram, true, out, progress, err);
    g_autoptr(Network) network =
        network_new(analysis->fit, &analysis->settings, false, NULL, progress, err);
    return network && change_by_pass(network->test, true, out, progress, err);
}

static Rewiring *permute(const Analysis *analysis, Progress *progress, Error *err)
{
    const size_t count = settings_resamples(&analysis->settings, USUAL_POOLED_RESAMPLES);
    const size_t p = cohort_features(analysis->cohort);
    const bool by_gram = change_has_shortcut(analysis->settings.measure, analysis->fit);
    const size_t sums = p * sums_of_a_feature(analysis);
    g_autoptr(gsl_matrix) scores = matrix_new(count + 1, sums, err);
    g_autofree double *inflations =
        scores ? stacked_inflations(analysis->fit, SAME_FEATURE, err) : NULL;
    g_autofree double *of_whole =
        inflations ? stacked_inflations(analysis->fit, SAME_NETWORKS, err) : NULL;
    if (!of_whole)
        return NULL;
    PermutedChanges self = { { analysis, "permuting", DRAW_UNDER_NULL, .doubles = sums, measure,
                               merge, .needs_only_fit = by_gram },
                             .scores = scores,
                             .rows = 1 };
    ReplicateCounts replicates;
    if (!score_data(analysis, by_gram, scores->data, progress, err) ||
        !replicates_run(&self.replication, count, &replicates, progress, err))
        return NULL;
    gsl_matrix_view filled = gsl_matrix_submatrix(scores, 0, 0, self.rows, sums);
    gsl_matrix_view standard = standardise(&filled.matrix, p);
    return judge(&standard.matrix, inflations, of_whole, &replicates);
}

const Rewiring *rewiring_known(const Analysis *analysis)
{
    return analysis->network->rewiring;
}

const Rewiring *rewiring_test(const Analysis *analysis, Progress *progress, Error *err)
{
    if (rewiring_untested(analysis)) {
        fail(err, "rewiring has no p-values, because %s", rewiring_untested(analysis));
        return NULL;
    }
    Rewiring *found = rewiring_known(analysis) ? NULL : permute(analysis, progress, err);
    Rewiring *none = NULL;
    if (found && !atomic_compare_exchange_strong(&analysis->network->rewiring, &none, found))
        g_free(found); /* another thread was first */
    return rewiring_known(analysis);
}

double rewiring_level(const Analysis *analysis)
{
    const Threshold *threshold = &analysis->settings.threshold;
    return threshold->rule->procedure ? threshold->value : 0.05;
}

size_t rewiring_kept(const Analysis *analysis, const Rewiring *rewiring)
{
    size_t kept = 0;
    for (size_t f = 0; f < cohort_features(analysis->cohort); f++)
        kept += rewiring->p_adjusted[f] <= rewiring_level(analysis);
    return kept;
}

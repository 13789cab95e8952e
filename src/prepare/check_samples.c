/* Checks of the samples: those that are blank, lie far from the rest, or are noisier. */
#include "prepare/checker.h"

#include "base/numeric.h"

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { FEWEST_FOR_OUTLIERS = 10, OUTLYING_MADS = 6 };
enum { FEWEST_FOR_BLANKS = 10, MOST_FOR_BLANKS = 64, BLANK_FACTOR = 50 };

/* Outliers are gross if they hold this share of all the variance, and one lies this many times the
 * usual distance out. */
static const double gross_share = 0.1, gross_distance = 4;
static const double wild_chance = 0.001;

/* Adds 1 for each sample whose amount of the feature, as read, is a tiny share of the mean. It adds
 * nothing and returns false if these are not amounts, or if over a fifth of them are tiny. */
static bool tally_tiny(const Checker *checker, size_t feature, size_t *tiny)
{
    const size_t n = checker->n;
    const size_t variable = indices_at(checker->scope->features, feature);
    g_autofree double *room = NEW(double, n);
    const double *values =
        dataset_values(checker->dataset, variable, checker->scope->samples, room);
    double sum = 0;
    for (size_t i = 0; i < n; i++) {
        if (values[i] < 0)
            return false;
        sum += isnan(values[i]) ? 0 : values[i];
    }
    const double limit = sum / (double)n / BLANK_FACTOR;
    if (5 * vector_count_reaching(values, n, limit) < 4 * n)
        return false;
    for (size_t i = 0; i < n; i++)
        tiny[i] +=
            values[i] < limit ||
            (isnan(values[i]) && dataset_is_below_limit(checker->dataset, variable,
                                                        indices_at(checker->scope->samples, i)));
    return true;
}

/* Normal scores and normalising both hide such samples from the check for outliers. On a scale of
 * ratings, a sample of zeros is an answer like any other. */
void check_blanks(Checker *checker)
{
    const size_t tried = MIN(checker->p, MOST_FOR_BLANKS);
    g_autofree size_t *tiny = NEW(size_t, checker->n);
    size_t judged = 0;
    for (size_t k = 0; tried >= FEWEST_FOR_BLANKS && k < tried; k++) {
        const size_t feature = index_spread(k, tried, checker->p);
        const ValueSummary read =
            value_summary(checker_as_read(checker, feature), dataset_samples(checker->dataset));
        if (!read.whole || read.most > BLANK_FACTOR)
            judged += tally_tiny(checker, feature, tiny);
    }
    g_autoptr(GPtrArray) names = strings_new();
    for (size_t i = 0; judged >= FEWEST_FOR_BLANKS && i < checker->n; i++)
        if (5 * tiny[i] >= 4 * judged)
            strings_add(
                names, "%s",
                names_at(checker->dataset->samples, indices_at(checker->scope->samples, i)));
    if (names->len == 0)
        return;
    g_autofree char *list = text_list(names, CHECK_NAMES_SHOWN / 2);
    finding_grave(checker_add(checker, FINDING_BLANK,
                              "%s sample%s next to nothing of most features, like a blank or a "
                              "failed run: %s.",
                              text_count(names->len).text, names->len == 1 ? " has" : "s have",
                              list),
                  checker_extend("exclude", checker->subject->exclude, names));
}

/* Each sample's distance from the centre: the root of its summed squared scores. */
static double *distances_new(const Checker *checker)
{
    double *distances = NEW(double, checker->n);
    for (size_t k = 0; k < checker->sampled; k++) {
        const double *scores = matrix_row(checker->residuals, k);
#pragma omp simd
        for (size_t i = 0; i < checker->n; i++)
            distances[i] += scores[i] * scores[i];
    }
    for (size_t i = 0; i < checker->n; i++)
        distances[i] = sqrt(distances[i]);
    return distances;
}

void check_outliers(Checker *checker)
{
    const size_t n = checker->n;
    /* If the data need a transform, the whole of their long tail would be named as outliers. */
    if (n < FEWEST_FOR_OUTLIERS || checker_has(checker, FINDING_SCALE) ||
        checker_has(checker, FINDING_MISSING_CODE) || checker_has(checker, FINDING_BLANK))
        return;
    g_autofree double *distances = distances_new(checker);
    g_autofree double *work = g_memdup2(distances, n * sizeof *work);
    const double median = gsl_stats_median(work, 1, n);
    /* The more samples there are, the further out the last of them lies by chance; and few
     * samples give a rough MAD. */
    const double mads = OUTLYING_MADS + log10((double)n) / 2 + 40 / (double)n;
    const double limit = fmax(median + mads * gsl_stats_mad(distances, 1, n, work), 2 * median);
    g_autoptr(GPtrArray) names = strings_new();
    double furthest = 0;
    double share = 0;
    for (size_t i = 0; i < n; i++) {
        furthest = fmax(furthest, distances[i]);
        share += distances[i] > limit ? pow(distances[i], 2) / (double)(n * checker->sampled) : 0;
        if (distances[i] > limit)
            strings_add(
                names, "%s",
                names_at(checker->dataset->samples, indices_at(checker->scope->samples, i)));
    }
    /* More than a tenth of the samples are a subgroup, and not outliers. */
    if (names->len == 0 || 10 * (size_t)names->len > n || median == 0)
        return;
    g_autofree char *list = text_list(names, CHECK_NAMES_SHOWN / 2);
    Finding *finding = checker_add(
        checker, FINDING_OUTLIER,
        "%s sample%s far out, up to %.1f times the usual distance, and can make edges alone: %s.",
        text_count(names->len).text, names->len == 1 ? " lies" : "s lie", furthest / median, list);
    finding->mend = checker_extend("exclude", checker->subject->exclude, names);
    finding->is_grave = share >= gross_share && furthest >= gross_distance * median;
}

/* The sample that holds over half of a feature's variance, if a normal table would have none so far
 * out (Grubbs 1950) and the other values are not mostly ties; else NOT_FOUND. */
static size_t wild_sample(const Checker *checker, size_t k)
{
    const double *scores = matrix_row(checker->residuals, k);
    const ValueSummary *summary = &checker->summaries[checker_sampled_feature(checker, k)];
    const size_t at = cblas_idamax((int)checker->n, scores, 1);
    const double n = (double)summary->present;
    const double share = scores[at] * scores[at] / (double)checker->n * n / (n - 1);
    const bool is_wild =
        n >= FEWEST_FOR_OUTLIERS && share > 0.5 && 2 * summary->at_least < summary->present &&
        gsl_cdf_beta_P(fmax(1 - share, 0), (n - 2) / 2, 0.5) * n * (double)checker->sampled <
            wild_chance;
    return is_wild ? at : NOT_FOUND;
}

void check_wild_values(Checker *checker)
{
    if (checker_has(checker, FINDING_SCALE) || checker_has(checker, FINDING_MISSING_CODE) ||
        checker_has(checker, FINDING_OUTLIER) || checker_has(checker, FINDING_BLANK))
        return;
    g_autoptr(GPtrArray) cells = strings_new();
    for (size_t k = 0; k < checker->sampled; k++) {
        const size_t i = wild_sample(checker, k);
        if (i != NOT_FOUND)
            strings_add(
                cells, "%s in %s",
                checker_feature_name(checker, checker_sampled_feature(checker, k)),
                names_at(checker->dataset->samples, indices_at(checker->scope->samples, i)));
    }
    g_autofree char *list = text_list(cells, CHECK_NAMES_SHOWN / 2);
    if (cells->len > 0)
        checker_add(
            checker, FINDING_OUTLIER,
            "One value holds most of a feature's variance, and can make its edges alone: %s.", list)
            ->mend = g_strdup("edge spearman");
}

void check_noise(Checker *checker)
{
    /* With this much more variance, a test at 5% rejects 6.5% of true nulls. */
    if (!(checker->subject->ignored_noise >= 1.13))
        return;
    Finding *finding = checker_add(checker, FINDING_NOISE,
                                   "Some samples are noisier than others, so the edges vary %.1f "
                                   "times as much as the classical test supposes.",
                                   checker->subject->ignored_noise);
    finding->mend = g_strdup("inference calibrated");
}

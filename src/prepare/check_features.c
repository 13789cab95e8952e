/* Checks of each feature's own values: their scale and their floors. */
#include "prepare/checker.h"

#include "base/numeric.h"
#include "prepare/closure.h"

#include <math.h>

enum { MANY_FEATURES = 100, FEWEST_FOR_SKEW = 20, FEWEST_AT_FLOOR = 4 };
static const double heavy_skew = 2; /* that of the exponential distribution */
static const double floor_share = 0.2;

/* The range of all features together, which decides the transforms that can apply. */
static ValueSummary overall_summary(const Checker *checker)
{
    ValueSummary all = value_summary(NULL, 0);
    for (size_t f = 0; f < checker->p; f++) {
        const ValueSummary summary = checker->summaries[f];
        all.least = fmin(all.least, summary.least);
        all.most = fmax(all.most, summary.most);
        all.least_positive = fmin(all.least_positive, summary.least_positive);
        all.whole &= summary.whole;
    }
    return all;
}

/* Whether the features' largest values span orders of magnitude, as they do before a logarithm. */
static bool spans_magnitudes(const Checker *checker)
{
    g_autofree double *peaks = NEW(double, checker->sampled);
    size_t count = 0;
    for (size_t k = 0; k < checker->sampled; k++) {
        peaks[count] = checker->summaries[checker_sampled_feature(checker, k)].most;
        count += peaks[count] > 0;
    }
    vector_sort(peaks, count);
    const double high = peaks[count * 19 / 20];
    return checker->p >= MANY_FEATURES && high > 100 && high > 20 * peaks[count / 20];
}

/* By the third moment, which says how far a few samples decide a Pearson edge in these very data.
 * --transform auto asks instead about the shape of the distribution (skew.h), and so passes over
 * floors and outliers. A feature with two values, one of them rare, has a large third moment too,
 * but no transform changes that. */
static bool is_skewed(const double *scores, size_t n)
{
    double cubes = 0;
#pragma omp simd reduction(+ : cubes)
    for (size_t i = 0; i < n; i++)
        cubes += scores[i] * scores[i] * scores[i];
    if (n < FEWEST_FOR_SKEW || !(cubes / (double)n > heavy_skew))
        return false;
    const ValueSummary summary = value_summary(scores, n);
    size_t between = 0;
    for (size_t i = 0; i < n; i++)
        between += scores[i] > summary.least && scores[i] < summary.most;
    /* A single wild value is the outlier check's business, so it does not count. */
    const double wildest = pow(summary.most, 3);
    return between > 0 && cubes - wildest > 0.02 * wildest;
}

static char *mend_scale(const Checker *checker, const ValueSummary *all)
{
    if (checker->transformed)
        return g_strdup_printf("transform %s,rank-normal",
                               checker->subject->cohort->transform->name);
    if (all->least < 0)
        return g_strdup("transform rank-normal");
    return g_strdup(all->least > 0 ? "transform log2" : "transform log1p");
}

/* Counts and compositions that no transform has normalised. */
static bool check_assay(Checker *checker)
{
    const Cohort *cohort = checker->subject->cohort;
    if (!cohort || cohort->choices.assay == ASSAY_OTHER || cohort->transform->find_sizes)
        return false;
    const AssayKind kind = cohort->choices.assay;
    finding_grave(
        checker_add(checker, FINDING_SCALE,
                    kind == ASSAY_COMPOSITION
                        ? "The values are shares of a total, which makes edges by itself."
                        : "The values are raw counts, so library size ties every feature to every "
                          "other."),
        g_strconcat("transform ",
                    transforms[kind == ASSAY_COUNTS ? TRANSFORM_TMM : TRANSFORM_CLR_ADJUSTED].name,
                    NULL));
    return true;
}

void check_closure(Checker *checker)
{
    const Cohort *cohort = checker->subject->cohort;
    if (cohort && closure_prevents_tests(cohort))
        finding_grave(
            checker_add(checker, FINDING_CLOSURE,
                        "Parts of one total correlate even if independent. These are too "
                        "few to ignore that with so many samples, so there are no p-values."),
            NULL);
    if (cohort && components_prevent_tests(cohort))
        finding_grave(checker_add(checker, FINDING_CLOSURE,
                                  "The principal components rest on so few features that removing "
                                  "them makes edges by itself."),
                      NULL);
}

static GPtrArray *list_skewed(const Checker *checker)
{
    GPtrArray *skewed = strings_new();
    for (size_t k = 0; k < checker->sampled; k++)
        if (is_skewed(matrix_row(checker->scores, k), checker->n))
            strings_add(skewed, "%s",
                        checker_feature_name(checker, checker_sampled_feature(checker, k)));
    return skewed;
}

/* Normal scores are skewed only by ties, which no transform undoes. */
static bool ends_in_normal_scores(const Cohort *cohort)
{
    return cohort &&
           g_str_has_suffix(cohort->transform->name, transforms[TRANSFORM_RANK_NORMAL].name);
}

/* The calibrated test allows for those ties, and no transform undoes them. */
static bool is_mostly_at_floors(const Checker *checker)
{
    size_t cells = 0;
    for (size_t f = 0; f < checker->p; f++)
        cells += checker->summaries[f].at_least;
    return 2 * cells > checker->p * checker->n;
}

/* A code for missing makes skew too, and has a better mend. */
void check_scale(Checker *checker)
{
    if (check_assay(checker) || ends_in_normal_scores(checker->subject->cohort) ||
        checker_has(checker, FINDING_MISSING_CODE))
        return;
    g_autoptr(GPtrArray) skewed = list_skewed(checker);
    const ValueSummary all = overall_summary(checker);
    g_autofree char *list = text_list(skewed, 1);
    Finding *finding = NULL;
    if (5 * (size_t)skewed->len >= checker->sampled)
        finding = checker_add(checker, FINDING_SCALE,
                              "%.0f%% of the features are heavily skewed, so a few samples decide "
                              "their edges: %s.",
                              100.0 * skewed->len / (double)checker->sampled, list);
    else if (!checker->transformed && all.least >= 0 && spans_magnitudes(checker))
        finding = checker_add(checker, FINDING_SCALE,
                              "The values look unlogged (%s to %s), so a few large ones would "
                              "decide each edge.",
                              text_rounded(all.least, 4).text, text_rounded(all.most, 4).text);
    if (!finding)
        return;
    finding->mend = mend_scale(checker, &all);
    finding->is_grave = !checker->transformed && 2 * (size_t)skewed->len >= checker->sampled &&
                        !is_mostly_at_floors(checker);
}

/* Many values at the minimum, while the others seldom tie: a rating scale has no floor. */
static bool has_floor(const Checker *checker, size_t feature)
{
    const ValueSummary *summary = &checker->summaries[feature];
    if (summary->at_least < FEWEST_AT_FLOOR || summary->least == summary->most ||
        (double)summary->at_least < floor_share * (double)summary->present)
        return false;
    g_autofree double *values = NEW(double, checker->n);
    const double *all = checker_values(checker, feature, values);
    size_t above = 0;
    for (size_t i = 0; i < checker->n; i++)
        if (all[i] > summary->least)
            values[above++] = all[i];
    const size_t distinct = vector_distinct(values, above);
    return distinct >= FEWEST_AT_FLOOR && 2 * distinct > MIN(above, 50) &&
           summary->at_least * distinct >= FEWEST_AT_FLOOR * above;
}

/* Whether a feature's values, as read, have a floor of 0 that lies far below the others. */
static bool has_gap_above_zero(const Checker *checker, size_t feature)
{
    const ValueSummary read =
        value_summary(checker_as_read(checker, feature), dataset_samples(checker->dataset));
    return read.least == 0 && read.least_positive > 20;
}

static void report_zeros(Checker *checker, size_t features)
{
    g_autoptr(GPtrArray) zero = strings_new();
    strings_add(zero, "0");
    finding_grave(checker_add(checker, FINDING_FLOOR,
                              "In %s features, 0 lies so far below the other values that it may "
                              "mean missing.",
                              text_count(features).text),
                  checker_extend("na", checker->subject->na, zero));
}

static void report_floors(Checker *checker, const GPtrArray *names, size_t cells)
{
    g_autofree char *list = text_list(names, CHECK_NAMES_SHOWN);
    Finding *finding = checker_add(
        checker, FINDING_FLOOR,
        "%s feature%s %.0f%% of %s values at a floor, so %s edges rest on the other samples: %s.",
        text_count(names->len).text, names->len == 1 ? " has" : "s have",
        100.0 * (double)cells / (double)(names->len * checker->n),
        names->len == 1 ? "its" : "their", names->len == 1 ? "its" : "their", list);
    if (names->len + (size_t)2 <= checker->p)
        finding->mend = checker_extend("ignore", checker->subject->ignore, names);
}

void check_floors(Checker *checker)
{
    if (checker_has(checker, FINDING_MISSING_CODE))
        return;
    g_autofree size_t *at_floor = NEW(size_t, checker->p);
    size_t gapped = 0;
#pragma omp parallel for reduction(+ : gapped) if (threads_are_worthwhile(checker->p * checker->n))
    for (size_t f = 0; f < checker->p; f++) {
        at_floor[f] = has_floor(checker, f) ? checker->summaries[f].at_least : 0;
        gapped += at_floor[f] > 0 && has_gap_above_zero(checker, f);
    }
    g_autoptr(GPtrArray) names = strings_new();
    size_t cells = 0;
    for (size_t f = 0; f < checker->p; f++) {
        cells += at_floor[f];
        if (at_floor[f] > 0)
            strings_add(names, "%s", checker_feature_name(checker, f));
    }
    if (10 * gapped >= 9 * (size_t)names->len && names->len > 2)
        report_zeros(checker, gapped);
    else if (names->len > 0)
        report_floors(checker, names, cells);
}

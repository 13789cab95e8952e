#include "prepare/transform.h"

#include "base/numeric.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

enum { MOST_STEPS = 4, PRIOR_COUNT = 2 };

static bool is_positive(double value)
{
    return value > 0;
}

static bool is_above_minus_one(double value)
{
    return value > -1;
}

static bool is_count(double value)
{
    return value >= 0;
}

static void apply_log2(double *values, size_t n, const SampleSizes *sizes G_GNUC_UNUSED)
{
    for (size_t i = 0; i < n; i++)
        values[i] = log2(values[i]);
}

static void apply_log1p(double *values, size_t n, const SampleSizes *sizes G_GNUC_UNUSED)
{
    for (size_t i = 0; i < n; i++)
        values[i] = log1p(values[i]);
}

static void apply_logcpm(double *values, size_t n, const SampleSizes *sizes)
{
    for (size_t i = 0; i < n; i++)
        values[i] = log2((values[i] + 0.5) / (sizes->of_sample[i] + 1) * 1e6);
}

/* As edgeR's cpm(log = TRUE). The prior count grows with the library, so all zeros get one value.
 */
static void apply_tmm(double *values, size_t n, const SampleSizes *sizes)
{
    for (size_t i = 0; i < n; i++) {
        const double size = sizes->of_sample[i];
        values[i] = log2((values[i] / size * sizes->mean + PRIOR_COUNT) /
                         (sizes->mean + 2 * PRIOR_COUNT) * 1e6);
    }
}

/* The centred log-ratio (Aitchison 1982). */
static void apply_clr(double *values, size_t n, const SampleSizes *sizes)
{
    sizes_take_logs(values, n, sizes->is_whole);
    for (size_t i = 0; i < n; i++)
        values[i] -= sizes->of_sample[i];
}

/* A zero does not rise with the library size, so the log-ratios of rare parts all fall as that size
 * grows, and would correlate. This removes each one's own slope on the mean log. The parts that are
 * seldom zero share one slope, as their own would make the largest of them correlate. */
static void apply_clr_adjusted(double *values, size_t n, const SampleSizes *sizes)
{
    const bool is_common = sizes_is_seldom_zero(values, n);
    sizes_take_logs(values, n, sizes->is_whole);
    const double slope = is_common ? sizes->common_slope : sizes_slope(values, sizes->of_sample, n);
    for (size_t i = 0; i < n; i++)
        values[i] -= slope * (sizes->of_sample[i] - sizes->mean) + sizes->mean;
}

static void apply_pqn(double *values, size_t n, const SampleSizes *sizes)
{
    for (size_t i = 0; i < n; i++)
        values[i] /= sizes->of_sample[i];
}

static void apply_rank_normal(double *values, size_t n, const SampleSizes *sizes G_GNUC_UNUSED)
{
    size_t present = 0;
    for (size_t i = 0; i < n; i++) {
        present += isnan(values[i]) ? 0U : 1U;
        values[i] = isnan(values[i]) ? INFINITY : values[i];
    }
    /* Missing values rank last, and so leave the others' ranks as they are. */
    vector_rank(values, n);
    for (size_t i = 0; i < n; i++)
        values[i] = values[i] > (double)present
                        ? NAN
                        : gsl_cdf_ugaussian_Pinv((values[i] - 0.5) / (double)present);
}

static const char needs_counts[] = "counts; these may be logged already";
static const char needs_amounts[] = "values of 0 or more; these may be logged already";

const Transform transforms[] = {
    [TRANSFORM_AUTO] = { "auto", "values",
                         "none, unless the values are counts, shares of a total or heavily "
                         "skewed" },
    [TRANSFORM_NONE] = { "none", "values", "the values as they are" },
    [TRANSFORM_LOG2] = { "log2", "log2 values", "log2(x), for intensities and concentrations",
                         apply_log2, .accepts = is_positive,
                         .needs = "values above 0; for zeros use log1p, and values below 0 may be "
                                  "logged already" },
    [TRANSFORM_LOG1P] = { "log1p", "log1p values", "ln(1 + x), for values that can be zero",
                          apply_log1p, .accepts = is_above_minus_one,
                          .needs = "values above -1; these may be logged already" },
    [TRANSFORM_LOGCPM] = { "logcpm", "logcpm values",
                           "log2 counts per million of the plain total; tmm is safer", apply_logcpm,
                           sizes_total, KEEPS_COUNTED, is_count, needs_counts },
    [TRANSFORM_TMM] = { "tmm", "TMM-normalised log counts",
                        "edgeR's log2 counts per million, for RNA-seq", apply_tmm, sizes_tmm,
                        KEEPS_COUNTED, is_count, needs_counts },
    [TRANSFORM_CLR] = { "clr", "centred log-ratios", "centred log-ratios, for shares of a total",
                        apply_clr, sizes_mean_log, KEEPS_PREVALENT, is_count, needs_amounts },
    [TRANSFORM_CLR_ADJUSTED] = { "clr-adjusted", "adjusted centred log-ratios",
                                 "clr adjusted for each sample's mean log, for tables with zeros",
                                 apply_clr_adjusted, sizes_mean_log, KEEPS_PREVALENT, is_count,
                                 needs_amounts },
    [TRANSFORM_PQN] = { "pqn", "quotient-normalised values",
                        "divide by each sample's dilution, for metabolites; often pqn,log2",
                        apply_pqn, sizes_quotient, KEEPS_ALL, is_count, needs_amounts },
    [TRANSFORM_RANK_NORMAL] = { "rank-normal", "normal scores",
                                "normal scores of the ranks, against skew and outliers",
                                apply_rank_normal },
    { NULL },
};

static const Transform *find_step(const char *name, Error *err)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (const Transform *step = transforms; step->name; step++) {
        if (g_ascii_strcasecmp(step->name, name) == 0)
            return step;
        strings_add(names, "%s", step->name);
    }
    g_autofree char *list = text_list(names, names->len);
    fail_usage(err, "choose from %s", list);
    return NULL;
}

/* The one lasting list of `first` and then `rest`. */
static const Transform *join(const Transform *first, const Transform *rest)
{
    static GMutex lock;
    static GSList *lists;
    g_autofree char *name = g_strconcat(first->name, ",", rest->name, NULL);
    g_autofree char *noun = g_strconcat(rest->noun, " of ", first->noun, NULL);
    Transform list = *first;
    list.name = g_intern_string(name);
    list.noun = g_intern_string(noun);
    list.then = rest;
    g_mutex_lock(&lock);
    GSList *found = lists;
    while (found && ((const Transform *)found->data)->name != list.name)
        found = found->next;
    if (!found)
        found = lists = g_slist_prepend(lists, g_memdup2(&list, sizeof list));
    const Transform *lasting = found->data;
    g_mutex_unlock(&lock);
    return lasting;
}

static bool check_step(const Transform *step, size_t place, Error *err)
{
    if (!step->apply)
        return fail_usage(err, "%s cannot be part of a list", step->name);
    return place == 0 || !step->find_sizes ||
           fail_usage(err, "%s works on the values as they were read, so it must come first",
                      step->name);
}

const Transform *transform_find(const char *text, Error *err)
{
    g_auto(GStrv) names = g_strsplit(text, ",", -1);
    const size_t count = g_strv_length(names);
    if (count == 0 || count > MOST_STEPS) {
        fail_usage(err, "give from 1 to %d transforms", MOST_STEPS);
        return NULL;
    }
    const Transform *list = NULL;
    for (size_t place = count; place-- > 0;) {
        const Transform *step = find_step(g_strstrip(names[place]), err);
        if (!step || (count > 1 && !check_step(step, place, err)))
            return NULL;
        list = list ? join(step, list) : step;
    }
    return list;
}

static bool is_skipped(const Transform *step, const SampleSizes *sizes)
{
    return !step->apply || (step->find_sizes && !sizes);
}

Refusal transform_check(const Transform *transform, const double *values, size_t n,
                        const SampleSizes *sizes)
{
    for (size_t i = 0; transform->accepts && !is_skipped(transform, sizes) && i < n; i++)
        if (!isnan(values[i]) && !transform->accepts(values[i]))
            return (Refusal){ transform, i };
    return (Refusal){ NULL, 0 };
}

static double sd_of_present(const double *values, size_t n)
{
    g_autofree double *present = NEW(double, n);
    const size_t m = vector_present(values, n, present);
    vector_centre(present, m);
    return m > 1 ? vector_length(present, m) / sqrt((double)m - 1) : 0;
}

Refusal transform_run(const Transform *transform, double *values, size_t n,
                      const SampleSizes *sizes, double *sd)
{
    for (const Transform *step = transform; step; step = step->then) {
        const Refusal refusal = transform_check(step, values, n, sizes);
        if (refusal.step)
            return refusal;
        if (sd && !step->then && step->apply == apply_rank_normal) {
            *sd = sd_of_present(values, n);
            sd = NULL;
        }
        if (!is_skipped(step, sizes))
            step->apply(values, n, sizes);
    }
    if (sd)
        *sd = sd_of_present(values, n);
    return (Refusal){ NULL, 0 };
}

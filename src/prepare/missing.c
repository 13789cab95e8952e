#include "prepare/missing.h"

#include "base/numeric.h"

#include <math.h>
#include <string.h>

/* How many values each of a scope's samples and features lacks. */
typedef struct {
    size_t n, p;
    size_t *in_sample, *in_feature;
} Gaps;

static void gaps_clear(Gaps *gaps)
{
    g_free(gaps->in_sample);
    g_free(gaps->in_feature);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gaps, gaps_clear)

size_t missing_tally(const Dataset *dataset, const GArray *samples, const GArray *features,
                     size_t *in_sample, size_t *in_feature)
{
    size_t total = 0;
    memset(in_sample, 0, samples->len * sizeof *in_sample);
    for (size_t f = 0; f < features->len; f++) {
        const double *values = matrix_row(dataset->values, indices_at(features, f));
        in_feature[f] = 0;
        if (!dataset_has_gaps(dataset, indices_at(features, f)))
            continue;
        for (size_t i = 0; i < samples->len; i++) {
            const bool is_gap = isnan(values[indices_at(samples, i)]);
            in_sample[i] += is_gap;
            in_feature[f] += is_gap;
        }
        total += in_feature[f];
    }
    return total;
}

size_t missing_count(const Dataset *dataset, const Scope *scope)
{
    g_autofree size_t *sample_gaps = NEW(size_t, scope->samples->len);
    g_autofree size_t *feature_gaps = NEW(size_t, scope->features->len);
    return missing_tally(dataset, scope->samples, scope->features, sample_gaps, feature_gaps);
}

size_t missing_count_unknown(const Dataset *dataset, const Scope *scope)
{
    size_t count = missing_count(dataset, scope);
    for (size_t f = 0; dataset->below_limit && f < scope->features->len; f++) {
        const size_t v = indices_at(scope->features, f);
        for (size_t i = 0; i < scope->samples->len; i++)
            count -= dataset_is_below_limit(dataset, v, indices_at(scope->samples, i));
    }
    return count;
}

bool missing_fill_with_mean(double *values, size_t n)
{
    if (!isnan(vector_sum(values, n)))
        return false;
    g_autofree double *zeroed = NEW(double, n);
    for (size_t i = 0; i < n; i++)
        zeroed[i] = isnan(values[i]) ? 0 : values[i];
    const double mean = vector_sum(zeroed, n) / (double)MAX(vector_count_reaching(values, n, 0), 1);
    for (size_t i = 0; i < n; i++)
        values[i] = isnan(values[i]) ? mean : values[i];
    return true;
}

static Gaps gaps_of(const Dataset *dataset, const Scope *scope)
{
    const size_t n = scope->samples->len;
    const size_t p = scope->features->len;
    const Gaps gaps = { n, p, NEW(size_t, n), NEW(size_t, p) };
    missing_tally(dataset, scope->samples, scope->features, gaps.in_sample, gaps.in_feature);
    return gaps;
}

/* Marks the counts that are `least` or more, and not 0. */
static bool *reaching(const size_t *counts, size_t n, size_t least)
{
    bool *marks = NEW(bool, n);
    for (size_t i = 0; i < n; i++)
        marks[i] = counts[i] >= MAX(least, 1);
    return marks;
}

static bool drop_samples(const Losses *losses, const Gaps *gaps, size_t least, const char *why)
{
    g_autofree bool *goes = reaching(gaps->in_sample, gaps->n, least);
    return losses_drop_samples(losses, goes, why);
}

static bool drop_features(const Losses *losses, const Gaps *gaps, size_t least, const char *why)
{
    g_autofree bool *goes = reaching(gaps->in_feature, gaps->p, least);
    return losses_drop_features(losses, goes, why);
}

static void recount(const Losses *losses, Gaps *gaps)
{
    gaps_clear(gaps);
    *gaps = gaps_of(losses->dataset, losses->scope);
}

void missing_drop_lacking(const Losses *losses, size_t variable)
{
    if (variable == NOT_FOUND)
        return;
    const GArray *samples = losses->scope->samples;
    g_autofree bool *goes = NEW(bool, samples->len);
    for (size_t i = 0; i < samples->len; i++)
        goes[i] = isnan(matrix_row(losses->dataset->values, variable)[indices_at(samples, i)]);
    g_autofree char *why =
        g_strdup_printf("dropped with no %s", names_at(losses->dataset->names, variable));
    losses_drop_samples(losses, goes, why);
}

/* A value below a limit of detection is a value. */
static bool drop_empty_samples(const Losses *losses, const Gaps *gaps)
{
    const Scope *scope = losses->scope;
    g_autofree bool *goes = reaching(gaps->in_sample, gaps->n, gaps->p);
    for (size_t i = 0; losses->dataset->below_limit && i < gaps->n; i++)
        for (size_t f = 0; goes[i] && f < gaps->p; f++)
            goes[i] = !dataset_is_below_limit(losses->dataset, indices_at(scope->features, f),
                                              indices_at(scope->samples, i));
    return losses_drop_samples(losses, goes, "dropped with no values");
}

bool missing_drop_scarce(const Losses *losses, double share)
{
    g_auto(Gaps) gaps = gaps_of(losses->dataset, losses->scope);
    if (drop_features(losses, &gaps, gaps.n, "dropped with no values"))
        recount(losses, &gaps);
    if (drop_empty_samples(losses, &gaps))
        recount(losses, &gaps);
    const size_t needed = (size_t)ceil(share * (double)gaps.n - 1e-9);
    g_autofree char *why = g_strdup_printf(
        "dropped as measured in under %.3g%% of the samples (--min-present)", 100 * share);
    if (!drop_features(losses, &gaps, gaps.n - needed + 1, why))
        return false;
    recount(losses, &gaps);
    drop_empty_samples(losses, &gaps);
    return true;
}

static MissingCosts costs_of(const Gaps *gaps)
{
    const MissingCost all = { gaps->n, gaps->p, 0 };
    MissingCosts costs = { all, all, all };
    for (size_t i = 0; i < gaps->n; i++) {
        costs.drop_samples.samples -= gaps->in_sample[i] > 0;
        costs.drop_samples.lost += gaps->in_sample[i] > 0 ? gaps->p - gaps->in_sample[i] : 0;
    }
    for (size_t f = 0; f < gaps->p; f++) {
        costs.drop_features.features -= gaps->in_feature[f] > 0;
        costs.drop_features.lost += gaps->in_feature[f] > 0 ? gaps->n - gaps->in_feature[f] : 0;
    }
    return costs;
}

MissingCosts missing_compare_rules(const Dataset *dataset, const Scope *scope)
{
    g_auto(Gaps) gaps = gaps_of(dataset, scope);
    return costs_of(&gaps);
}

static double share_dropped(size_t left, size_t all)
{
    return (double)(all - left) / (double)MAX(all, 1);
}

MissingRule missing_cheap_rule(const Dataset *dataset, const Scope *scope)
{
    const MissingCosts costs = missing_compare_rules(dataset, scope);
    if (share_dropped(costs.drop_samples.samples, scope->samples->len) <= CHEAP_SAMPLES)
        return MISSING_DROP_SAMPLES;
    return share_dropped(costs.drop_features.features, scope->features->len) <= CHEAP_FEATURES
               ? MISSING_DROP_FEATURES
               : MISSING_PAIRWISE;
}

void missing_drop(const Losses *losses, MissingRule rule)
{
    if (rule != MISSING_COMMON && rule != MISSING_DROP_SAMPLES && rule != MISSING_DROP_FEATURES)
        return;
    g_auto(Gaps) gaps = gaps_of(losses->dataset, losses->scope);
    const MissingCosts costs = costs_of(&gaps);
    const size_t sample_cost = costs.drop_samples.lost;
    const size_t feature_cost = costs.drop_features.lost;
    const bool by_sample =
        rule == MISSING_COMMON ? sample_cost <= feature_cost : rule == MISSING_DROP_SAMPLES;
    g_autofree char *why = g_strdup_printf(
        "dropped as incomplete, losing %s observed values (--missing %s would lose %s)",
        text_count(by_sample ? sample_cost : feature_cost).text,
        by_sample ? "drop-features" : "drop-samples",
        text_count(by_sample ? feature_cost : sample_cost).text);
    (by_sample ? drop_samples : drop_features)(losses, &gaps, 1, why);
}

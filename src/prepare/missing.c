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
        /* Most features are complete, and a sum shows that several times as fast. */
        if (!isnan(vector_sum(values, dataset_samples(dataset))))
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
    const GArray *samples = losses->scope->samples;
    g_autofree bool *goes = NEW(bool, samples->len);
    for (size_t i = 0; i < samples->len; i++)
        goes[i] = isnan(matrix_row(losses->dataset->values, variable)[indices_at(samples, i)]);
    g_autofree char *why =
        g_strdup_printf("dropped with no %s", names_at(losses->dataset->names, variable));
    losses_drop_samples(losses, goes, why);
}

bool missing_drop_scarce(const Losses *losses, double share)
{
    g_auto(Gaps) gaps = gaps_of(losses->dataset, losses->scope);
    if (drop_features(losses, &gaps, gaps.n, "dropped with no values"))
        recount(losses, &gaps);
    if (drop_samples(losses, &gaps, gaps.p, "dropped with no values"))
        recount(losses, &gaps);
    const size_t needed = (size_t)ceil(share * (double)gaps.n - 1e-9);
    g_autofree char *why = g_strdup_printf(
        "dropped as measured in under %.3g%% of the samples (--min-present)", 100 * share);
    if (!drop_features(losses, &gaps, gaps.n - needed + 1, why))
        return false;
    recount(losses, &gaps);
    drop_samples(losses, &gaps, gaps.p, "dropped with no values");
    return true;
}

static double incomplete_share(const size_t *counts, size_t n)
{
    size_t incomplete = 0;
    for (size_t i = 0; i < n; i++)
        incomplete += counts[i] > 0;
    return (double)incomplete / (double)MAX(n, 1);
}

MissingRule missing_cheap_rule(const Dataset *dataset, const Scope *scope)
{
    g_auto(Gaps) gaps = gaps_of(dataset, scope);
    if (incomplete_share(gaps.in_sample, gaps.n) <= CHEAP_SAMPLES)
        return MISSING_DROP_SAMPLES;
    return incomplete_share(gaps.in_feature, gaps.p) <= CHEAP_FEATURES ? MISSING_DROP_FEATURES
                                                                       : MISSING_PAIRWISE;
}

/* The observed values that go with the incomplete members, each of which has room for `full`. */
static size_t cost(const size_t *counts, size_t n, size_t full)
{
    size_t lost = 0;
    for (size_t i = 0; i < n; i++)
        lost += counts[i] > 0 ? full - counts[i] : 0;
    return lost;
}

void missing_drop(const Losses *losses, MissingRule rule)
{
    if (rule != MISSING_COMMON && rule != MISSING_DROP_SAMPLES && rule != MISSING_DROP_FEATURES)
        return;
    g_auto(Gaps) gaps = gaps_of(losses->dataset, losses->scope);
    const size_t sample_cost = cost(gaps.in_sample, gaps.n, gaps.p);
    const size_t feature_cost = cost(gaps.in_feature, gaps.p, gaps.n);
    const bool by_sample =
        rule == MISSING_COMMON ? sample_cost <= feature_cost : rule == MISSING_DROP_SAMPLES;
    g_autofree char *why = g_strdup_printf(
        "dropped as incomplete, losing %s observed values (--missing %s would lose %s)",
        text_count(by_sample ? sample_cost : feature_cost).text,
        by_sample ? "drop-features" : "drop-samples",
        text_count(by_sample ? feature_cost : sample_cost).text);
    (by_sample ? drop_samples : drop_features)(losses, &gaps, 1, why);
}

#include "prepare/missing.h"

#include "base/numeric.h"

#include <math.h>
#include <string.h>

/* The samples or the features of a scope, with the number of missing values of each. */
typedef struct {
    GArray *members;
    const Names *names;
    const char *noun;
    size_t *gaps;
} Side;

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

static void count_gaps(const Dataset *dataset, Side *samples, Side *features)
{
    missing_tally(dataset, samples->members, features->members, samples->gaps, features->gaps);
}

/* Drops the members with at least `least` gaps; returns whether there were any. */
static bool drop(Side *side, size_t least, const char *why, GPtrArray *notes)
{
    g_autoptr(GPtrArray) dropped = strings_new();
    guint kept = 0;
    for (size_t i = 0; i < side->members->len; i++) {
        const size_t member = indices_at(side->members, i);
        if (side->gaps[i] >= MAX(least, 1))
            strings_add(dropped, "%s", names_at(side->names, member));
        else
            g_array_index(side->members, size_t, kept++) = member;
    }
    g_array_set_size(side->members, kept);
    notes_add_names(notes, dropped, side->noun, why);
    return dropped->len > 0;
}

/* The observed values that go with the incomplete members. */
static size_t cost(const Side *side, const Side *other)
{
    size_t lost = 0;
    for (size_t i = 0; i < side->members->len; i++)
        if (side->gaps[i] > 0)
            lost += other->members->len - side->gaps[i];
    return lost;
}

size_t missing_count(const Dataset *dataset, const Scope *scope)
{
    g_autofree size_t *sample_gaps = NEW(size_t, scope->samples->len);
    g_autofree size_t *feature_gaps = NEW(size_t, scope->features->len);
    return missing_tally(dataset, scope->samples, scope->features, sample_gaps, feature_gaps);
}

void missing_drop_lacking(const Dataset *dataset, size_t variable, Scope *scope, GPtrArray *notes)
{
    g_autofree size_t *gaps = NEW(size_t, scope->samples->len);
    for (size_t i = 0; i < scope->samples->len; i++)
        if (isnan(matrix_row(dataset->values, variable)[indices_at(scope->samples, i)]))
            gaps[i] = 1;
    g_autofree char *why =
        g_strdup_printf("dropped with no %s", names_at(dataset->names, variable));
    drop(&(Side){ scope->samples, dataset->samples, "sample", gaps }, 1, why, notes);
}

void missing_drop(const Dataset *dataset, MissingRule rule, Scope *scope, GPtrArray *notes)
{
    g_autofree size_t *sample_gaps = NEW(size_t, scope->samples->len);
    g_autofree size_t *feature_gaps = NEW(size_t, scope->features->len);
    Side samples = { scope->samples, dataset->samples, "sample", sample_gaps };
    Side features = { scope->features, dataset->names, "feature", feature_gaps };
    count_gaps(dataset, &samples, &features);
    if (drop(&features, scope->samples->len, "dropped with no values", notes))
        count_gaps(dataset, &samples, &features);
    if (drop(&samples, scope->features->len, "dropped with no values", notes))
        count_gaps(dataset, &samples, &features);

    if (rule == MISSING_PAIRWISE)
        return;
    const size_t sample_cost = cost(&samples, &features);
    const size_t feature_cost = cost(&features, &samples);
    const bool by_sample =
        rule == MISSING_COMMON ? sample_cost <= feature_cost : rule == MISSING_DROP_SAMPLES;
    g_autofree char *why = g_strdup_printf(
        "dropped as incomplete, losing %s observed values (--missing %s would lose %s)",
        text_count(by_sample ? sample_cost : feature_cost).text,
        by_sample ? "drop-features" : "drop-samples",
        text_count(by_sample ? feature_cost : sample_cost).text);
    drop(by_sample ? &samples : &features, 1, why, notes);
}

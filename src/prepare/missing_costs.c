#include "prepare/missing_costs.h"

#include "prepare/missing.h"

#include <math.h>

static bool lacks(const Dataset *dataset, size_t variable, size_t sample)
{
    return isnan(matrix_row(dataset->values, variable)[sample]);
}

static GArray *usable_samples(const Dataset *dataset, const Scope *scope)
{
    GArray *samples = indices_new();
    for (size_t i = 0; i < scope->samples->len; i++) {
        const size_t sample = indices_at(scope->samples, i);
        bool usable = scope->group == NOT_FOUND || !lacks(dataset, scope->group, sample);
        for (size_t c = 0; c < scope->covariates->len; c++)
            usable &= !lacks(dataset, indices_at(scope->covariates, c), sample);
        if (usable)
            g_array_append_val(samples, sample);
    }
    return samples;
}

static size_t count_nonzero(const size_t *counts, size_t n)
{
    size_t nonzero = 0;
    for (size_t i = 0; i < n; i++)
        nonzero += counts[i] > 0;
    return nonzero;
}

/* Counts the members with `full` values, and adds the values of the others to `lost`. */
static size_t count_complete(const size_t *observed, size_t n, size_t full, size_t *lost)
{
    size_t complete = 0;
    for (size_t i = 0; i < n && full > 0; i++) {
        complete += observed[i] == full;
        *lost += observed[i] == full ? 0 : observed[i];
    }
    return complete;
}

MissingCosts missing_costs(const Dataset *dataset, const Scope *scope)
{
    g_autoptr(GArray) samples = usable_samples(dataset, scope);
    const size_t n = samples->len;
    const size_t p = scope->features->len;
    g_autofree size_t *in_sample = NEW(size_t, n);
    g_autofree size_t *in_feature = NEW(size_t, p);
    missing_tally(dataset, samples, scope->features, in_sample, in_feature);
    /* From here on they count the observed values. */
    for (size_t i = 0; i < n; i++)
        in_sample[i] = p - in_sample[i];
    for (size_t f = 0; f < p; f++)
        in_feature[f] = n - in_feature[f];
    const MissingCost all = { count_nonzero(in_sample, n), count_nonzero(in_feature, p), 0 };
    MissingCosts costs = { all, all, all };
    costs.drop_samples.samples =
        count_complete(in_sample, n, all.features, &costs.drop_samples.lost);
    costs.drop_features.features =
        count_complete(in_feature, p, all.samples, &costs.drop_features.lost);
    return costs;
}

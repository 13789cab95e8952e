#include "prepare/rare.h"

#include "base/numeric.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

static bool is_counted(const double *counts, const GArray *samples, const GArray *members,
                       const double *least, double share)
{
    size_t present = 0;
    size_t enough = 0;
    double lowest = INFINITY;
    double highest = 0;
    for (size_t m = 0; m < members->len; m++) {
        const size_t i = indices_at(members, m);
        const double count = counts[indices_at(samples, i)];
        if (isnan(count))
            continue;
        present++;
        enough += count > 0 && count >= least[i];
        lowest = MIN(lowest, count);
        highest = MAX(highest, count);
    }
    return lowest < highest && enough >= 2 && (double)enough / (double)present >= share;
}

/* The least value that counts in each sample. */
static double *least_values(const RareRule *rule, size_t n)
{
    double *least = NEW(double, n);
    vector_fill(least, n, rule->least_count);
    if (!rule->sizes)
        return least;
    memcpy(least, rule->sizes, n * sizeof *least);
    const double median = gsl_stats_median(least, 1, n);
    for (size_t i = 0; i < n; i++)
        least[i] = rule->least_count * rule->sizes[i] / fmax(median, 1);
    return least;
}

static char *describe(const RareRule *rule)
{
    g_autofree char *reach = rule->least_count > 0 ? g_strdup_printf("reach %g", rule->least_count)
                                                   : g_strdup("are above 0");
    return g_strdup_printf("values that vary and %s in %.3g%% of %s samples", reach,
                           100 * rule->share, rule->groups > 1 ? "each group's" : "the");
}

bool rare_drop(const Losses *losses, const RareRule *rule, Error *err)
{
    const Scope *scope = losses->scope;
    g_autofree double *least = least_values(rule, scope->samples->len);
    g_autofree bool *goes = NEW(bool, scope->features->len);
    for (size_t f = 0; f < scope->features->len; f++) {
        const size_t variable = indices_at(scope->features, f);
        for (size_t g = 0; rule->applies[variable] && g < rule->groups && !goes[f]; g++)
            goes[f] = !is_counted(matrix_row(losses->dataset->values, variable), scope->samples,
                                  rule->members[g], least, rule->share);
    }
    g_autofree char *needs = describe(rule);
    g_autofree char *why = g_strconcat("dropped as too rare (a feature needs ", needs, ")", NULL);
    losses_drop_features(losses, goes, why);
    return scope->features->len >= 2 ||
           fail(err,
                "a network needs two features with %s; lower --min-present or --min-count, or if "
                "these are not counts, use --transform none or log1p",
                needs);
}

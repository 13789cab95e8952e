#include "prepare/rare.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { LEAST_COUNT = 10 };

static bool is_counted(const double *counts, const GArray *samples, const GArray *members,
                       const double *least)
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
    return lowest < highest && enough >= 2 && 4 * enough >= present;
}

bool rare_drop(const Dataset *dataset, Scope *scope, const GArray *const *members, size_t groups,
               const double *totals, GPtrArray *notes, Error *err)
{
    const size_t n = scope->samples->len;
    g_autofree double *least = g_memdup2(totals, n * sizeof *totals);
    const double median = gsl_stats_median(least, 1, n);
    for (size_t i = 0; i < n; i++)
        least[i] = LEAST_COUNT * totals[i] / fmax(median, 1);
    GArray *features = scope->features;
    g_autoptr(GPtrArray) dropped = strings_new();
    guint kept = 0;
    for (size_t f = 0; f < features->len; f++) {
        const size_t variable = indices_at(features, f);
        bool counted = true;
        for (size_t g = 0; g < groups && counted; g++)
            counted = is_counted(matrix_row(dataset->values, variable), scope->samples, members[g],
                                 least);
        if (counted)
            g_array_index(features, size_t, kept++) = variable;
        else
            strings_add(dropped, "%s", names_at(dataset->names, variable));
    }
    g_array_set_size(features, kept);
    g_autofree char *rule =
        g_strdup_printf("counts that vary and reach %d in a quarter of %s samples", LEAST_COUNT,
                        groups > 1 ? "each group's" : "the");
    g_autofree char *why = g_strconcat("dropped as too rare (logcpm needs ", rule, ")", NULL);
    notes_add_names(notes, dropped, "feature", why);
    return kept >= 2 ||
           fail(err, "logcpm needs two features with %s; if these are not counts, use log1p", rule);
}

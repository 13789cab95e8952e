#include "prepare/low_values.h"

#include "base/numeric.h"
#include "base/value_summary.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

static double sd_of_present(const double *x, size_t n)
{
    g_autofree double *present = NEW(double, n);
    const size_t count = vector_present(x, n, present);
    return count > 1 ? gsl_stats_sd(present, 1, count) : INFINITY;
}

static double low_value(const Dataset *dataset, size_t variable, bool is_always_half)
{
    const double *x = matrix_row(dataset->values, variable);
    const ValueSummary summary = value_summary(x, dataset_samples(dataset));
    if (summary.present == 0 || !dataset->variables[variable].is_feature)
        return NAN;
    const double half = summary.least > 0 ? summary.least / 2 : summary.least;
    const double sd = is_always_half ? 0 : sd_of_present(x, dataset_samples(dataset));
    return sd > 0 ? fmax(half, summary.least - sd) : half;
}

gsl_matrix *low_values_fill(const Dataset *dataset, bool all, Error *err)
{
    const size_t n = dataset_samples(dataset);
    gsl_matrix *filled = matrix_new(dataset_variables(dataset), n, err);
    if (!filled)
        return NULL;
    gsl_matrix_memcpy(filled, dataset->values);
    g_autofree double *low = NEW(double, filled->size1);
    for (size_t v = 0; v < filled->size1; v++) {
        low[v] = low_value(dataset, v, all);
        for (size_t i = 0; all && !dataset->variables[v].is_trait && i < n; i++)
            if (isnan(matrix_row(filled, v)[i]))
                matrix_row(filled, v)[i] = low[v];
    }
    for (size_t c = 0; n > 0 && dataset->below_limit && c < dataset->below_limit->len; c++) {
        const size_t cell = indices_at(dataset->below_limit, c);
        matrix_row(filled, cell / n)[cell % n] = low[cell / n];
    }
    return filled;
}

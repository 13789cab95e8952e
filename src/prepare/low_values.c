#include "prepare/low_values.h"

#include "base/value_summary.h"

#include <math.h>

static double low_value(const Dataset *dataset, size_t variable)
{
    const ValueSummary summary =
        value_summary(matrix_row(dataset->values, variable), dataset_samples(dataset));
    if (summary.present == 0 || !dataset->variables[variable].is_feature)
        return NAN;
    return summary.least > 0 ? summary.least / 2 : summary.least;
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
        low[v] = low_value(dataset, v);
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

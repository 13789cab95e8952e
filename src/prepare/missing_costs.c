#include "prepare/missing_costs.h"

#include "prepare/low_values.h"

MissingCosts missing_costs(const Dataset *dataset, const Scope *scope)
{
    g_autoptr(Scope) usable = scope_copy(scope, dataset);
    g_autoptr(GPtrArray) notes = strings_new();
    g_autofree const char **why_gone = NEW(const char *, dataset_variables(dataset));
    const Losses losses = { dataset, usable, notes, why_gone };
    missing_drop_lacking(&losses, scope->group);
    missing_drop_lacking(&losses, scope->cluster);
    for (size_t c = 0; c < scope->covariates->len; c++)
        missing_drop_lacking(&losses, indices_at(scope->covariates, c));
    missing_drop_scarce(&losses, 0);
    g_autoptr(gsl_matrix) values =
        dataset->below_limit ? low_values_fill(dataset, false, NULL) : NULL;
    Dataset filled = *dataset;
    filled.values = values ? values : dataset->values;
    return missing_compare_rules(&filled, usable);
}

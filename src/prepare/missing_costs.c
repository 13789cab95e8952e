#include "prepare/missing_costs.h"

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
    missing_drop_scarce(&losses, 0, false);
    return missing_compare_rules(dataset, usable);
}

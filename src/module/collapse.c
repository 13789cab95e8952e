#include "module/collapse.h"

#include "base/numeric.h"
#include "module/module_wording.h"

#include <math.h>

/* The root mean square of a feature's residuals, over all groups. */
static double residual_spread(const Fit *fit, size_t feature)
{
    double squares = 0, count = 0;
    for (size_t g = 0; g < fit->cohort->group_count; g++)
        for (size_t i = 0; i < fit->groups[g].members->len; i++) {
            const double residual = matrix_row(fit->groups[g].values, feature)[i];
            squares += isnan(residual) ? 0 : residual * residual;
            count += !isnan(residual);
        }
    return sqrt(squares / count);
}

/* Adds a weight times each value's distance from their mean. A gap counts as the mean. */
static void add_centred(double *sum, const double *values, size_t n, double weight)
{
    double total = 0, count = 0;
    for (size_t j = 0; j < n; j++) {
        total += isnan(values[j]) ? 0 : values[j];
        count += !isnan(values[j]);
    }
    for (size_t j = 0; j < n; j++)
        sum[j] += isnan(values[j]) ? 0 : weight * (values[j] - total / count);
}

static bool has_any_member(const Cohort *cohort, const Module *module, size_t sample)
{
    for (size_t i = 0; i < module->members->len; i++)
        if (!isnan(matrix_row(cohort->values, indices_at(module->members, i))[sample]))
            return true;
    return false;
}

static void fill_eigengene(const Modules *modules, const Module *module, double *out)
{
    const Cohort *cohort = modules->fit->cohort;
    const size_t n = cohort->values->size2;
    vector_fill(out, n, 0);
    for (size_t i = 0; i < module->members->len; i++) {
        const size_t f = indices_at(module->members, i);
        add_centred(out, matrix_row(cohort->values, f), n,
                    modules->membership[modules_variable(modules, module, i)] /
                        residual_spread(modules->fit, f));
    }
    const double scale = sqrt((double)n - 1) / vector_length(out, n);
    for (size_t j = 0; j < n; j++)
        out[j] = has_any_member(cohort, module, j) ? out[j] * scale : NAN;
}

/* The names at `indices`, or all of them if that is NULL. NULL gives NULL. */
static Names *copy_names(const Names *names, const GArray *indices)
{
    Names *copy = names ? names_new() : NULL;
    for (size_t i = 0; names && i < (indices ? indices->len : names_count(names)); i++)
        names_add(copy, names_at(names, indices ? indices_at(indices, i) : i));
    return copy;
}

/* A feature that was adjusted for is taken as it was transformed. */
static void copy_covariate(const Cohort *cohort, size_t variable, Variable *to, double *values)
{
    const Variable *from = &cohort->dataset->variables[variable];
    *to = *from;
    to->is_feature = false;
    to->levels = copy_names(from->levels, NULL);
    to->fault = g_strdup(from->fault);
    to->label = g_strdup(from->label);
    const double *transformed = NULL;
    for (size_t c = 0; c < cohort->scope->covariates->len; c++)
        if (indices_at(cohort->scope->covariates, c) == variable)
            transformed = cohort->transformed->pdata[c];
    for (size_t j = 0; j < cohort->values->size2; j++)
        values[j] = transformed ? transformed[j] : cohort_covariate(cohort, variable, j);
}

static GArray *covariates_of(const Cohort *cohort)
{
    GArray *variables = indices_new();
    for (size_t v = 0; v < dataset_variables(cohort->dataset); v++)
        if (!cohort->dataset->variables[v].is_feature || cohort->scope->reserved[v])
            g_array_append_val(variables, v);
    return variables;
}

static Names *name_variables(const Modules *modules, const GArray *covariates, Error *err)
{
    g_autoptr(Names) names = names_new();
    for (size_t k = 1; k <= modules->count; k++) {
        g_autofree char *name = g_strdup_printf("M%zu", k);
        names_add(names, name);
    }
    for (size_t c = 0; c < covariates->len; c++) {
        const char *name =
            names_at(modules->fit->cohort->dataset->names, indices_at(covariates, c));
        if (names_find(names, name) != NOT_FOUND) {
            fail(err, "the column %s has the name of a module; rename it, or use --ignore %s", name,
                 name);
            return NULL;
        }
        names_add(names, name);
    }
    return g_steal_pointer(&names);
}

/* What is said of the files, and of how their features were prepared. */
static void copy_account(Dataset *to, const Cohort *cohort, const GArray *samples)
{
    const Dataset *from = cohort->dataset;
    strings_add_all(to->notes, from->notes);
    strings_add_all(to->notes, cohort->notes);
    strings_add_all(to->reading, from->reading);
    for (size_t i = 0; i < from->other_columns->len; i++) {
        const OtherColumn *column = &g_array_index(from->other_columns, OtherColumn, i);
        dataset_add_other_column(to, column->name, column->role, column->in_sheet);
    }
    to->stamps = from->stamps;
    to->samples_in_columns = from->samples_in_columns;
    to->orientation_reason = from->orientation_reason;
    to->orientation_is_inferred = from->orientation_is_inferred;
    to->orientation_follows_mentions = from->orientation_follows_mentions;
    to->ids = copy_names(from->ids, samples);
    to->id_places = copy_names(from->id_places, samples);
}

static void add_eigengenes(Dataset *dataset, const Modules *modules)
{
    for (size_t k = 0; k < modules->count; k++) {
        const Module *module = &modules->list[k];
        g_autofree char *hubs = modules_hubs(modules, module, USUAL_HUBS);
        dataset->variables[k].is_feature = true;
        dataset->variables[k].label = g_strdup_printf("eigengene of %s features: %s",
                                                      text_count(module->members->len).text, hubs);
        fill_eigengene(modules, module, matrix_row(dataset->values, k));
    }
}

static GArray *samples_of(const Cohort *cohort, const char *exclude)
{
    GArray *samples = g_array_copy(cohort->scope->samples);
    g_autoptr(Scope) left = scope_new(cohort->dataset, &(ScopeOptions){ .exclude = exclude }, NULL);
    for (size_t j = 0, next = 0; left && j < dataset_samples(cohort->dataset); j++)
        if (next < left->samples->len && indices_at(left->samples, next) == j)
            next++;
        else
            g_array_append_val(samples, j);
    return samples;
}

Dataset *collapse_dataset(const Modules *modules, Error *err)
{
    const Cohort *cohort = modules->fit->cohort;
    if (modules->count == 0) {
        fail(err,
             "there are no modules to collapse: no three features agree clearly beyond chance");
        return NULL;
    }
    g_autoptr(GArray) covariates = covariates_of(cohort);
    g_autoptr(GArray) samples = samples_of(cohort, modules->exclude);
    Names *names = name_variables(modules, covariates, err);
    Dataset *dataset =
        names ? dataset_new(copy_names(cohort->dataset->samples, samples), names, err) : NULL;
    if (!dataset)
        return NULL;
    gsl_matrix_set_all(dataset->values, NAN);
    add_eigengenes(dataset, modules);
    for (size_t c = 0, v = modules->count; c < covariates->len; c++, v++)
        copy_covariate(cohort, indices_at(covariates, c), &dataset->variables[v],
                       matrix_row(dataset->values, v));
    g_autofree char *summary = modules_summary(modules);
    strings_add(dataset->notes, "%s Each is one feature here: its eigengene.", summary);
    copy_account(dataset, cohort, samples);
    return dataset;
}

CohortOptions collapse_options(CohortOptions options)
{
    options.rescale = NULL;
    options.top_variance = 0;
    options.transform = &transforms[TRANSFORM_NONE];
    options.min_present = (MinPresent){ 0 };
    options.min_count = (MinCount){ 0 };
    /* Eigengenes are too few to show repeated people, which the features have been searched for. */
    options.scope.cluster = options.scope.cluster ? options.scope.cluster : "none";
    return options;
}

#include "analysis/describe.h"

#include "analysis/wording.h"

enum { NAMES_SHOWN = 8, LEVELS_SHOWN = 6 };

char *describe_variable(const Dataset *dataset, size_t variable, const GArray *samples)
{
    if (dataset->variables[variable].fault)
        return g_strdup_printf("unusable: %s", dataset->variables[variable].fault);
    const Names *levels = dataset->variables[variable].levels;
    g_autofree size_t *counts = NEW(size_t, levels ? names_count(levels) : 0);
    size_t missing = 0;
    double least = NAN;
    double most = NAN;
    for (size_t i = 0; i < (samples ? samples->len : dataset_samples(dataset)); i++) {
        const double value =
            matrix_row(dataset->values, variable)[samples ? indices_at(samples, i) : i];
        least = fmin(least, value);
        most = fmax(most, value);
        if (isnan(value))
            missing++;
        else if (levels)
            counts[(size_t)value]++;
    }
    g_autoptr(GPtrArray) parts = strings_new();
    for (size_t level = 0; levels && level < names_count(levels); level++)
        if (counts[level] > 0)
            strings_add(parts, "%s (%zu)", names_at(levels, level), counts[level]);
    if (!levels && !isnan(least))
        strings_add(parts, "%.4g to %.4g", least, most);
    g_autofree char *values = text_list(parts, LEVELS_SHOWN);
    g_autofree char *gaps = missing ? g_strdup_printf("; %zu missing", missing) : g_strdup("");
    return g_strdup_printf("%s: %s%s", levels ? "factor" : "numeric",
                           *values ? values : "no values", gaps);
}

static void append_names(GString *text, const char *title, const Names *names, const GArray *which)
{
    g_autoptr(GPtrArray) all = strings_new();
    for (size_t i = 0; i < which->len; i++)
        strings_add(all, "%s", names_at(names, indices_at(which, i)));
    g_autofree char *list = text_list(all, NAMES_SHOWN);
    g_string_append_printf(text, "\n%s\n  %s\n", title, *list ? list : "none");
}

static void append_section(GString *text, const char *title, const GPtrArray *lines)
{
    if (lines->len > 0)
        g_string_append_printf(text, "\n%s\n", title);
    for (size_t i = 0; i < lines->len; i++)
        g_string_append_printf(text, "  %s\n", (const char *)lines->pdata[i]);
}

static GPtrArray *list_covariates(const Dataset *dataset, const Scope *scope)
{
    GPtrArray *lines = strings_new();
    for (size_t v = 0; v < dataset_variables(dataset); v++) {
        if (dataset->variables[v].is_feature && !scope->reserved[v])
            continue;
        g_autofree char *summary = describe_variable(dataset, v, scope->samples);
        strings_add(lines, "%s, %s", names_at(dataset->names, v), summary);
    }
    return lines;
}

static GPtrArray *list_analysis(const Analysis *analysis)
{
    GPtrArray *lines = strings_new();
    if (!analysis->fit)
        return lines;
    const size_t p = cohort_features(analysis->cohort);
    g_autofree char *samples = wording_samples(analysis);
    g_ptr_array_add(lines, wording_estimand(analysis));
    strings_add(lines, "%s, p = %s, which makes %s pair%s.", samples, text_count(p).text,
                text_count(pair_count(p)).text, text_plural(pair_count(p)));
    g_ptr_array_add(lines, wording_method(analysis));
    return lines;
}

char *describe_analysis(const Analysis *analysis, Error *err)
{
    const Dataset *dataset = analysis->dataset;
    const ScopeOptions options = analysis_scope_options(&analysis->settings);
    g_autoptr(Scope) scope = scope_new(dataset, &options, err);
    if (!scope)
        return NULL;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "samples: %u\nfeatures: %u\nmissing cells: %zu\n", scope->samples->len,
                    scope->features->len, missing_count(dataset, scope));
    g_autoptr(GPtrArray) covariates = list_covariates(dataset, scope);
    g_autoptr(GPtrArray) used = list_analysis(analysis);
    g_autoptr(GPtrArray) notes = wording_notes(analysis);
    append_section(text, "Files", dataset->reading);
    append_names(text, "Samples", dataset->samples, scope->samples);
    append_names(text, "Features", dataset->names, scope->features);
    append_section(text, "Covariates", covariates);
    append_section(text, "Analysis", used);
    append_section(text, "Notes", notes);
    return g_string_free(text, FALSE);
}

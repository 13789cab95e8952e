#include "analysis/describe.h"

#include "analysis/wording.h"
#include "data/histogram.h"
#include "data/prices.h"

#include <string.h>

enum { NAMES_SHOWN = 8, LEVELS_SHOWN = 6, FEATURES_SHOWN = 40, NAME_WIDTH = 28, BINS = 12 };
enum { EDGE_LINE_BYTES = 110 }; /* a row of the edge table, roughly */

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

/* Takes over `lines`. */
static void append_section(GString *text, const char *title, GPtrArray *lines)
{
    if (lines->len > 0)
        g_string_append_printf(text, "\n%s\n", title);
    for (size_t i = 0; i < lines->len; i++)
        g_string_append_printf(text, "  %s\n", (const char *)lines->pdata[i]);
    g_ptr_array_unref(lines);
}

static GPtrArray *list_covariates(const Dataset *dataset, const Scope *scope)
{
    GPtrArray *lines = strings_new();
    for (size_t v = 0; v < dataset_variables(dataset); v++) {
        if (dataset->variables[v].is_feature && !scope->reserved[v])
            continue;
        g_autofree char *summary = describe_variable(dataset, v, scope->samples);
        const char *why = dataset->variables[v].why;
        strings_add(lines, "%s, %s%s%s%s", names_at(dataset->names, v), summary, why ? " (" : "",
                    why ? why : "", why ? ")" : "");
    }
    return lines;
}

/* A long list is cut short; --features shows any others. */
static GPtrArray *list_features(const Dataset *dataset, const Scope *scope)
{
    GPtrArray *lines = strings_new();
    const size_t p = scope->features->len;
    const size_t shown = p > FEATURES_SHOWN ? NAMES_SHOWN : p;
    int width = 0;
    for (size_t f = 0; f < shown; f++)
        width = MAX(width, text_width(names_at(dataset->names, indices_at(scope->features, f))));
    width = MIN(width, NAME_WIDTH);
    for (size_t f = 0; f < shown; f++) {
        const size_t v = indices_at(scope->features, f);
        g_autofree char *name = text_shorten(names_at(dataset->names, v), width);
        g_autofree char *summary = describe_variable(dataset, v, scope->samples);
        strings_add(lines, "%s%*s  %s  %s", name, width - text_width(name), "",
                    histogram_of(dataset, v, scope->samples, BINS).bars, summary);
    }
    if (shown < p)
        strings_add(lines, "and %s more, which --features can name", text_count(p - shown).text);
    if (p == 0)
        strings_add(lines, "none");
    return lines;
}

static GPtrArray *list_asides(const Dataset *dataset)
{
    GPtrArray *lines = strings_new();
    for (AsideRole role = ASIDE_ID; role <= ASIDE_IGNORED; role++) {
        g_autoptr(GPtrArray) names = strings_new();
        for (size_t i = 0; i < dataset->asides->len; i++) {
            const Aside *aside = &g_array_index(dataset->asides, Aside, i);
            if (aside->role == role)
                strings_add(names, "%s%s", *aside->name ? aside->name : "(no name)",
                            aside->in_sheet ? " (in the sheet)" : "");
        }
        g_autofree char *list = text_list(names, FEATURES_SHOWN);
        if (names->len > 0)
            strings_add(lines, "%s: %s", aside_role_name(role), list);
    }
    return lines;
}

static void add_price(GPtrArray *lines, const char *rule, const Price *price)
{
    strings_add(lines, "--missing %s keeps %s sample%s of %s feature%s, and loses %s value%s.",
                rule, text_count(price->samples).text, text_plural(price->samples),
                text_count(price->features).text, text_plural(price->features),
                text_count(price->lost).text, text_plural(price->lost));
}

static GPtrArray *list_prices(const Dataset *dataset, const Scope *scope)
{
    GPtrArray *lines = strings_new();
    const Prices prices = prices_of(dataset, scope);
    if (prices.drop_samples.lost + prices.drop_features.lost > 0) {
        add_price(lines, "drop-samples", &prices.drop_samples);
        add_price(lines, "drop-features", &prices.drop_features);
    }
    return lines;
}

char *describe_size(size_t features, size_t samples)
{
    const size_t edges = pair_count(features);
    /* The dataset, the cohort, the residuals and what a measure prepares of them. */
    g_autofree char *memory = g_format_size(4 * sizeof(double) * features * samples);
    g_autofree char *table = g_format_size(EDGE_LINE_BYTES * edges);
    g_autofree char *size = g_strdup_printf(
        "%s edge%s: about %s of memory for the data, as edges are not stored, and %s to list all.",
        text_count(edges).text, text_plural(edges), memory, table);
    return text_clean(size);
}

static GPtrArray *find_faults(const Analysis *analysis, const Scope *scope, Progress *progress,
                              Error *err)
{
    const char *const *text = analysis->settings.text;
    const CheckSubject subject = { .dataset = analysis->dataset,
                                   .scope = scope,
                                   .cohort = analysis->cohort,
                                   .transformed = analysis->settings.transform->apply != NULL,
                                   .exclude = text[SET_EXCLUDE],
                                   .adjust = text[SET_ADJUST],
                                   .ignore = text[SET_IGNORE],
                                   .na = text[SET_NA] };
    return checks_run(&subject, progress, err);
}

GPtrArray *describe_findings(const Analysis *analysis, Progress *progress, Error *err)
{
    const ScopeOptions options = analysis_scope_options(&analysis->settings);
    g_autoptr(Scope) scope = scope_new(analysis->dataset, &options, err);
    return scope ? find_faults(analysis, scope, progress, err) : NULL;
}

/* A command as an option, quoted if a shell needs that. */
static void add_mend(GPtrArray *lines, const char *mend)
{
    const int length = (int)strcspn(mend, " ");
    const char *value = mend + length + 1;
    g_autofree char *quoted = strpbrk(value, " \"'\\$`;&|<>()*?[]{}!~") || *value == '#'
                                  ? g_shell_quote(value)
                                  : g_strdup(value);
    strings_add(lines, "  Mend: --%.*s %s", length, mend, quoted);
}

static GPtrArray *list_findings(const GPtrArray *findings)
{
    GPtrArray *lines = strings_new();
    for (size_t i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        strings_add(lines, "%s", finding->sentence);
        for (size_t d = 0; d < finding->details->len; d++)
            strings_add(lines, "  %s", (const char *)finding->details->pdata[d]);
        if (finding->mend)
            add_mend(lines, finding->mend);
    }
    if (findings->len == 0)
        strings_add(lines, "Nothing looks wrong.");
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
    g_ptr_array_add(lines, describe_size(p, analysis->cohort->values->size2));
    return lines;
}

char *describe_analysis(const Analysis *analysis, Error *err)
{
    const Dataset *dataset = analysis->dataset;
    const ScopeOptions options = analysis_scope_options(&analysis->settings);
    g_autoptr(Scope) scope = scope_new(dataset, &options, err);
    g_autoptr(GPtrArray) findings = scope ? find_faults(analysis, scope, NULL, err) : NULL;
    if (!findings)
        return NULL;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "samples: %u\nfeatures: %u\nmissing cells: %zu\n", scope->samples->len,
                    scope->features->len, missing_count(dataset, scope));
    append_section(text, "Files", g_ptr_array_ref(dataset->reading));
    append_names(text, "Samples", dataset->samples, scope->samples);
    append_section(text, "Features", list_features(dataset, scope));
    append_section(text, "Covariates", list_covariates(dataset, scope));
    append_section(text, "Other columns", list_asides(dataset));
    append_section(text, "Missing values", list_prices(dataset, scope));
    append_section(text, "Analysis", list_analysis(analysis));
    append_section(text, "Notes", wording_notes(analysis));
    append_section(text, "Checks", list_findings(findings));
    return g_string_free(text, FALSE);
}

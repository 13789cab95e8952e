#include "topic/data/describe.h"

#include "adjust/model_matrix.h"
#include "prepare/sparkline.h"
#include "words/data_wording.h"
#include "words/wording.h"

#include <string.h>

enum { NAMES_SHOWN = 8, LEVELS_SHOWN = 6, FEATURES_SHOWN = 40, NAME_WIDTH = 28, BINS = 12 };

char *describe_variable(const Dataset *dataset, size_t variable, const GArray *samples)
{
    if (dataset->variables[variable].fault)
        return g_strdup_printf("unusable: %s", dataset->variables[variable].fault);
    const Names *levels = dataset->variables[variable].levels;
    g_autofree size_t *counts = NEW(size_t, levels ? names_count(levels) : 0);
    size_t missing = 0;
    size_t low = 0;
    double least = INFINITY;
    double most = -INFINITY;
    for (size_t i = 0; i < (samples ? samples->len : dataset_samples(dataset)); i++) {
        const size_t sample = samples ? indices_at(samples, i) : i;
        const double value = matrix_row(dataset->values, variable)[sample];
        least = MIN(value, least);
        most = MAX(value, most);
        if (dataset_is_below_limit(dataset, variable, sample))
            low++;
        else if (isnan(value))
            missing++;
        else if (levels)
            counts[(size_t)value]++;
    }
    g_autoptr(GPtrArray) parts = strings_new();
    for (size_t level = 0; levels && level < names_count(levels); level++)
        if (counts[level] > 0)
            strings_add(parts, "%s (%zu)", names_at(levels, level), counts[level]);
    if (!levels && least <= most)
        strings_add(parts, "%s to %s", text_rounded(least, fabs(least) < 1000 ? 4 : 7).text,
                    text_rounded(most, fabs(most) < 1000 ? 4 : 7).text);
    g_autofree char *values = text_list(parts, LEVELS_SHOWN);
    g_autofree char *gaps = missing ? g_strdup_printf("; %zu missing", missing) : g_strdup("");
    g_autofree char *lows = low ? g_strdup_printf("; %zu below a limit", low) : g_strdup("");
    return g_strdup_printf("%s: %s%s%s", levels ? "factor" : "numeric",
                           *values ? values : "no values", lows, gaps);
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

/* A variable's label goes on a line under it. */
static void add_label(GPtrArray *lines, const Variable *variable)
{
    if (variable->label && *variable->label)
        strings_add(lines, "  %s", variable->label);
}

static GPtrArray *list_covariates(const Dataset *dataset, const Scope *scope, const Cohort *cohort)
{
    GPtrArray *lines = strings_new();
    for (size_t v = 0; v < dataset_variables(dataset); v++) {
        if (scope->is_feature[v])
            continue;
        g_autofree char *summary = describe_variable(dataset, v, scope->samples);
        const bool is_coded = cohort && cohort->dataset == dataset &&
                              !dataset->variables[v].fault && covariate_is_batch_number(cohort, v);
        const char *why = dataset->variables[v].why;
        strings_add(lines, "%s, %s%s%s%s%s", names_at(dataset->names, v), summary, why ? " (" : "",
                    why ? why : "", why ? ")" : "",
                    is_coded ? "; --adjust fits it as a factor" : "");
        add_label(lines, &dataset->variables[v]);
    }
    return lines;
}

/* Past FEATURES_SHOWN features, only the first few are listed. */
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
                    sparkline_of(dataset, v, scope->samples, BINS).bars, summary);
        add_label(lines, &dataset->variables[v]);
    }
    if (shown < p)
        strings_add(lines, "and %s more, which --features can name", text_count(p - shown).text);
    if (p == 0)
        strings_add(lines, "none");
    return lines;
}

static GPtrArray *list_other_columns(const Dataset *dataset)
{
    GPtrArray *lines = strings_new();
    for (ColumnUse use = COLUMN_ID; use <= COLUMN_IGNORED; use++) {
        g_autoptr(GPtrArray) names = strings_new();
        for (size_t i = 0; i < dataset->other_columns->len; i++) {
            const OtherColumn *column = &g_array_index(dataset->other_columns, OtherColumn, i);
            if (column->role == use)
                strings_add(names, "%s%s", *column->name ? column->name : "(no name)",
                            column->in_sheet ? " (in the sheet)" : "");
        }
        g_autofree char *list = text_list(names, FEATURES_SHOWN);
        if (names->len > 0)
            strings_add(lines, "%s: %s", column_use_name(use), list);
    }
    return lines;
}

static GPtrArray *list_findings(const DataReview *review)
{
    const GPtrArray *findings = review->findings;
    GPtrArray *lines = strings_new();
    for (size_t i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        strings_add(lines, "%s", finding->sentence);
        for (size_t d = 0; d < finding->details->len; d++)
            strings_add(lines, "  %s", (const char *)finding->details->pdata[d]);
        if (finding->mend) {
            g_autofree char *option = wording_mend(finding->mend);
            strings_add(lines, "  Mend: %s", option);
        }
    }
    if (findings->len == 0 && review->analysis->fit)
        strings_add(lines, "Nothing looks wrong.");
    return lines;
}

static GPtrArray *list_analysis(const DataReview *review)
{
    const Analysis *analysis = review->analysis;
    GPtrArray *lines = strings_new();
    if (!analysis->fit)
        return lines;
    const size_t p = cohort_features(analysis->cohort);
    const size_t pairs = family_size(family_of(analysis->cohort));
    g_autofree char *samples = wording_samples(analysis);
    g_ptr_array_add(lines, wording_estimand(analysis));
    strings_add(lines, "%s, p = %s, which makes %s pair%s.", samples, text_count(p).text,
                text_count(pairs).text, text_plural(pairs));
    g_ptr_array_add(lines, wording_method(analysis));
    g_ptr_array_add(lines, data_review_size(review));
    return lines;
}

char *describe_data(const DataReview *review)
{
    const Analysis *analysis = review->analysis;
    const Dataset *dataset = analysis->dataset;
    const Scope *scope = review->scope;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "samples: %u\nfeatures: %u\nmissing cells: %zu\n", scope->samples->len,
                    scope->features->len, missing_count_unknown(dataset, scope));
    append_section(text, "Files", g_ptr_array_ref(dataset->reading));
    append_names(text, "Samples", dataset->samples, scope->samples);
    append_section(text, "Features", list_features(dataset, scope));
    append_section(text, "Covariates", list_covariates(dataset, scope, analysis->cohort));
    append_section(text, "Other columns", list_other_columns(dataset));
    append_section(text, "Missing values", g_ptr_array_ref(review->costs));
    append_section(text, "Analysis", list_analysis(review));
    append_section(text, "Notes", wording_notes(analysis));
    append_section(text, "Checks", list_findings(review));
    return g_string_free(text, FALSE);
}

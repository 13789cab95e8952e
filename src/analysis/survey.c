#include "analysis/survey.h"

#include "data/prices.h"

enum { EDGE_LINE_BYTES = 110 /* a row of the edge table, roughly */, NAMES_SHOWN = 5 };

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
        strings_add(lines, "--missing pairwise loses none, but is for marginal edges only.");
    }
    return lines;
}

Survey *survey_new(Analysis *analysis, Progress *progress, Error *err)
{
    const char *const *text = analysis->settings.text;
    const ScopeOptions options = analysis_scope_options(&analysis->settings);
    g_autoptr(Survey) survey = NEW(Survey, 1);
    survey->analysis = analysis_ref(analysis);
    survey->scope = scope_new(analysis->dataset, &options, err);
    if (!survey->scope)
        return NULL;
    const CheckSubject subject = { .dataset = analysis->dataset,
                                   .scope = survey->scope,
                                   .cohort = analysis->cohort,
                                   .transformed = analysis->settings.transform->apply != NULL,
                                   .exclude = text[SET_EXCLUDE],
                                   .adjust = text[SET_ADJUST],
                                   .ignore = text[SET_IGNORE],
                                   .na = text[SET_NA] };
    survey->prices = list_prices(analysis->dataset, survey->scope);
    survey->findings = checks_run(&subject, progress, err);
    return survey->findings ? g_steal_pointer(&survey) : NULL;
}

void survey_free(Survey *survey)
{
    if (!survey)
        return;
    g_clear_pointer(&survey->findings, g_ptr_array_unref);
    g_clear_pointer(&survey->prices, g_ptr_array_unref);
    scope_free(survey->scope);
    analysis_unref(survey->analysis);
    g_free(survey);
}

bool survey_is_feature(const Survey *survey, size_t variable)
{
    return survey->scope->is_feature[variable];
}

char *survey_size(const Survey *survey)
{
    const Scope *scope = survey->analysis->cohort ? survey->analysis->cohort->scope : survey->scope;
    const size_t edges = pair_count(scope->features->len);
    if (edges == 0)
        return g_strdup("No edges: a network needs two features.");
    /* The dataset, the cohort, the residuals and what a measure prepares of them. */
    g_autofree char *memory =
        g_format_size(4 * sizeof(double) * scope->features->len * scope->samples->len);
    g_autofree char *table = g_format_size(EDGE_LINE_BYTES * edges);
    g_autofree char *size = g_strdup_printf(
        "%s edge%s: about %s of memory for the data, as edges are not stored, and %s to list all.",
        text_count(edges).text, text_plural(edges), memory, table);
    return text_clean(size);
}

char *survey_roles(const Survey *survey)
{
    const Dataset *dataset = survey->analysis->dataset;
    g_autoptr(GPtrArray) features = strings_new();
    g_autoptr(GPtrArray) covariates = strings_new();
    for (size_t v = 0; v < dataset_variables(dataset); v++)
        g_ptr_array_add(survey_is_feature(survey, v) ? features : covariates,
                        text_shorten(names_at(dataset->names, v), 16));
    g_autofree char *first = text_list(features, NAMES_SHOWN);
    g_autofree char *second = text_list(covariates, NAMES_SHOWN);
    return g_strdup_printf("Features: %s. Covariates: %s.", *first ? first : "none",
                           *second ? second : "none");
}

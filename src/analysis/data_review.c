#include "analysis/data_review.h"

#include "analysis/findings.h"
#include "prepare/missing_costs.h"

enum { EDGE_LINE_BYTES = 110 /* a row of the edge table, roughly */, NAMES_SHOWN = 5 };

static void add_cost(GPtrArray *lines, const char *rule, const MissingCost *cost)
{
    strings_add(lines, "--missing %s keeps %s sample%s of %s feature%s, and loses %s value%s.",
                rule, text_count(cost->samples).text, text_plural(cost->samples),
                text_count(cost->features).text, text_plural(cost->features),
                text_count(cost->lost).text, text_plural(cost->lost));
}

static GPtrArray *list_costs(const Dataset *dataset, const Scope *scope)
{
    GPtrArray *lines = strings_new();
    const MissingCosts costs = missing_costs(dataset, scope);
    if (costs.drop_samples.lost + costs.drop_features.lost > 0) {
        add_cost(lines, "drop-samples", &costs.drop_samples);
        add_cost(lines, "drop-features", &costs.drop_features);
        strings_add(lines, "--missing pairwise loses none, but gives no partial correlations.");
    }
    return lines;
}

DataReview *data_review_new(Analysis *analysis, Progress *progress, Error *err)
{
    const ScopeOptions options = settings_scope_options(&analysis->settings);
    g_autoptr(DataReview) review = NEW(DataReview, 1);
    review->analysis = analysis_ref(analysis);
    review->scope = scope_new(analysis->dataset, &options, err);
    if (!review->scope)
        return NULL;
    review->costs = list_costs(analysis->dataset, review->scope);
    g_autoptr(Findings) findings = analysis->findings ? g_atomic_rc_box_acquire(analysis->findings)
                                                      : findings_new(analysis, progress, err);
    review->findings = findings ? g_ptr_array_ref(findings->list) : NULL;
    return review->findings ? g_steal_pointer(&review) : NULL;
}

void data_review_free(DataReview *review)
{
    if (!review)
        return;
    g_clear_pointer(&review->findings, g_ptr_array_unref);
    g_clear_pointer(&review->costs, g_ptr_array_unref);
    scope_free(review->scope);
    analysis_unref(review->analysis);
    g_free(review);
}

bool data_review_is_feature(const DataReview *review, size_t variable)
{
    return review->scope->is_feature[variable];
}

char *data_review_size(const DataReview *review)
{
    const Cohort *cohort = review->analysis->cohort;
    const Scope *scope = cohort ? cohort->scope : review->scope;
    const size_t edges = family_size(cohort ? family_of(cohort) : family_all(scope->features->len));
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

char *data_review_roles(const DataReview *review)
{
    const Dataset *dataset = review->analysis->dataset;
    g_autoptr(GPtrArray) features = strings_new();
    g_autoptr(GPtrArray) covariates = strings_new();
    for (size_t v = 0; v < dataset_variables(dataset); v++)
        g_ptr_array_add(data_review_is_feature(review, v) ? features : covariates,
                        text_shorten(names_at(dataset->names, v), 16));
    g_autofree char *first = text_list(features, NAMES_SHOWN);
    g_autofree char *second = text_list(covariates, NAMES_SHOWN);
    return g_strdup_printf("Features: %s. Covariates: %s.", *first ? first : "none",
                           *second ? second : "none");
}

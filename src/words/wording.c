#include "words/wording.h"

#include "analysis/chosen.h"
#include "words/resampled_wording.h"

enum { COVARIATES_NAMED = 6 };

char *wording_source(const AnalysisSettings *settings)
{
    if (settings->example || settings->demo)
        return g_strdup(settings->example ? settings->example->name : settings->demo->name);
    g_autofree char *name = g_path_get_basename(settings->read.path);
    return text_clean(text_equal(name, "-") ? "standard input" : name);
}

const char *wording_look_for(const AnalysisSettings *settings)
{
    if (settings->demo)
        return settings->demo->look_for;
    return settings->example ? settings->example->look_for : NULL;
}

char *wording_edge(const Cohort *cohort, const Edge *edge)
{
    return g_strconcat(cohort_feature_name(cohort, edge->from), "–",
                       cohort_feature_name(cohort, edge->to), NULL);
}

const char *feature_description(const Cohort *cohort, size_t feature)
{
    const char *label =
        cohort->dataset->variables[indices_at(cohort->scope->features, feature)].label;
    return label && *label ? label : NULL;
}

char *wording_pair_within(const char *from, const char *to, int width)
{
    g_autofree char *first = text_shorten(from, MAX(width / 2, width - 1 - text_width(to)));
    g_autofree char *both = g_strconcat(first, "–", to, NULL);
    return text_shorten(both, width);
}

char *wording_covariates(const Cohort *cohort)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (size_t c = 0; c < cohort->scope->covariates->len; c++)
        strings_add(names, "%s",
                    names_at(cohort->dataset->names, indices_at(cohort->scope->covariates, c)));
    const size_t components = cohort->components ? cohort->components->size1 : 0;
    if (components > 0)
        strings_add(names, "%zu principal component%s", components, text_plural(components));
    return text_list(names, COVARIATES_NAMED);
}

const char *wording_difference(const Analysis *analysis)
{
    return design_of(analysis->cohort).kind->symbols[analysis->settings.measure->scale];
}

static void append_contrast(GString *text, const Analysis *analysis, const char *minus)
{
    g_autofree char *comparison = wording_comparison(analysis->cohort, minus);
    if (comparison)
        g_string_append_printf(text, ": %s%s", comparison,
                               analysis_is_fisher_contrast(analysis)
                                   ? design_words(analysis->cohort)->on_fisher_scale
                                   : "");
}

const char *wording_noun(const AnalysisSettings *settings)
{
    return settings_direct_difference(settings) ? "precision entry" : settings->measure->noun;
}

static void append_values(GString *text, const Cohort *cohort)
{
    const Transform *first = cohort->transform;
    const Transform *second = cohort->second_transform;
    if (second && second != first)
        g_string_append_printf(text, " of the first table’s %s and the second’s %s,",
                               first->apply ? first->noun : "values",
                               second->apply ? second->noun : "values");
    else if (first->apply)
        g_string_append_printf(text, " of %s", first->noun);
}

char *wording_estimand(const Analysis *analysis)
{
    const AnalysisSettings *settings = &analysis->settings;
    GString *text = g_string_new(wording_noun(settings));
    text->str[0] = g_ascii_toupper(text->str[0]);
    if (settings->collapses)
        g_string_append(text, " of module eigengenes");
    append_values(text, analysis_of_files(analysis)->cohort);
    g_autofree char *covariates = wording_covariates(analysis->cohort);
    const Removal removal = analysis_removal(analysis);
    const size_t others =
        settings->measure->is_graphical ? MAX(fit_varying(analysis->fit), 2) - 2 : 0;
    const char *comma = removal == REMOVES_NOTHING ? "" : ",";
    if (settings->measure->is_graphical && others > 1)
        g_string_append_printf(text, " given the other %s features%s", text_count(others).text,
                               comma);
    else if (settings->measure->is_graphical)
        g_string_append_printf(text, " given %s feature%s", others ? "the third" : "no other",
                               comma);
    else if (removal == REMOVES_NOTHING)
        g_string_append(text, " with nothing removed");
    if (removal == REMOVES_CONSTANT)
        g_string_append_printf(text, " with only a constant removed, not the effect of %s",
                               covariates);
    else if (removal != REMOVES_NOTHING)
        g_string_append_printf(text, " left after removing each %smean given %s",
                               removal == REMOVES_TRUE_MEAN ? "true " : "", covariates);
    if (analysis->fit->groups[0].balance.roots)
        g_string_append(text, ", in the pooled population");
    append_contrast(text, analysis, "minus");
    g_string_append_c(text, '.');
    return g_string_free(text, FALSE);
}

char *wording_axis(const Analysis *analysis)
{
    GString *text = g_string_new(wording_noun(&analysis->settings));
    g_autofree char *covariates = wording_covariates(analysis->cohort);
    if (analysis_removal(analysis) > REMOVES_CONSTANT)
        g_string_append_printf(text, " given %s", covariates);
    append_contrast(text, analysis, "−");
    return g_string_free(text, FALSE);
}

char *wording_samples(const Analysis *analysis)
{
    const Fit *fit = analysis->fit;
    const Numeral total = text_count(fit_samples(fit));
    if (analysis->cohort->people)
        return g_strdup_printf("n = %s from %s people", total.text,
                               text_count(fit_people(fit)).text);
    const size_t parts = design_of(analysis->cohort).parts;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "n = %s", total.text);
    for (size_t g = 0; parts > 1 && g < parts; g++)
        g_string_append_printf(text, "%s%s%s", g ? " + " : " (",
                               text_count(fit->groups[g].members->len).text,
                               g + 1 < parts ? "" : ")");
    return g_string_free(text, FALSE);
}

char *wording_kept(const Analysis *analysis)
{
    const size_t count = analysis_candidate_count(analysis);
    const Decision *decision = &analysis->verdict->decision;
    if (analysis->scan->is_glimpse)
        return g_strdup_printf("%s edges, still being tested", text_count(count).text);
    if (!isnan(decision->power))
        return g_strdup_printf("%s edge%s, weighed at power %g", text_count(count).text,
                               text_plural(count), decision->power);
    if (!decision->decides)
        return g_strdup_printf("%s edge%s, no threshold", text_count(count).text,
                               text_plural(count));
    return g_strdup_printf("%s of %s kept", text_count(decision->kept).text,
                           text_count(count).text);
}

const char *wording_order(const Analysis *analysis, Sort sort)
{
    return sort_choice(sort == SORT_P && !test_has_p(analysis->network->test) ? SORT_SIZE : sort)
        .name;
}

char *wording_title(const Analysis *analysis)
{
    g_autofree char *source = wording_source(&analysis->settings);
    g_autofree char *samples = wording_samples(analysis);
    g_autofree char *kept = wording_kept(analysis);
    g_autofree char *rule = threshold_label(analysis->verdict->threshold);
    const bool decides = analysis->verdict->decision.decides;
    return g_strconcat(source, ": ", samples, "; ", kept, decides ? " (" : NULL, rule, ")", NULL);
}

static void append_terms(GString *text, const Analysis *analysis)
{
    const GArray *covariates = analysis->fit->covariates;
    g_autoptr(GPtrArray) terms = strings_new();
    for (size_t c = 0; c < covariates->len; c++) {
        const Covariate *covariate = &g_array_index(covariates, Covariate, c);
        const char *shape =
            covariate->terms > 1 ? analysis_chosen(analysis, SET_BASIS).value : "linear";
        strings_add(terms, "%s (%s%s)", covariate->name,
                    covariate->is_factor ? "factor" : "numeric, ",
                    covariate->is_factor ? "" : shape);
    }
    g_autofree char *list = text_list(terms, COVARIATES_NAMED);
    g_string_append_printf(text, "Means fitted%s on %s",
                           if_grouped(analysis->cohort, " in each group"),
                           *list ? list : "a constant");
}

char *wording_lambda(const Analysis *analysis, int digits)
{
    const Network *network = analysis->network;
    g_autoptr(GPtrArray) each = strings_new();
    bool differ = false;
    for (size_t g = 0; g < analysis->cohort->group_count; g++) {
        strings_add(each, "%.*g", digits, network_lambda(network, g));
        differ |= network_lambda(network, g) != network_lambda(network, 0);
    }
    return differ ? wording_list(each) : g_strdup(each->pdata[0]);
}

char *wording_penalty(const Analysis *analysis)
{
    static const char *const ways[] = { [LAMBDA_AUTO] = " (analytic)",
                                        [LAMBDA_EBIC] = " by EBIC",
                                        [LAMBDA_STARS] = " by StARS",
                                        [LAMBDA_GIVEN] = "" };
    const Network *network = analysis->network;
    if (!network || !network->penalty)
        return NULL;
    if (!penalty_has_lambda(network->penalty))
        return g_strdup(network->penalty->name);
    g_autofree char *lambda = wording_lambda(analysis, 4);
    return g_strconcat(network->penalty->name, ", λ ", lambda,
                       ways[graph_rule(network_graphical(network, 0)->graph)], NULL);
}

const char *wording_untested(const Analysis *analysis)
{
    const char *reason = analysis->network
                             ? analysis->network->untested
                             : network_why_untested(analysis->fit, &analysis->settings);
    return reason || !analysis->network || !analysis->network->skips_tests
               ? reason
               : "this threshold needs none";
}

char *wording_method(const Analysis *analysis)
{
    const AnalysisSettings *settings = &analysis->settings;
    const Folds *folds = &settings->folds;
    GString *text = g_string_new(NULL);
    if (settings->true_means) {
        g_string_append(text, "Means taken from the generator. ");
    } else if (analysis->fit->groups[0].adjusted) {
        append_terms(text, analysis);
        if (folds->scheme == FOLDS_RANDOM)
            g_string_append_printf(text, ", in %zu folds from seed %zu. ", folds->count,
                                   settings->seed);
        else
            g_string_append(text,
                            folds->scheme == FOLDS_NONE ? ", in-sample. " : ", leaving one out. ");
    }
    g_autofree char *penalty = wording_penalty(analysis);
    if (penalty)
        g_string_append_printf(
            text, "Penalty%s: %s. ",
            analysis_chosen(analysis, SET_PENALTY).reason ? ", chosen by auto" : "", penalty);
    if (analysis->cohort->people)
        g_string_append(text, "Each person weighs the same, and is held out and resampled whole. ");
    if (analysis->cohort->has_gaps)
        g_string_append(text, "Each edge has the samples that hold both its features. ");
    const Test *test = analysis->network ? analysis->network->test : NULL;
    const char *reason = wording_untested(analysis);
    if (test ? !test_has_p(test) : reason != NULL)
        g_string_append_printf(text, "There are no p-values%s%s.", reason ? ": " : "",
                               reason ? reason : "");
    else if (test && (!test_has_intervals(test) || settings_use_resampling(settings)))
        g_string_append_printf(
            text, "Tests are %s.",
            test->underlying
                ? "by permutation"
                : setting_table[SET_INFERENCE].choice(settings_inference(settings)).name);
    else
        g_string_append_printf(text, "Tests are %s, with %.10g%% intervals.",
                               analysis_setting_text(settings, SET_INFERENCE),
                               100 * settings->level);
    if (!isnan(settings->margin) && design_of(analysis->cohort).kind->is_omnibus)
        g_string_append(text, " A range has no standard error, so --margin needs two groups.");
    else if (!isnan(settings->margin))
        g_string_append_printf(
            text, " Each edge is also tested for lying within ±%.10g%s%s.", settings->margin,
            analysis_is_fisher_contrast(analysis) ? " on Fisher’s scale" : "",
            !settings_use_resampling(settings) ? "" : ", by the calibrated variance");
    g_autofree char *resampling = wording_resampling(analysis);
    g_string_append_printf(text, "%s%s", resampling ? " " : "", resampling ? resampling : "");
    return g_string_free(text, FALSE);
}

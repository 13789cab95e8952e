#include "analysis/wording.h"

enum { COVARIATES_NAMED = 6 };

char *wording_source(const Settings *settings)
{
    if (settings->example || settings->demo)
        return g_strdup(settings->example ? settings->example->name : settings->demo->name);
    g_autofree char *name = g_path_get_basename(settings->text[SET_FILE]);
    return text_clean(text_equal(name, "-") ? "standard input" : name);
}

const char *wording_look_for(const Settings *settings)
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

char *wording_covariates(const Cohort *cohort)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (size_t c = 0; c < cohort->scope->covariates->len; c++)
        strings_add(names, "%s",
                    names_at(cohort->dataset->names, indices_at(cohort->scope->covariates, c)));
    return text_list(names, COVARIATES_NAMED);
}

char *wording_group(const Cohort *cohort, size_t group)
{
    const char *label = cohort->groups[group].label;
    double number = 0;
    if (!text_to_number(label, &number))
        return g_strdup(label);
    return g_strconcat(names_at(cohort->dataset->names, cohort->scope->group), "=", label, NULL);
}

static void append_contrast(GString *text, const Analysis *analysis, const char *minus)
{
    if (analysis->cohort->group_count < 2)
        return;
    g_autofree char *reference = wording_group(analysis->cohort, 0);
    g_autofree char *other = wording_group(analysis->cohort, 1);
    g_string_append_printf(text, ": %s %s %s%s", other, minus, reference,
                           analysis->settings.measure->scale == SCALE_FISHER ? " (Fisher’s z)"
                                                                             : "");
}

char *wording_estimand(const Analysis *analysis)
{
    const Settings *settings = &analysis->settings;
    GString *text = g_string_new(settings->measure->noun);
    text->str[0] = g_ascii_toupper(text->str[0]);
    if (settings->transform->apply)
        g_string_append_printf(text, " of %s values", settings->transform->name);
    g_autofree char *covariates = wording_covariates(analysis->cohort);
    if (!*covariates)
        g_string_append(text, " with nothing removed");
    else if (settings->fit.terms == 0 && !settings->true_means)
        g_string_append_printf(text, " with only a constant removed, so %s stays in", covariates);
    else
        g_string_append_printf(text, " left after removing each %smean given %s",
                               settings->true_means ? "true " : "", covariates);
    append_contrast(text, analysis, "minus");
    g_string_append_c(text, '.');
    return g_string_free(text, FALSE);
}

char *wording_axis(const Analysis *analysis)
{
    GString *text = g_string_new(analysis->settings.measure->noun);
    g_autofree char *covariates = wording_covariates(analysis->cohort);
    if (*covariates)
        g_string_append_printf(text, " given %s", covariates);
    append_contrast(text, analysis, "−");
    return g_string_free(text, FALSE);
}

char *wording_samples(const Analysis *analysis)
{
    const Fit *fit = analysis->fit;
    const Numeral total = text_count(fit_samples(fit));
    if (analysis->cohort->group_count < 2)
        return g_strdup_printf("n = %s", total.text);
    return g_strdup_printf("n = %s (%s + %s)", total.text,
                           text_count(fit->groups[0].members->len).text,
                           text_count(fit->groups[1].members->len).text);
}

char *wording_kept(const Analysis *analysis)
{
    const size_t family = census_family(analysis->network->census);
    const Decision *decision = &analysis->verdict->decision;
    if (!decision->decides)
        return g_strdup_printf("%s edge%s, no threshold", text_count(family).text,
                               text_plural(family));
    return g_strdup_printf("%s of %s kept", text_count(decision->kept).text,
                           text_count(family).text);
}

static void append_terms(GString *text, const Analysis *analysis)
{
    const GArray *covariates = analysis->fit->covariates;
    g_autoptr(GPtrArray) terms = strings_new();
    for (size_t c = 0; c < covariates->len; c++) {
        const Covariate *covariate = &g_array_index(covariates, Covariate, c);
        const char *shape = covariate->terms > 1 ? analysis->settings.text[SET_BASIS] : "linear";
        strings_add(terms, "%s (%s%s)", names_at(analysis->dataset->names, covariate->variable),
                    covariate->is_factor ? "factor" : "numeric, ",
                    covariate->is_factor ? "" : shape);
    }
    g_autofree char *list = text_list(terms, COVARIATES_NAMED);
    g_string_append_printf(text, "Means fitted%s on %s",
                           analysis->cohort->group_count > 1 ? " in each group" : "",
                           *list ? list : "a constant");
}

char *wording_method(const Analysis *analysis)
{
    const Settings *settings = &analysis->settings;
    const Folds *folds = &settings->fit.folds;
    GString *text = g_string_new(NULL);
    if (settings->true_means) {
        g_string_append(text, "Means taken from the generator. ");
    } else if (analysis->fit->groups[0].adjusted) {
        append_terms(text, analysis);
        if (folds->scheme == FOLDS_RANDOM)
            g_string_append_printf(text, ", in %zu folds from seed %zu. ", folds->count,
                                   settings->fit.seed);
        else
            g_string_append(text,
                            folds->scheme == FOLDS_NONE ? ", in-sample. " : ", leaving one out. ");
    }
    g_string_append_printf(text, "Tests are %s, with %.10g%% intervals.",
                           settings->text[SET_INFERENCE], 100 * settings->level);
    return g_string_free(text, FALSE);
}

static void add_all(GPtrArray *notes, const GPtrArray *more)
{
    for (size_t i = 0; i < more->len; i++)
        strings_add(notes, "%s", (const char *)more->pdata[i]);
}

GPtrArray *wording_notes(const Analysis *analysis)
{
    GPtrArray *notes = strings_new();
    if (analysis->dataset)
        add_all(notes, analysis->dataset->notes);
    if (analysis->cohort)
        add_all(notes, analysis->cohort->notes);
    if (analysis->fit)
        add_all(notes, analysis->fit->notes);
    if (analysis->cohort && analysis->network) {
        const size_t untested = pair_count(cohort_features(analysis->cohort)) -
                                census_family(analysis->network->census);
        if (untested > 0)
            strings_add(notes, "No test is possible for %s pair%s, left out of the family.",
                        text_count(untested).text, text_plural(untested));
    }
    return notes;
}

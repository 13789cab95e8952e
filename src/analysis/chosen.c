#include "analysis/chosen.h"

#include "settings/setting_text.h"

#include <math.h>

/* Each writes what its stage chose into `settings`, and gives the reason; or NULL if nothing was
 * chosen. */
typedef const char *Recorder(const Analysis *analysis, AnalysisSettings *settings);

static const char *record_orientation(const Analysis *analysis, AnalysisSettings *settings)
{
    const Dataset *dataset = analysis->dataset;
    if (!dataset || settings->demo || settings->read.orientation != SAMPLES_AUTO)
        return NULL;
    settings->read.orientation = dataset->samples_in_columns ? SAMPLES_IN_COLUMNS : SAMPLES_IN_ROWS;
    return dataset->orientation_reason;
}

static const char *record_roles(const Analysis *analysis, AnalysisSettings *settings)
{
    const Dataset *dataset = analysis->dataset;
    g_autoptr(GString) list = g_string_new(settings->read.covariates);
    const size_t asked = list->len;
    for (size_t v = 0; dataset && v < dataset_variables(dataset); v++)
        if (dataset->variables[v].why)
            g_string_append_printf(list, "%s%s", list->len ? "," : "", names_at(dataset->names, v));
    if (list->len == asked)
        return NULL;
    settings->read.covariates = g_intern_string(list->str);
    return "they are numeric, but do not look like measurements";
}

static const char *record_transform(const Analysis *analysis, AnalysisSettings *settings)
{
    if (!analysis->cohort)
        return NULL;
    settings->transform = analysis->cohort->transform;
    return analysis->cohort->choices.transform_reason;
}

static const char *record_missing(const Analysis *analysis, AnalysisSettings *settings)
{
    if (!analysis->cohort)
        return NULL;
    settings->missing = analysis->cohort->choices.missing;
    return analysis->cohort->choices.missing_reason;
}

static const char *record_min_present(const Analysis *analysis, AnalysisSettings *settings)
{
    if (!analysis->cohort || !analysis->cohort->choices.min_present_reason)
        return NULL;
    settings->min_present = (MinPresent){ true, analysis->cohort->choices.min_present };
    return analysis->cohort->choices.min_present_reason;
}

static const char *record_basis(const Analysis *analysis, AnalysisSettings *settings)
{
    if (!analysis->fit)
        return NULL;
    settings->basis = analysis->fit->basis;
    settings->basis_terms = analysis->fit->terms;
    return analysis->fit->basis_reason;
}

static const char *record_bins(const Analysis *analysis, AnalysisSettings *settings)
{
    if (!analysis->fit || !settings->measure->takes_bins || settings->bins ||
        settings_compare_groups(settings))
        return NULL;
    settings->bins = mi_usual_bins(fit_samples(analysis->fit));
    return "that is about the cube root of n";
}

static const char *record_penalty(const Analysis *analysis, AnalysisSettings *settings)
{
    if (!analysis->network || !analysis->network->penalty || settings->penalty)
        return NULL;
    settings->penalty = analysis->network->penalty;
    return settings->penalty == &plain_penalty ? "there are twice as many samples as features"
                                               : "there are too few samples to do without one";
}

/* Of a contrast whose groups each have a lambda, the first group's. */
static const char *record_lambda(const Analysis *analysis, AnalysisSettings *settings)
{
    static const char *const reasons[] = { [LAMBDA_AUTO] = "a formula gives it",
                                           [LAMBDA_EBIC] = "it has the best EBIC",
                                           [LAMBDA_STARS] = "StARS finds no smaller one stable",
                                           [LAMBDA_GIVEN] = NULL };
    const Network *network = analysis->network;
    if (!network || !penalty_has_lambda(network->penalty))
        return NULL;
    settings->tuning.rule = LAMBDA_GIVEN;
    settings->tuning.lambda = network_lambda(network, 0);
    return reasons[graph_rule(network_graphical(network, 0)->graph)];
}

static const char *record_threshold(const Analysis *analysis, AnalysisSettings *settings)
{
    const Threshold asked = settings->threshold;
    if (!analysis->verdict)
        return NULL;
    settings->threshold = analysis->verdict->threshold;
    if (asked.rule != settings->threshold.rule)
        return test_has_p(analysis->network->test) ? "it suits these p-values"
                                                   : "there are no p-values";
    return isnan(asked.value) && !isnan(settings->threshold.value)
               ? "it is the least power that gives a scale-free fit"
               : NULL;
}

static Recorder *const recorders[SETTING_COUNT] = {
    [SET_SAMPLES_IN] = record_orientation,
    [SET_COVARIATES] = record_roles,
    [SET_TRANSFORM] = record_transform,
    [SET_MISSING] = record_missing,
    [SET_MIN_PRESENT] = record_min_present,
    [SET_BASIS] = record_basis,
    [SET_BINS] = record_bins,
    [SET_PENALTY] = record_penalty,
    [SET_LAMBDA] = record_lambda,
    [SET_THRESHOLD] = record_threshold,
};

Chosen analysis_chosen(const Analysis *analysis, SettingId id)
{
    AnalysisSettings settings = analysis->settings;
    const bool is_of_features =
        id == SET_COVARIATES || id == SET_TRANSFORM || id == SET_MIN_PRESENT;
    const Analysis *chooser = is_of_features ? analysis_of_files(analysis) : analysis;
    const char *reason = recorders[id] ? recorders[id](chooser, &settings) : NULL;
    return (Chosen){ analysis_setting_text(&settings, id), reason };
}

AnalysisSettings analysis_settled(const Analysis *analysis)
{
    AnalysisSettings settings = analysis->settings;
    if (analysis->dataset && analysis->dataset->orientation_follows_mentions)
        record_orientation(analysis, &settings);
    return settings;
}

void analysis_keep_choices(const Analysis *analysis, AnalysisSettings *settings)
{
    /* One value cannot stand for the choices of two tables. */
    if (settings->transform == &transforms[TRANSFORM_AUTO] && !settings->with)
        record_transform(analysis, settings);
    if (settings->basis->is_auto)
        record_basis(analysis, settings);
}

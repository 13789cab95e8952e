#include "tui/choice_label.h"

#include "analysis/chosen.h"
#include "settings/relevance.h"
#include "words/wording.h"

bool choice_applies(const Analysis *analysis, SettingId id)
{
    const AnalysisSettings *settings = &analysis->settings;
    const Network *network = analysis->network;
    if (id == SET_PENALTY)
        return network->penalty != NULL;
    if (id == SET_LAMBDA)
        return penalty_has_lambda(network->penalty);
    if (id == SET_INFERENCE)
        return test_has_p(network->test) || analysis->bootstrap;
    if (id == SET_BASIS)
        return settings->adjust || settings->true_means;
    /* The shuffle check reads --resamples under any inference. */
    return id == SET_RESAMPLES || !setting_lacks(settings, id);
}

char *choice_in_force(const Analysis *analysis, SettingId id)
{
    const char *text = analysis_chosen(analysis, id).value;
    const Network *network = analysis->network;
    if (!choice_applies(analysis, id))
        return g_strdup("–");
    if (id == SET_THRESHOLD)
        return threshold_label(analysis->verdict->threshold);
    if (id == SET_PENALTY && penalty_has_lambda(network->penalty)) {
        g_autofree char *lambda = wording_lambda(analysis, 2);
        return g_strconcat(network->penalty->name, " ", lambda, NULL);
    }
    if (id == SET_PENALTY)
        return g_strdup(network->penalty->name);
    if (id == SET_LAMBDA && analysis->settings.tuning.rule != LAMBDA_GIVEN)
        return wording_lambda(analysis, 4);
    if (id == SET_GROUP && analysis->cohort->scope->is_along)
        return g_strconcat(
            "along ", names_at(analysis->dataset->names, analysis->cohort->scope->group), NULL);
    if (id == SET_GROUP && text)
        return g_strdup(names_at(analysis->dataset->names, analysis->cohort->scope->group));
    if (id == SET_BASIS && analysis->settings.true_means)
        return g_strdup("true mean");
    return text_clean(text ? text : "none");
}

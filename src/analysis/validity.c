/* Which combinations of settings have a meaning, as far as that is known without the data. */
#include "analysis/settings.h"

const char *settings_untested(const Settings *settings)
{
    if (settings->components > 0)
        return "removing principal components makes correlations of its own";
    if (settings->penalty && !settings->penalty->has_test)
        return "a penalty biases the estimates";
    if (settings->measure->depends_on_n && settings->text[SET_GROUP])
        return "this measure's estimates depend on n, so groups differ by their sizes alone";
    return NULL;
}

Recipe settings_recipe(const Settings *settings)
{
    return (Recipe){ settings->inference, settings->text[SET_GROUP] != NULL, settings->bins };
}

bool settings_check_threshold(const Settings *settings, Error *err)
{
    const Rule *rule = settings->threshold.rule;
    if (rule->procedure && settings_untested(settings))
        return fail_usage(err, "%s needs p-values, and there are none: %s", rule->procedure->label,
                          settings_untested(settings));
    if (rule->needs_zeros && !(settings->penalty && settings->penalty->is_sparse))
        return fail_usage(
            err,
            "only a lasso makes edges exactly zero; use --penalty glasso, nodewise or difference");
    if (rule->takes == TAKES_POWER && (!settings->measure->within_one || settings->text[SET_GROUP]))
        return fail_usage(err, "a soft power needs correlations from -1 to 1, in one group");
    return true;
}

bool settings_check(const Settings *settings, Error *err)
{
    const bool graphical = settings->measure->is_graphical;
    if (settings->missing == MISSING_PAIRWISE && (settings->text[SET_ADJUST] || graphical))
        return fail_usage(
            err, "--missing pairwise is for marginal edges: %s needs one common set of samples",
            graphical ? "a partial correlation" : "an adjustment");
    if (!graphical && settings->tuning.rule != LAMBDA_AUTO)
        return fail_usage(err, "--lambda needs --penalty shrinkage, or a lasso such as glasso");
    if (graphical && settings->penalty && settings->penalty->is_difference &&
        !settings->text[SET_GROUP])
        return fail_usage(err, "%s", difference_needs_groups);
    return settings_check_threshold(settings, err);
}

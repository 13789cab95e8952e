#include "settings/validity.h"

#include <math.h>

const char *settings_never_tested(const AnalysisSettings *settings)
{
    if (settings->method == METHOD_PERMUTATION)
        return NULL;
    if (settings_components(settings) > 0 && settings->measure->is_graphical)
        return "removing principal components makes partial correlations of its own";
    if (settings->penalty && !settings->penalty->has_test)
        return "a penalty biases the estimates";
    if (settings->measure->untested)
        return settings->measure->untested;
    if (settings->measure->depends_on_n && settings_compare_groups(settings))
        return "this measure's estimates depend on n, so only --inference permutation can test a "
               "difference";
    return NULL;
}

bool settings_check_threshold(const AnalysisSettings *settings, Error *err)
{
    const ThresholdRule *rule = settings->threshold.rule;
    if (rule->procedure && settings_never_tested(settings))
        return fail_usage(err, "%s needs p-values, and there are none: %s", rule->procedure->label,
                          settings_never_tested(settings));
    if (rule->permutes && settings->method != METHOD_PERMUTATION)
        return fail_usage(err, "the max threshold needs --inference permutation");
    if (rule->pools && (!settings_compare_groups(settings) || settings->true_means))
        return fail_usage(
            err, "the fdr threshold permutes the labels of two groups, so it needs --group%s",
            settings->true_means ? " and --mean fitted" : "");
    if (rule->pools && settings_use_resampling(settings))
        return fail_usage(
            err, "the fdr threshold runs permutations of its own; use --inference calibrated");
    if (rule->needs_zeros && !(settings->penalty && settings->penalty->is_sparse))
        return fail_usage(
            err,
            "only a lasso makes edges exactly zero; use --penalty glasso, nodewise or difference");
    if (rule->takes == TAKES_POWER &&
        (!settings->measure->within_one || settings_compare_groups(settings)))
        return fail_usage(err, "a soft power needs correlations from -1 to 1, in one group");
    if (rule->takes == TAKES_POWER && settings->threshold.is_signed &&
        settings->measure->depends_on_n)
        return fail_usage(err, "%s has no sign, so --signed does not apply",
                          settings->measure->noun);
    return true;
}

AnalysisSettings settings_without_resampling(const AnalysisSettings *settings)
{
    AnalysisSettings plain = *settings;
    if (settings_use_resampling(settings))
        plain.method = METHOD_CALIBRATED;
    if (!settings_check_threshold(&plain, NULL))
        settings_reset_threshold(&plain);
    return plain;
}

bool settings_check_shuffling(const AnalysisSettings *settings, Error *err)
{
    if (settings->true_means)
        return fail_usage(err, "shuffled data have no true means; use --mean fitted");
    if (settings->population_is_pooled)
        return fail_usage(err,
                          "groups whose covariates differ cannot exchange labels, so shuffling "
                          "needs --population own");
    return settings_compare_groups(settings) || !settings_are_clustered(settings) ||
           fail_usage(err, "shuffling a feature would part a person's specimens, so with --cluster "
                           "only a contrast can be shuffled; choose one with --group");
}

static bool check_resampling(const AnalysisSettings *settings, Error *err)
{
    if (settings->method == METHOD_BOOTSTRAP && settings->measure->depends_on_n)
        return fail_usage(err,
                          "copies of a sample inflate %s, so it cannot be bootstrapped; use "
                          "--inference permutation",
                          settings->measure->noun);
    if (settings->method != METHOD_PERMUTATION)
        return true;
    if (!settings_compare_groups(settings) &&
        (settings->measure->is_graphical || settings_components(settings) > 0))
        return fail_usage(err, "shuffling destroys what these edges are adjusted for, so only a "
                               "contrast of them can be permuted");
    return settings_check_shuffling(settings, err);
}

static bool check_clusters(const AnalysisSettings *settings, Error *err)
{
    if (!settings_are_clustered(settings))
        return true;
    if (!settings->measure->by_moments)
        return fail_usage(
            err, "only pearson and covariance can weigh people equally under --cluster%s",
            settings->measure->is_graphical ? "" : "; for ranks, add --transform rank-normal");
    return true;
}

static bool check_design(const AnalysisSettings *settings, Error *err)
{
    if (settings->along && settings->group)
        return fail_usage(err, "--along and --group are two designs; set one of them to none");
    if (!settings->population_is_pooled)
        return true;
    if (!settings->measure->by_moments || settings->measure->is_graphical)
        return fail_usage(err,
                          "only pearson and covariance can be weighted to a pooled population");
    const char *clash = settings->along                         ? "--along"
                        : settings_are_clustered(settings)      ? "--cluster"
                        : settings->missing == MISSING_PAIRWISE ? "--missing pairwise"
                                                                : NULL;
    return !clash || fail_usage(err, "%s needs --population own", clash);
}

bool settings_check(const AnalysisSettings *settings, Error *err)
{
    const bool graphical = settings->measure->is_graphical;
    if (settings->missing == MISSING_PAIRWISE && (graphical || settings_are_clustered(settings)))
        return fail_usage(err, "%s needs one common set of samples, not --missing pairwise",
                          graphical ? "a partial correlation" : "--cluster");
    if (!graphical && settings->tuning.rule != LAMBDA_AUTO)
        return fail_usage(err, "--lambda needs --penalty shrinkage, or a lasso such as glasso");
    if (graphical && settings_direct_difference(settings) && !settings_compare_groups(settings))
        return fail_usage(err, "%s", difference_needs_groups);
    if (settings->tuning.rule == LAMBDA_GIVEN && settings->tuning.lambda > 1 &&
        !settings_direct_difference(settings))
        return fail_usage(err, "--lambda needs a number above 0 and up to 1");
    const AnalysisSettings plain = settings_without_resampling(settings);
    if (!isnan(settings->margin) &&
        (settings->measure->depends_on_n || settings_never_tested(&plain)))
        return fail_usage(err, "--margin needs standard errors, and these edges have none");
    if (settings->margin >= 1 && settings->measure->within_one &&
        !settings_compare_groups(settings))
        return fail_usage(err, "every correlation lies within a margin of 1; choose a smaller one");
    return check_design(settings, err) && check_clusters(settings, err) &&
           check_resampling(settings, err) && settings_check_threshold(settings, err);
}

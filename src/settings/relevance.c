#include "settings/relevance.h"

#include "settings/pin.h"

static bool reads_files(const AnalysisSettings *settings)
{
    return !settings->demo;
}

static bool fits_means(const AnalysisSettings *settings)
{
    return (settings->adjust || settings->along) && !settings->true_means;
}

static bool contrasts_adjusted(const AnalysisSettings *settings)
{
    return settings->group && settings->adjust;
}

static bool takes_bins(const AnalysisSettings *settings)
{
    return settings->measure->takes_bins;
}

/* With a lambda that is given, the path still shows EBIC. */
static bool uses_ebic(const AnalysisSettings *settings)
{
    return (settings->penalty == &glasso_penalty || settings->penalty == &nodewise_penalty) &&
           settings->tuning.rule != LAMBDA_STARS;
}

static bool takes_rule(const AnalysisSettings *settings)
{
    return settings->penalty && settings->penalty->takes_rule;
}

static bool resamples(const AnalysisSettings *settings)
{
    return settings_use_resampling(settings) || settings->threshold.rule->pools;
}

static bool takes_sign(const AnalysisSettings *settings)
{
    return settings->threshold.rule->takes == TAKES_POWER || settings->collapses;
}

static bool may_keep_edges(const AnalysisSettings *settings)
{
    return settings->threshold.rule == &rules[0] || rule_decides(settings->threshold.rule);
}

typedef struct {
    bool (*holds)(const AnalysisSettings *settings);
    const char *needs;
} Prerequisite;

static const Prerequisite of_reading = { reads_files, "a file to read, not a demo" };

static const Prerequisite prerequisites[SETTING_COUNT] = {
    [SET_BASIS] = { fits_means, "means to fit, from --adjust" },
    [SET_FOLDS] = { fits_means, "means to fit, from --adjust" },
    [SET_POPULATION] = { contrasts_adjusted, "--group, and covariates from --adjust" },
    [SET_BINS] = { takes_bins, "--edge mi" },
    [SET_GAMMA] = { uses_ebic, "EBIC, which --penalty glasso and nodewise use" },
    [SET_RULE] = { takes_rule, "--penalty nodewise" },
    [SET_RESAMPLES] = { resamples, "--inference bootstrap or permutation, or --threshold fdr" },
    [SET_AT_LEAST] = { may_keep_edges, "a threshold that keeps some edges and not others" },
    [SET_SIGNED] = { takes_sign, "--threshold soft or --collapse modules" },
};

const char *setting_lacks(const AnalysisSettings *settings, SettingId id)
{
    const bool is_of_reading = setting_table[id].kind == SETTING_OF_READING && id != SET_KNOB;
    const Prerequisite *prerequisite = is_of_reading ? &of_reading : &prerequisites[id];
    if (!prerequisite->holds || prerequisite->holds(settings))
        return NULL;
    AnalysisSettings pinned;
    return settings->pin && pin_settings(settings, &pinned, NULL) && prerequisite->holds(&pinned)
               ? NULL
               : prerequisite->needs;
}

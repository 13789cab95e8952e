#include "analysis/module_search.h"

static Modules *among_all_pairs(const Analysis *analysis, Progress *progress, Error *err)
{
    const AnalysisSettings *settings = &analysis->settings;
    if (settings_direct_difference(settings)) {
        fail_usage(err, "modules need each group's own edges, which --penalty %s does not estimate",
                   settings->penalty->name);
        return NULL;
    }
    g_autoptr(Network) network = network_new(analysis->fit, settings, true, NULL, progress, err);
    const ModuleOptions options = { .is_signed = settings->threshold.is_signed,
                                    .by_ranks = !settings->measure->by_moments &&
                                                !settings->measure->is_graphical };
    return network ? modules_new(analysis->fit, &network->test->source, options, progress, err)
                   : NULL;
}

Modules *module_search(const Analysis *analysis, Progress *progress, Error *err)
{
    if (family_is_all(family_of(analysis->cohort)) && !analysis->settings.ends.from &&
        !analysis->settings.ends.to)
        return among_all_pairs(analysis, progress, err);
    g_autoptr(Analysis) whole = analysis_derive(analysis, &analysis->settings, analysis->demand);
    whole->settings.ends = (EndOptions){ 0 };
    whole->dataset = dataset_ref(analysis->dataset);
    return analysis_run(whole, STAGE_FIT, progress, err) ? among_all_pairs(whole, progress, err)
                                                         : NULL;
}

size_t analysis_module_of(const Analysis *analysis, size_t feature)
{
    return analysis->modules->number[indices_at(analysis->cohort->scope->features, feature)];
}

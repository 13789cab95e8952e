#include "analysis/module_search.h"

Modules *module_search(const Analysis *analysis, Progress *progress, Error *err)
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

size_t analysis_module_of(const Analysis *analysis, size_t feature)
{
    return analysis->modules->number[indices_at(analysis->cohort->scope->features, feature)];
}

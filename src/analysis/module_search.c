#include "analysis/module_search.h"

#include <string.h>

static Modules *among_all_pairs(const Analysis *analysis, Progress *progress, Error *err)
{
    const AnalysisSettings *settings = &analysis->settings;
    if (settings_direct_difference(settings)) {
        fail_usage(err, "modules need each group's own edges, which --penalty %s does not estimate",
                   settings->penalty->name);
        return NULL;
    }
    g_autoptr(Network) network = network_new(analysis->fit, settings, true, NULL, progress, err);
    const ModuleOptions options = { .exclude = settings->exclude,
                                    .is_signed = settings->threshold.is_signed,
                                    .by_ranks = !measure_marginal(settings->measure)->by_moments };
    return network ? modules_new(analysis->fit, &network->test->source, options, progress, err)
                   : NULL;
}

Modules *module_search(const Analysis *analysis, Progress *progress, Error *err)
{
    if (analysis->uncollapsed)
        return g_atomic_rc_box_acquire(analysis->uncollapsed->modules);
    if (family_is_all(family_of(analysis->cohort)) && !analysis->settings.ends.from &&
        !analysis->settings.ends.to)
        return among_all_pairs(analysis, progress, err);
    g_autoptr(Analysis) whole = analysis_derive(analysis, &analysis->settings, analysis->demand);
    whole->settings.ends = (EndOptions){ 0 };
    whole->dataset = dataset_ref(analysis->dataset);
    return analysis_run(whole, STAGE_FIT, progress, err) ? among_all_pairs(whole, progress, err)
                                                         : NULL;
}

static Analysis *uncollapsed_new(const Analysis *analysis)
{
    Analysis *whole = analysis_derive(analysis, &analysis->settings, (Demand){ 0 });
    whole->settings.collapses = false;
    whole->settings.ends = (EndOptions){ 0 };
    return whole;
}

static bool check_collapsible(const AnalysisSettings *settings, Error *err)
{
    if (settings->demo)
        return fail_usage(err, "a demo's truth is about its features, so they cannot be collapsed; "
                               "write its data with 'corrlens export', and open that file");
    return settings_components(settings) == 0 ||
           fail_usage(
               err, "eigengenes are principal components themselves, so --collapse cannot "
                    "go with --adjust pc:K; adjust for columns, or leave the features as they are");
}

Analysis *uncollapsed_run(const Analysis *analysis, const GPtrArray *earlier, Progress *progress,
                          Error *err)
{
    g_autoptr(Analysis) whole = uncollapsed_new(analysis);
    return check_collapsible(&analysis->settings, err) &&
                   analysis_run_after(whole, earlier, STAGE_MODULES | STAGE_FINDINGS, progress, err)
               ? g_steal_pointer(&whole)
               : NULL;
}

bool uncollapsed_serves(const Analysis *earlier, const Analysis *analysis)
{
    if (!earlier->uncollapsed)
        return true;
    g_autoptr(Analysis) whole = uncollapsed_new(analysis);
    analysis_reuse(whole, earlier->uncollapsed);
    return whole->modules != NULL;
}

static bool same_eigengenes(const Analysis *a, const Analysis *b)
{
    if (!a->uncollapsed || !b->uncollapsed)
        return a->uncollapsed == b->uncollapsed;
    const Modules *x = a->uncollapsed->modules, *y = b->uncollapsed->modules;
    const Dataset *dataset = x->fit->cohort->dataset;
    return dataset == y->fit->cohort->dataset &&
           memcmp(x->number, y->number, dataset_variables(dataset) * sizeof *x->number) == 0;
}

bool uncollapsed_check_pin(const Analysis *analysis, Error *err)
{
    return same_eigengenes(analysis, analysis->pinned) ||
           fail(err, "the pinned analysis does not have the same modules, so the edges of M1, M2, "
                     "... cannot be compared with it; remove the pin");
}

size_t analysis_module_of(const Analysis *analysis, size_t feature)
{
    return modules_of_feature(analysis->modules, analysis->cohort, feature);
}

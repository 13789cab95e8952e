#include "analysis/cache.h"

#include "analysis/comparison.h"
#include "analysis/score.h"
#include "settings/pin.h"

static void inherit_stages(Analysis *analysis, Analysis *earlier)
{
    if (!earlier)
        return;
    const Stage stale = settings_first_change(&analysis->settings, &earlier->settings);
    if (stale > STAGE_READ && !analysis->dataset && earlier->dataset)
        analysis->dataset = dataset_ref(earlier->dataset);
    if (!analysis->reference && earlier->reference && analysis->dataset == earlier->dataset &&
        analysis->settings.text[SET_REFERENCE] == earlier->settings.text[SET_REFERENCE])
        analysis->reference = pair_list_ref(earlier->reference);
    /* A stage is fresh only on top of the very stage that it was made from. */
    if (stale <= STAGE_COHORT || analysis->dataset != earlier->dataset)
        return;
    if (!analysis->cohort && earlier->cohort)
        analysis->cohort = cohort_ref(earlier->cohort);
    if (stale <= STAGE_FIT || analysis->cohort != earlier->cohort)
        return;
    if (!analysis->fit && earlier->fit)
        analysis->fit = fit_ref(earlier->fit);
    if (settings_skip_tests(&analysis->settings) != settings_skip_tests(&earlier->settings))
        return;
    if (!analysis->earlier && analysis->fit == earlier->fit && earlier->verdict)
        analysis->earlier = analysis_ref(earlier);
    if (stale <= STAGE_NETWORK || analysis->fit != earlier->fit)
        return;
    if (!analysis->network && earlier->network)
        analysis->network = network_ref(earlier->network);
    if (stale <= STAGE_VERDICT || analysis->network != earlier->network)
        return;
    if (!analysis->verdict && earlier->verdict)
        analysis->verdict = verdict_ref(earlier->verdict);
    if (analysis->verdict != earlier->verdict)
        return;
    if (!analysis->score && earlier->score)
        analysis->score = score_ref(earlier->score);
    if (!analysis->bootstrap && earlier->bootstrap)
        analysis->bootstrap = g_atomic_rc_box_acquire(earlier->bootstrap);
    if (!analysis->shuffle_check && earlier->shuffle_check)
        analysis->shuffle_check = g_atomic_rc_box_acquire(earlier->shuffle_check);
}

static void inherit_pin(Analysis *analysis, Analysis *earlier)
{
    Settings settings;
    Error unused;
    if (!analysis->pinned && pin_settings(&analysis->settings, &settings, &unused))
        analysis->pinned = analysis_new(&settings);
    if (!analysis->pinned)
        return;
    inherit_stages(analysis->pinned, earlier->pinned);
    inherit_stages(analysis->pinned, earlier);
    if (!analysis->comparison && earlier->pinned && earlier->comparison &&
        analysis->verdict == earlier->verdict &&
        analysis->settings.text[SET_FILTER] == earlier->settings.text[SET_FILTER] &&
        analysis->pinned->verdict == earlier->pinned->verdict)
        analysis->comparison = comparison_ref(earlier->comparison);
}

void cache_inherit(Analysis *analysis, Analysis *earlier)
{
    if (!earlier)
        return;
    /* A change back to what is pinned needs no work. */
    if (earlier->pinned && settings_first_change(&analysis->settings, &earlier->pinned->settings) >
                               settings_first_change(&analysis->settings, &earlier->settings))
        inherit_stages(analysis, earlier->pinned);
    inherit_stages(analysis, earlier);
    inherit_pin(analysis, earlier);
}

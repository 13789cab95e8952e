#include "analysis/cache.h"
#include "analysis/comparison.h"
#include "analysis/resample.h"
#include "settings/pin.h"

static bool run_pinned(Analysis *analysis, size_t hold, Progress *progress, Error *err)
{
    Settings settings;
    if (!pin_settings(&analysis->settings, &settings, err))
        return false;
    settings.reads = analysis->settings.reads;
    if (!analysis->pinned)
        analysis->pinned = analysis_new(&settings);
    Analysis *pinned = analysis->pinned;
    cache_inherit(pinned, analysis);
    /* The bootstrap gives intervals, and has no say in which edges are kept. */
    if (settings.resampling == RESAMPLING_BOOTSTRAP)
        pinned->settings.resampling = RESAMPLING_NONE;
    const bool ok = resample_run(pinned, STAGE_VERDICT, hold, progress, err);
    /* After a failure it may still hold the analysis that holds it. */
    g_clear_pointer(&pinned->earlier, analysis_unref);
    return ok;
}

bool resample_run_with_pin(Analysis *analysis, Stage last, size_t hold, Progress *progress,
                           Error *err)
{
    if (!resample_run(analysis, last, hold, progress, err))
        return false;
    if (last < STAGE_VERDICT || !analysis->settings.text[SET_PIN])
        return true;
    if (!run_pinned(analysis, hold, progress, err)) {
        if (err->kind != ERROR_CANCELLED)
            error_prefix(err, "the pinned analysis");
        err->ask = NULL;
        return false;
    }
    if (!analysis->comparison)
        analysis->comparison = comparison_new(analysis->pinned, analysis, progress, err);
    return analysis->comparison != NULL;
}

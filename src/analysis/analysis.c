#include "analysis/analysis.h"

#include "base/numeric.h"
#include "settings/changes.h"
#include "settings/inputs.h"
#include "settings/validity.h"

#include <string.h>

static gpointer result_of(const Analysis *analysis, const Stage *stage)
{
    gpointer result = NULL;
    memcpy(&result, (const char *)analysis + stage->result, sizeof result);
    return result;
}

static void set_result(Analysis *analysis, const Stage *stage, gpointer result)
{
    memcpy((char *)analysis + stage->result, &result, sizeof result);
    analysis->done |= stage->stage;
}

static bool is_done(const Analysis *analysis, const Stage *stage)
{
    return (analysis->done & stage->stage) || result_of(analysis, stage);
}

static const Stage *last_stage(const Stage *stage)
{
    while (stage[1].stage)
        stage++;
    return stage;
}

/* Later results borrow from earlier ones, and so go first. */
static void analysis_clear(gpointer item)
{
    const Analysis *analysis = item;
    for (const Stage *stage = last_stage(analysis->stages) + 1; stage > analysis->stages;)
        if (result_of(analysis, --stage))
            stage->release(result_of(analysis, stage));
}

Analysis *analysis_derive(const Analysis *from, const AnalysisSettings *settings, Demand demand)
{
    Analysis *analysis = g_atomic_rc_box_new0(Analysis);
    analysis->settings = *settings;
    analysis->list_stamps = from->list_stamps ? from->list_stamps : inputs_list_stamps(settings);
    analysis->demand = demand;
    analysis->stages = from->stages;
    return analysis;
}

Analysis *analysis_ref(Analysis *analysis)
{
    return g_atomic_rc_box_acquire(analysis);
}

void analysis_unref(Analysis *analysis)
{
    g_atomic_rc_box_release_full(analysis, analysis_clear);
}

/* The stages, and all that they need directly or not. */
static Stages with_needs(const Stage *table, Stages stages)
{
    for (const Stage *stage = last_stage(table); stage > table; stage--)
        if (stages & stage->stage)
            stages |= stage->needs;
    return stages;
}

static bool any_differs(const SettingId *ids, const AnalysisSettings *a, const AnalysisSettings *b)
{
    for (; ids && *ids != SETTING_COUNT; ids++)
        if (setting_differs(a, b, *ids))
            return true;
    return false;
}

Stages analysis_stale_under(const Analysis *analysis, const AnalysisSettings *other)
{
    Stages stale = 0;
    for (const Stage *stage = analysis->stages; stage->stage; stage++)
        if ((stale & stage->needs) || any_differs(stage->reads, &analysis->settings, other))
            stale |= stage->stage;
    return stale;
}

static bool any_edited(const SettingId *ids, const Analysis *earlier, const Analysis *analysis)
{
    for (; ids && *ids != SETTING_COUNT; ids++)
        if (inputs_were_edited(&analysis->settings, *ids, earlier->list_stamps,
                               analysis->list_stamps))
            return true;
    return false;
}

/* A result holds only on top of the very results that it was made from. */
void analysis_reuse(Analysis *analysis, const Analysis *earlier)
{
    if (!earlier)
        return;
    const Stages stale = analysis_stale_under(earlier, &analysis->settings);
    Stages shared = 0;
    for (const Stage *stage = analysis->stages; stage->stage; stage++) {
        if (!is_done(earlier, stage) || (stale & stage->stage) || (stage->needs & ~shared) ||
            any_edited(stage->reads, earlier, analysis))
            continue;
        gpointer result = result_of(earlier, stage);
        if (!is_done(analysis, stage) && (!stage->serves || stage->serves(earlier, analysis)))
            set_result(analysis, stage, result ? g_atomic_rc_box_acquire(result) : NULL);
        if (is_done(analysis, stage) && result_of(analysis, stage) == result)
            shared |= stage->stage;
    }
}

static void copy_settings(const SettingId *ids, AnalysisSettings *to, const AnalysisSettings *from)
{
    for (; ids && *ids != SETTING_COUNT; ids++)
        setting_copy(to, from, *ids);
}

/* All that a stage may see of the analysis. It borrows the results. */
static Analysis visible_to(const Stage *own, const Analysis *analysis)
{
    Analysis visible = { .settings = settings_initial().analysis,
                         .list_stamps = analysis->list_stamps,
                         .demand = analysis->demand,
                         .factors_like = analysis->factors_like,
                         .stages = analysis->stages };
    visible.settings.threads = analysis->settings.threads;
    const Stages needs = with_needs(analysis->stages, own->needs);
    for (const Stage *stage = analysis->stages; stage < own; stage++) {
        if (!(needs & stage->stage))
            continue;
        copy_settings(stage->reads, &visible.settings, &analysis->settings);
        set_result(&visible, stage, result_of(analysis, stage));
    }
    copy_settings(own->reads, &visible.settings, &analysis->settings);
    copy_settings(own->hints, &visible.settings, &analysis->settings);
    if (own->sees_all)
        visible.settings = analysis->settings;
    return visible;
}

static bool run_stages(Analysis *analysis, StageInput input, Error *err)
{
    Error ignored;
    err = err ? err : &ignored;
    threads_use(analysis->settings.threads);
    if (!settings_check(&analysis->settings, err))
        return false;
    input.wanted = with_needs(analysis->stages, input.wanted);
    if (analysis->dataset && analysis->settings.collapses)
        input.wanted &= ~(unsigned)STAGE_UNCOLLAPSED; /* a caller has supplied the eigengenes */
    for (const Stage *stage = analysis->stages; stage->stage; stage++) {
        if (!(input.wanted & stage->stage) || is_done(analysis, stage))
            continue;
        Analysis visible = visible_to(stage, analysis);
        input.analysis = &visible;
        if (!stage->compute(&input, err))
            return false;
        set_result(analysis, stage, result_of(&visible, stage));
    }
    return true;
}

bool analysis_run(Analysis *analysis, Stages wanted, Progress *progress, Error *err)
{
    return run_stages(analysis, (StageInput){ NULL, &(GPtrArray){ 0 }, wanted, progress }, err);
}

bool analysis_run_after(Analysis *analysis, const GPtrArray *earlier, Stages wanted,
                        Progress *progress, Error *err)
{
    for (size_t i = 0; i < earlier->len; i++) {
        const Analysis *each = earlier->pdata[i];
        analysis_reuse(analysis, each);
        analysis_reuse(analysis, each->pinned);
        analysis_reuse(analysis, each->uncollapsed);
    }
    return run_stages(analysis, (StageInput){ NULL, earlier, wanted, progress }, err);
}

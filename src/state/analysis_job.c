#include "state/analysis_job.h"

#include "analysis/resample.h"
#include "topic/compare/turnover.h"

#include <unistd.h>

/* A way of listing edges that no longer applies is reset, as it is no reason to refuse. */
static bool list_edges(AnalysisJob *self)
{
    static const SettingId ways[] = { SET_SHOW, SET_FILTER };
    Job *job = &self->job;
    Settings *settings = &self->analysis->settings;
    const Settings asked = *settings;
    self->listing = listing_new(self->analysis, EDGES_HELD, &job->progress, &job->err);
    for (size_t i = 0; !self->listing && self->before && i < G_N_ELEMENTS(ways); i++) {
        Error err;
        *settings = asked;
        if (asked.text[ways[i]] == self->before->settings.text[ways[i]] &&
            settings_set(settings, ways[i], "", &err))
            self->listing = listing_new(self->analysis, EDGES_HELD, &job->progress, &err);
        if (self->listing)
            self->remark = g_strdup_printf("All edges are listed again, as %s.", job->err.message);
    }
    return self->listing != NULL;
}

static bool run_analysis(Job *job)
{
    AnalysisJob *self = (AnalysisJob *)job;
    Analysis *analysis = self->analysis;
    if (text_equal(analysis->settings.text[SET_FILE], "-"))
        lseek(STDIN_FILENO, 0, SEEK_SET);
    const bool ok =
        resample_run_with_pin(analysis, self->last, EDGES_HELD, &job->progress, &job->err) &&
        list_edges(self);
    /* A user's own file is looked over as it opens, above all if it gives no network. */
    const bool opens_file = !self->before && analysis->settings.text[SET_FILE];
    Error unused;
    if (analysis->dataset && (opens_file || (ok && self->reviews)))
        self->review = data_review_new(analysis, &job->progress, &unused);
    if (ok && self->before && !self->remark && self->compares)
        self->remark = turnover_describe(self->before, analysis);
    return ok;
}

static void free_analysis_job(Job *job)
{
    AnalysisJob *self = (AnalysisJob *)job;
    g_clear_pointer(&self->listing, listing_unref);
    g_clear_pointer(&self->before, analysis_unref);
    data_review_free(self->review);
    g_free(self->remark);
    analysis_unref(self->analysis);
    g_free(self);
}

AnalysisJob *analysis_job_new(const Settings *settings, Stage last, Analysis *before)
{
    AnalysisJob *job = NEW(AnalysisJob, 1);
    job->job.run = run_analysis;
    job->job.free = free_analysis_job;
    job->analysis = analysis_new(settings);
    job->last = last;
    job->before = before ? analysis_ref(before) : NULL;
    return job;
}

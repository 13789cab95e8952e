#include "state/analysis_job.h"

#include "analysis/cost.h"
#include "analysis/stages.h"
#include "topic/compare/turnover.h"

#include <unistd.h>

enum { GLIMPSED_EDGES = 200 }; /* more than a screen has rows */

static bool list_edges_as(AnalysisJob *self, const Settings *settings, Error *err)
{
    self->listing =
        listing_new(self->analysis, settings, MOST_EDGES_LISTED, &self->job.progress, err);
    return self->listing != NULL;
}

/* If a change makes the earlier --show or --filter fail, that is reset and the change is kept. */
static bool list_edges(AnalysisJob *self)
{
    if (list_edges_as(self, &self->settings, &self->job.err) || !self->before)
        return self->listing != NULL;
    const ViewSettings *asked = &self->settings.view;
    const ViewSettings *before = &self->before->view;
    Settings all = self->settings;
    all.view.show = SHOW_ALL;
    all.view.show_count = 0;
    Settings unfiltered = self->settings;
    unfiltered.view.filter = NULL;
    if ((asked->show == before->show && list_edges_as(self, &all, NULL)) ||
        (asked->filter == before->filter && list_edges_as(self, &unfiltered, NULL)))
        self->job.remark =
            g_strdup_printf("All edges are listed again, as %s.", self->job.err.message);
    return self->listing != NULL;
}

static bool check_cost(AnalysisJob *self, Stages wanted)
{
    Cost cost;
    if (!cost_of_stages(self->analysis, wanted, &cost, &self->job.err))
        return false;
    self->refused = cost.bytes > fmax(self->allowed, WORTH_ASKING_BYTES) ? cost.bytes : 0;
    return self->refused == 0 ||
           fail_asking(&self->job.err, setting_table[cost.blamed].name, "%s", cost.text);
}

/* Lists just the strongest edges, if the job may and the rest would take long. */
static bool glimpse(AnalysisJob *self)
{
    Analysis *analysis = self->analysis;
    const ViewSettings *view = &self->settings.view;
    if (!self->may_glimpse || view->view != VIEW_EDGES || view->show == SHOW_KEPT ||
        view->sort != SORT_P || view->filter || settings_use_resampling(&analysis->settings))
        return true;
    Job *job = &self->job;
    if (!analysis_run_after(analysis, self->earlier, STAGE_NETWORK, &job->progress, &job->err))
        return false;
    const ScanRequest request = { analysis->network, analysis->settings.threshold,
                                  analysis->demand };
    if (!scan_is_worth_a_glimpse(&request))
        return true;
    analysis->demand = (Demand){ READS_GLIMPSE, .listed = GLIMPSED_EDGES };
    if (analysis_run(analysis, STAGE_VERDICT, &job->progress, &job->err))
        self->listing =
            listing_new(analysis, &self->settings, GLIMPSED_EDGES, &job->progress, &job->err);
    return self->listing != NULL;
}

static bool run_analysis(Job *job)
{
    AnalysisJob *self = (AnalysisJob *)job;
    Analysis *analysis = self->analysis;
    if (text_equal(analysis->settings.read.path, "-"))
        lseek(STDIN_FILENO, 0, SEEK_SET);
    const Stages wanted = STAGES_SHOWN | self->also;
    bool ok = analysis_run_after(analysis, self->earlier, STAGE_FIT, &job->progress, &job->err) &&
              check_cost(self, wanted) && glimpse(self);
    if (self->listing)
        return true;
    ok = ok && analysis_run_after(analysis, self->earlier, wanted, &job->progress, &job->err) &&
         list_edges(self);
    /* A user's own file is checked as it opens, even if it gives no network. */
    if (analysis->dataset && (self->opens_file || (ok && self->reviews)))
        self->review = data_review_new(analysis, &job->progress, NULL);
    if (ok && self->before && !self->job.remark && self->compares)
        self->job.remark = turnover_describe(self->before->analysis, analysis);
    return ok;
}

static void free_analysis_job(Job *job)
{
    AnalysisJob *self = (AnalysisJob *)job;
    g_clear_pointer(&self->listing, listing_unref);
    g_clear_pointer(&self->before, listing_unref);
    g_ptr_array_unref(self->earlier);
    data_review_free(self->review);
    analysis_unref(self->analysis);
    g_free(self);
}

static bool joins_other_tables(const AnalysisSettings *now, const AnalysisSettings *before)
{
    return now->read.sheet_path != before->read.sheet_path || now->with != before->with;
}

AnalysisJob *analysis_job_new(const Settings *settings, Stages also, Listing *before)
{
    AnalysisJob *job = NEW(AnalysisJob, 1);
    job->job.run = run_analysis;
    job->job.free = free_analysis_job;
    job->settings = *settings;
    job->analysis = analysis_new(&settings->analysis, (Demand){ .listed = MOST_EDGES_LISTED,
                                                                .filter = settings->view.filter });
    job->also = also;
    job->opens_file =
        settings->analysis.read.path &&
        (!before || joins_other_tables(&settings->analysis, &before->analysis->settings));
    job->earlier = g_ptr_array_new_with_free_func((GDestroyNotify)analysis_unref);
    job->before = before ? listing_ref(before) : NULL;
    return job;
}

void analysis_job_may_reuse(AnalysisJob *job, Analysis *earlier)
{
    if (earlier)
        g_ptr_array_add(job->earlier, analysis_ref(earlier));
}

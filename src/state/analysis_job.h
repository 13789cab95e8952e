/* A worker's job for one request: the analysis, its list of edges, and a remark on the change. */
#ifndef CORRLENS_STATE_ANALYSIS_JOB_H
#define CORRLENS_STATE_ANALYSIS_JOB_H

#include "analysis/data_review.h"
#include "analysis/listing.h"
#include "state/worker.h"

typedef struct {
    Job job;
    Settings settings;
    Analysis *analysis;
    Stages also;        /* beyond those that every screen shows */
    GPtrArray *earlier; /* analyses whose results it may reuse */
    Listing *before;    /* the one that it follows, of the same source; may be NULL */
    bool opens_file;    /* of the user's, as a new source or to join to it */
    bool reviews;       /* makes a DataReview; a file that is being opened always gets one */
    bool may_glimpse;   /* may end early with the strongest edges, for another job to finish */
    bool compares;      /* says which edges entered and left */
    double allowed; /* bytes of memory; work that needs more fails, asking for what is to blame */

    double refused; /* the bytes that it needed, if it failed so; else 0 */

    /* Each result may be NULL. */
    Listing *listing;
    DataReview *review;
} AnalysisJob;

/* Takes a reference to `before`. */
AnalysisJob *analysis_job_new(const Settings *settings, Stages also, Listing *before);

/* Lets the job reuse the results of `earlier`, which may be NULL. */
void analysis_job_may_reuse(AnalysisJob *job, Analysis *earlier);

#endif

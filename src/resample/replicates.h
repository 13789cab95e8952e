/* Rerunning an analysis many times, a replicate to a thread. Replicate b = 1, 2, ... draws from
 * the seed 100,000 × --seed + b, and results merge in order, so the threads change nothing. */
#ifndef CORRLENS_RESAMPLE_REPLICATES_H
#define CORRLENS_RESAMPLE_REPLICATES_H

#include "analysis/analysis.h"
#include "edge/sweep.h"
#include "resample/redraw.h"

/* The first member of a study of replicates. */
typedef struct Study Study;
struct Study {
    const Analysis *analysis;
    const char *phase;
    const Redraw *redraw;
    size_t doubles; /* of workspace for one replicate */
    /* On any thread. The replicate has its fit, and settings that ask for no resampling. */
    bool (*measure)(const Study *study, Analysis *replicate, double *out, Progress *progress,
                    Error *err);
    /* For one replicate at a time, in order. */
    void (*merge)(Study *study, size_t number, const double *measured);
};

/* Fails, with the first cause, if more than a fifth of the replicates do. */
bool replicates_run(Study *study, size_t count, Attempts *attempts, Progress *progress, Error *err);

/* Writes each edge's estimate or key, in pair order; and 1 or 0 to `kept`, if there is a cut. */
bool replicates_collect(const EdgeSource *source, bool keys, double *out, const Cut *cut,
                        double *kept, Progress *progress, Error *err);

#endif

/* Rerunning an analysis many times, a replicate to a thread. Replicate b = 1, 2, ... draws from
 * the seed 100,000 × --seed + b, and results merge in order, so the threads change nothing. */
#ifndef CORRLENS_ANALYSIS_REPLICATES_H
#define CORRLENS_ANALYSIS_REPLICATES_H

#include "analysis/results.h"
#include "analysis/sampler.h"
#include "edge/sweep.h"

/* What `measure` wrote for one replicate. */
typedef struct {
    size_t number;
    const double *values;
} ReplicateValues;

/* What to draw, and what to take from each replicate. Make it the first member of a struct that
 * holds the results. */
typedef struct Replication Replication;
struct Replication {
    const Analysis *analysis;
    const char *phase; /* for the progress line */
    DrawKind draw_kind;
    Demand demand;  /* of each replicate */
    size_t doubles; /* of workspace for one replicate */
    /* On any one thread. The replicate has its network, and settings that ask for no resampling. */
    bool (*measure)(const Replication *replication, Analysis *replicate, double *out,
                    Progress *progress, Error *err);
    /* For the replicates that succeeded, some at a time and in order. */
    void (*merge)(Replication *replication, const ReplicateValues *batch, size_t count);
    size_t least_batch;  /* more than 0 if merging several at once is worth their memory */
    bool needs_only_fit; /* a replicate then has no network */
    double dropped;      /* the share of the people that DRAW_SUBSAMPLE leaves out */
};

/* Fails, with the first cause, if more than a fifth of the replicates do. */
bool replicates_run(Replication *replication, size_t count, ReplicateCounts *replicates,
                    Progress *progress, Error *err);

/* Writes each edge's key, or its estimate with its sign, in pair order. */
typedef struct {
    Consumer consumer;
    Family family;
    Ranking ranking;
    double *out;
    _Atomic double exact_from; /* the keys from this one up were exact in the last pass */
} EdgeCollector;

EdgeCollector collector_of(const EdgeSource *source, Ranking ranking, double least_key,
                           double *out);

#endif

/* One analysis of one simulated dataset, judged against the truth. */
#ifndef CORRLENS_TOPIC_SIMULATE_ATTEMPT_H
#define CORRLENS_TOPIC_SIMULATE_ATTEMPT_H

#include "topic/simulate/experiment.h"

typedef enum {
    METRIC_BIAS,     /* the sentinel's estimate less its truth */
    METRIC_COVERAGE, /* the share of the intervals that hold their truth */
    METRIC_FDR,      /* the share of the kept edges whose truth is 0; 0 if none is kept */
    METRIC_POWER,    /* the share of the true edges that are kept */
    METRIC_COUNT
} Metric;

/* Its strings are never freed. */
typedef struct {
    uint32_t size, variant; /* indices in the experiment */
    size_t replicate;       /* from 1 */
    const char *failure;    /* NULL if the analysis ran */
    double kept;            /* edges; NaN if no threshold decides */
    double remainder;       /* of the sentinel, as from truth_remainder */
    double values[METRIC_COUNT];
    const char *unknown[METRIC_COUNT]; /* why a value of a successful attempt is NaN, as a clause */
} Attempt;

/* Runs an analysis with the attempt's settings, which may have stages already, and fills in the
 * outcome. */
void attempt_run(Attempt *attempt, const Experiment *experiment, Analysis *analysis,
                 Progress *progress);

#endif

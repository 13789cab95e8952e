/* A demo's analysis repeated on fresh datasets, a dataset to a thread. Its variants share each
 * dataset and its folds. Attempts are summed in order, so the threads change nothing.
 */
#ifndef CORRLENS_TOPIC_SIMULATE_SIMULATION_H
#define CORRLENS_TOPIC_SIMULATE_SIMULATION_H

#include "topic/simulate/attempt.h"

/* One metric over the attempts in which it is known. Its Monte Carlo SE is SD/√count (Morris,
 * White and Crowther 2019). */
typedef struct {
    size_t count;
    double mean, mcse;   /* NaN with no such attempt; the SE needs two */
    double squares;      /* of the deviations from the mean */
    const char *unknown; /* why an attempt that ran was first left out; NULL if none was */
} MonteCarloMean;

/* One size of one variant: a row of the table. */
typedef struct {
    size_t n;
    size_t variant;
    size_t attempted, failures;
    MonteCarloMean metrics[METRIC_COUNT];
    MonteCarloMean remainder;     /* which explains the bias of a covariance */
    double nominal[METRIC_COUNT]; /* what the method promises; NaN if nothing */
    const char *estimand;         /* as wording_axis; NULL until an attempt has run */
    Truth *truth;                 /* of that attempt, to spare later ones working it out */
    GArray *features;             /* the features that this truth is of */
} SimulationRow;

typedef struct {
    Experiment experiment;
    size_t datasets;  /* done so far: replicate 1 of every size, then replicate 2, ... */
    size_t pace;      /* datasets in the next step */
    GPtrArray *steps; /* each a GArray of Attempts, in order */
    size_t row_count;
    SimulationRow rows[MOST_SIZES * MOST_VARIANTS]; /* by size, and within it by variant */
} Simulation;

/* Receives every attempt, one at a time and in order. Embed it as the first member of a struct. */
typedef struct AttemptSink AttemptSink;
struct AttemptSink {
    bool (*see)(AttemptSink *sink, const Attempt *attempt, const Analysis *analysis, Error *err);
};

Simulation *simulation_new(const Experiment *experiment);
void simulation_free(Simulation *simulation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Simulation, simulation_free)

/* A copy of `earlier` to go on with, if it is a beginning of the experiment; else a new one. */
Simulation *simulation_resume(const Experiment *experiment, const Simulation *earlier);

/* Works for a fraction of a second, or for one dataset on each thread. `sink` may be NULL. A
 * failed attempt is a result; this fails only if cancelled, or if the sink does. */
bool simulation_step(Simulation *simulation, AttemptSink *sink, Progress *progress, Error *err);

bool simulation_finished(const Simulation *simulation);

/* The whole simulation that the settings ask for. */
Simulation *simulation_run(const Settings *settings, Progress *progress, Error *err);

/* Whether a metric breaks the method's promise by more than three Monte Carlo SEs. */
bool simulation_row_misses(const SimulationRow *row, Metric metric);

/* Whether any row has a value of the metric, and for how many metrics that holds. */
bool simulation_knows(const Simulation *simulation, Metric metric);
size_t simulation_known_metrics(const Simulation *simulation);

bool simulation_knows_remainder(const Simulation *simulation);

size_t simulation_failures(const Simulation *simulation);

/* Every attempt so far (const Attempt *), in order. */
GPtrArray *simulation_attempts(const Simulation *simulation);

#endif

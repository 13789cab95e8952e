/* A simulation in words. Each result belongs to the caller. */
#ifndef CORRLENS_TOPIC_SIMULATE_SIMULATION_WORDING_H
#define CORRLENS_TOPIC_SIMULATE_SIMULATION_WORDING_H

#include "topic/simulate/simulation.h"

extern const char *const metric_labels[METRIC_COUNT]; /* "bias", "FDR" */

/* "200 datasets of each size; basis compared on the same data and folds." */
char *simulation_describe(const Simulation *simulation);

/* What each metric is, for this simulation. */
char *simulation_define(const Simulation *simulation, Metric metric);

/* Which seeds were used, and how to get others. */
char *simulation_seeds(const Simulation *simulation);

/* Sentences on the failures, and on whatever is NA or rests on only some attempts. */
GPtrArray *simulation_notes(const Simulation *simulation);

/* Pages to read, with "# " before a heading and a tab after a term: what the numbers mean, and the
 * failed attempts with the seeds that repeat them. */
char *simulation_explain(const Simulation *simulation);
char *simulation_list_failures(const Simulation *simulation);

#endif

/* Whether two groups' networks differ at all, and which features are rewired. Both are tests by
 * permutation of the mean squared differences in infer/change.h. They need the analysis's network,
 * and memory for features × permutations numbers. */
#ifndef CORRLENS_ANALYSIS_REWIRING_H
#define CORRLENS_ANALYSIS_REWIRING_H

#include "analysis/results.h"

/* One allocation. */
struct Rewiring {
    ReplicateCounts replicates;
    double whole_p;         /* that the networks differ at all; NaN if no edge is defined */
    size_t tested;          /* features */
    double *p, *p_adjusted; /* for each feature; NaN if it has no defined edge */
    double space[];
};

/* Whether the design is one that has these numbers. */
bool rewiring_applies(const Analysis *analysis);

/* Why they can have no p-values, as a clause; or NULL. */
const char *rewiring_untested(const Analysis *analysis);

/* How long a caller will wait for permutations that the user has not asked for. */
typedef enum {
    WAITS_A_MOMENT, /* about a second, as a script may */
    WAITS_A_WHILE,  /* about ten, as a report or work in the background may */
    WAITS_AS_NEEDED
} Patience;

/* Whether there are p-values, and they would be ready in time. That is judged from the size of the
 * job and not from a clock, so a command always gives the same table. Giving --resamples asks for
 * them, however long they take. */
bool rewiring_is_within(const Analysis *analysis, Patience patience);

/* The root mean square of the differences in each feature's edges; the caller frees them. */
double *rewiring_sizes(const Analysis *analysis, Progress *progress, Error *err);

/* Runs the tests, or recalls them. The result belongs to the network. */
const Rewiring *rewiring_test(const Analysis *analysis, Progress *progress, Error *err);

/* The result if the tests have been run, on any thread; otherwise NULL. */
const Rewiring *rewiring_known(const Analysis *analysis);

/* The false discovery rate at which features are kept: the threshold's level, if it has one. */
double rewiring_level(const Analysis *analysis);
size_t rewiring_kept(const Analysis *analysis, const Rewiring *rewiring);

#endif

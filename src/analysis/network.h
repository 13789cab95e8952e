/* All edges of a fit, as a source with its test. None is computed until it is asked for. Immutable,
 * and shared by reference. */
#ifndef CORRLENS_ANALYSIS_NETWORK_H
#define CORRLENS_ANALYSIS_NETWORK_H

#include "analysis/resampled.h"
#include "edge/strongest.h"
#include "infer/graphical.h"
#include "infer/test.h"
#include "settings/settings.h"

typedef struct Rewiring Rewiring;

typedef struct {
    Fit *fit;
    const Measure *measure;
    const Penalty *penalty; /* what "auto" chose, too; NULL unless the edges are graphical */
    Test *test;
    Permutations *permutations; /* behind the test, or NULL */
    const char *untested;       /* why the edges can have no p-values, as a clause; or NULL */
    bool skips_tests; /* nobody would read a p-value, so the edges have only their estimates */
    /* The one member that changes: rewiring_test sets it once, so that every view and the report
     * share one run of its permutations. */
    _Atomic(Rewiring *) rewiring;
} Network;

/* `earlier` is NULL or a network of the same fit, which may give a warm start. */
Network *network_new(Fit *fit, const AnalysisSettings *settings, bool skips_tests,
                     const Network *earlier, Progress *progress, Error *err);

/* The marginal edge of a fit of two features, whose samples differ in noise as those of `table` do.
 */
Network *network_of_pair(Fit *fit, const AnalysisSettings *settings, const Network *table,
                         Error *err);

void network_unref(Network *network);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Network, network_unref)

/* Why edges of this fit could have no p-values, as a clause; NULL if they can. */
const char *network_why_untested(const Fit *fit, const AnalysisSettings *settings);

/* The threshold, with "auto" resolved for these edges. */
Threshold network_threshold(const Network *network, Threshold asked);

/* As test_measure, but allowing for gaps, and for people who give several samples. */
Test *network_test(Design design, const Measure *measure, const EstimatorOptions *options,
                   const Residuals *groups, bool testable, Error *err);

/* The penalty that the settings ask for, or that "auto" stands for. Fails past the penalty's
 * limit, and for a lambda that it cannot take. */
const Penalty *network_choose_penalty(const Fit *fit, const AnalysisSettings *settings, Error *err);

/* The memory that a penalty needs, in bytes; and the amount above which the user is warned. */
#define WORTH_A_WORD_BYTES 5e7
double network_memory(const Fit *fit, const Penalty *penalty);

/* Whether an earlier network of the same fit can give this penalty a warm start. */
bool network_warms(const Network *earlier, const Penalty *penalty,
                   const AnalysisSettings *settings);

/* For graphical edges only. */
const Graphical *network_graphical(const Network *network, size_t group);
double network_lambda(const Network *network, size_t group);

#endif

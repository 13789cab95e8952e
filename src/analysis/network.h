/* All edges of a fit, as a source, and what one pass over them found. Immutable, and shared by
 * reference. */
#ifndef CORRLENS_ANALYSIS_NETWORK_H
#define CORRLENS_ANALYSIS_NETWORK_H

#include "analysis/resampled.h"
#include "edge/strongest.h"
#include "infer/graphical.h"
#include "infer/test.h"
#include "settings/settings.h"

typedef struct Network Network;
struct Network {
    Fit *fit;
    const Penalty *penalty; /* what "auto" chose, too; NULL unless the edges are graphical */
    Test *test;
    Permutations *permutations; /* behind the test, or NULL */
    KeyHistogram *histogram;
    EdgeList strongest; /* by key; under READS_DECISIONS, only those that might be kept */
    Network *base; /* owns all but the census, if this is one that was counted again; or NULL */
};

/* Holds on to the `hold` strongest edges. `earlier` is NULL or a network of the same fit, which
 * may give a warm start. */
Network *network_new(Fit *fit, const Settings *settings, const Network *earlier, size_t hold,
                     Progress *progress, Error *err);

/* Its two halves: up to the test, and the pass over the edges, which `companions` share. */
Network *network_prepare(Fit *fit, const Settings *settings, const Network *earlier,
                         Progress *progress, Error *err);
bool network_scan(Network *network, const Settings *settings, size_t hold, Consumer *companions,
                  Progress *progress, Error *err);

/* The settings' threshold, with "auto" resolved for these edges. */
Threshold network_threshold(const Network *network, const Settings *settings);

/* The pass counts only the keys that its settings need. This is a reference to the same edges with
 * a census that serves these settings, which may take another pass. */
Network *network_for(Network *network, const Settings *settings, Progress *progress, Error *err);

Network *network_ref(Network *network);
void network_unref(Network *network);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Network, network_unref)

/* As test_of_measure, but over whole people where specimens repeat. */
Test *network_test_groups(const Measure *measure, const Recipe *recipe, const Residuals *groups,
                          size_t count, bool testable, Error *err);

/* The penalty that the settings ask for, or that "auto" stands for. Fails past the penalty's
 * limit, and for a lambda that it cannot take. */
const Penalty *network_choose_penalty(const Fit *fit, const Settings *settings, Error *err);

/* What that penalty needs, in bytes; and how many the user should hear of beforehand. */
#define WORTH_A_WORD_BYTES 5e7
double network_memory(const Fit *fit, const Penalty *penalty);

/* Whether a network of the same fit was made from the same sample with the same penalty. */
bool network_warms(const Network *earlier, const Penalty *penalty, const Settings *settings);

/* For graphical edges only. */
const Graphical *network_graphical(const Network *network, size_t group);
double network_lambda(const Network *network, size_t group);

#endif

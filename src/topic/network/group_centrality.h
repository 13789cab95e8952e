/* How central each feature is in each group's own network, where groups are compared. */
#ifndef CORRLENS_TOPIC_NETWORK_GROUP_CENTRALITY_H
#define CORRLENS_TOPIC_NETWORK_GROUP_CENTRALITY_H

#include "analysis/results.h"

/* The sums are over all of a feature's edges in the group, since the threshold judges only the
 * contrast. All three are NaN if none of those edges is defined. */
typedef struct {
    double strength, expected_influence;
    double rank; /* by strength, from 1; features that tie share the better one */
} GroupCentrality;

typedef GroupCentrality GroupCentralities[MOST_GROUPS];

/* One for each feature, in order; the caller frees them. The analysis must have group edges. It
 * takes one pass, and fails only when cancelled. */
GroupCentralities *group_centralities_find(const Analysis *analysis, Progress *progress,
                                           Error *err);

#endif

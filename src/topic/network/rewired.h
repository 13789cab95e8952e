/* How far each feature's edges differ between two groups, for the table of nodes. */
#ifndef CORRLENS_TOPIC_NETWORK_REWIRED_H
#define CORRLENS_TOPIC_NETWORK_REWIRED_H

#include "analysis/rewiring.h"
#include "topic/inquiry.h"

/* All NaN outside a contrast of two groups, and all but `size` until the tests have been run. */
typedef struct {
    double size, p, p_adjusted, kept;
} Rewired;

/* Sets all but the size, from the tests if they are known. */
void rewired_take_test(Rewired *rewired, const Analysis *analysis, size_t feature);

/* Whether the listing's nodes are in the order of their rewiring. */
static inline bool rewired_sorts(const Listing *listing)
{
    return listing->view.sort_nodes == NODES_BY_REWIRING && rewiring_applies(listing->analysis);
}

/* Whether the tests have yet to be run for a listing, and should be. Sorting by them asks for them,
 * however long they take. */
bool rewired_awaits_test(const Listing *listing, Patience patience);

/* Runs the tests. Its answer is empty: rewiring_known then has them. */
extern const InquiryKind rewiring_inquiry;

#endif

#include "topic/network/rewired.h"

void rewired_take_test(Rewired *rewired, const Analysis *analysis, size_t feature)
{
    const Rewiring *rewiring = rewiring_known(analysis);
    rewired->p = rewiring ? rewiring->p[feature] : NAN;
    rewired->p_adjusted = rewiring ? rewiring->p_adjusted[feature] : NAN;
    rewired->kept =
        isnan(rewired->p) ? NAN : (double)(rewired->p_adjusted <= rewiring_level(analysis));
}

bool rewired_awaits_test(const Listing *listing, Patience patience)
{
    const bool is_asked = listing->view.sort_nodes == NODES_BY_REWIRING;
    return !rewiring_known(listing->analysis) &&
           rewiring_is_within(listing->analysis, is_asked ? WAITS_AS_NEEDED : patience);
}

static Answer *run(const Query *query, const Answer *earlier G_GNUC_UNUSED, Progress *progress,
                   Error *err)
{
    return rewiring_test(query->listing->analysis, progress, err) ? NEW_ANSWER(Answer, query, NULL)
                                                                  : NULL;
}

const InquiryKind rewiring_inquiry = { .run = run };

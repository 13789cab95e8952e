#include "topic/pair/pair_numbers.h"

#include "topic/pair/pair.h"

static void clear(Answer *inquiry)
{
    g_clear_pointer(&((PairNumbers *)inquiry)->strata, strata_free);
}

static Answer *run(const Query *query, const Answer *earlier G_GNUC_UNUSED, Progress *progress,
                   Error *err)
{
    const Analysis *analysis = query->listing->analysis;
    const Edge *edge = &query->edge;
    PairNumbers *numbers = NEW_ANSWER(PairNumbers, query, clear);
    numbers->has_marginal = pair_has_residuals(analysis) &&
                            pair_marginal(analysis, edge->from, edge->to, &numbers->marginal, err);
    numbers->strata =
        strata_column(query->listing) ? strata_for_edge(query->listing, edge, err) : NULL;
    if (numbers->strata)
        numbers->edges = strata_edges(analysis, edge, numbers->strata, progress);
    return &numbers->inquiry;
}

const InquiryKind pair_numbers_inquiry = { .run = run, .of_edge = true };

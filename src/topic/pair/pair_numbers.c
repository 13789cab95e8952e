#include "topic/pair/pair_numbers.h"

#include "topic/pair/pair.h"

static void clear(Inquiry *inquiry)
{
    g_clear_pointer(&((PairNumbers *)inquiry)->strata, strata_free);
}

static Inquiry *run(const Query *query, const Inquiry *earlier G_GNUC_UNUSED, Progress *progress,
                    Error *err)
{
    const Analysis *analysis = query->listing->analysis;
    const Edge *edge = &query->edge;
    PairNumbers *numbers = NEW_INQUIRY(PairNumbers, query, clear);
    numbers->has_marginal = pair_has_residuals(analysis) &&
                            pair_marginal(analysis, edge->from, edge->to, &numbers->marginal, err);
    numbers->strata = strata_are_asked(analysis) ? strata_of_edge(analysis, edge, err) : NULL;
    if (numbers->strata)
        numbers->edges = strata_edges(analysis, edge, numbers->strata, progress);
    return &numbers->inquiry;
}

const InquiryKind pair_numbers_inquiry = { .run = run, .of_edge = true };

static Inquiry *run_pseudo(const Query *query, const Inquiry *earlier G_GNUC_UNUSED,
                           Progress *progress G_GNUC_UNUSED, Error *err)
{
    g_autoptr(Pseudo) pseudo =
        pseudo_of_pair(query->listing->analysis, query->edge.from, query->edge.to, err);
    if (!pseudo)
        return NULL;
    PseudoNumbers *numbers = NEW_INQUIRY(PseudoNumbers, query, NULL);
    for (size_t g = 0; g < MOST_GROUPS; g++)
        numbers->groups[g] = pseudo_of_group(pseudo, g);
    return &numbers->inquiry;
}

const InquiryKind pseudo_numbers_inquiry = { .run = run_pseudo, .of_edge = true };

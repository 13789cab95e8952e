#include "topic/edge_status.h"

#include "analysis/score.h"

static const double rounding = 1e-9;

const char *const edge_status_names[STATUS_COUNT] = { "not kept", "kept", "kept, true",
                                                      "kept, false", "missed" };

bool edge_status_keeps(const Analysis *analysis, const Edge *edge)
{
    const Decision *decision = &analysis->verdict->decision;
    return decision->decides && cut_keeps(&decision->cut, edge);
}

EdgeStatus edge_status_of_pair(const Analysis *analysis, size_t a, size_t b, bool is_kept)
{
    if (!analysis->score || !analysis->score->decides)
        return is_kept ? STATUS_KEPT : STATUS_DROPPED;
    if (score_knows(analysis->score, a, b))
        return is_kept ? STATUS_TRUE : STATUS_MISSED;
    return is_kept ? STATUS_FALSE : STATUS_DROPPED;
}

EdgeStatus edge_status_of(const Analysis *analysis, const Edge *edge)
{
    if (isnan(edge->key))
        return edge_status_keeps(analysis, edge) ? STATUS_KEPT : STATUS_DROPPED;
    return edge_status_of_pair(analysis, edge->from, edge->to, edge_status_keeps(analysis, edge));
}

Edge edge_status_edge(const Analysis *analysis, Tile *tile, size_t a, size_t b)
{
    const EdgeSource *source = analysis_source(analysis);
    const Edge edge = source_pair(source, tile, a, b);
    const Cut *cut = &analysis->verdict->decision.cut;
    const double gap = fabs(edge_strength(&edge, cut->ranking) - cut->least);
    return gap > 0 && gap < rounding * cut->least ? source_edge(source, a, b) : edge;
}

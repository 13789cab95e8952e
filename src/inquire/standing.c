#include "inquire/standing.h"

#include "analysis/score.h"

static const double rounding = 1e-9;

const char *const standing_names[STANDING_COUNT] = { "not kept", "kept", "kept, true",
                                                     "kept, false", "missed" };

bool standing_keeps(const Analysis *analysis, const Edge *edge)
{
    const Decision *decision = &analysis->verdict->decision;
    return decision->decides && cut_keeps(&decision->cut, edge);
}

Standing standing_of_pair(const Analysis *analysis, size_t a, size_t b, bool is_kept)
{
    if (!analysis->score || !analysis->score->decides)
        return is_kept ? STANDING_KEPT : STANDING_DROPPED;
    if (score_knows(analysis->score, a, b))
        return is_kept ? STANDING_TRUE : STANDING_MISSED;
    return is_kept ? STANDING_FALSE : STANDING_DROPPED;
}

Standing standing_of(const Analysis *analysis, const Edge *edge)
{
    if (isnan(edge->key))
        return standing_keeps(analysis, edge) ? STANDING_KEPT : STANDING_DROPPED;
    return standing_of_pair(analysis, edge->from, edge->to, standing_keeps(analysis, edge));
}

Edge standing_edge(const Analysis *analysis, Tile *tile, size_t a, size_t b)
{
    const EdgeSource *source = analysis_source(analysis);
    tile->block = (Block){ MIN(a, b), MAX(a, b), 1, 1 };
    source->fill(source, tile);
    const Edge edge = tile_edge(tile, 0);
    const Cut *cut = &analysis->verdict->decision.cut;
    const double gap = fabs(edge_strength(&edge, cut->ranking) - cut->least);
    return gap > 0 && gap < rounding * cut->least ? source_edge(source, a, b) : edge;
}

bool standing_all_held(const Analysis *analysis)
{
    const EdgeList *held = &analysis->network->strongest;
    const Decision *decision = &analysis->verdict->decision;
    size_t kept = 0;
    for (size_t i = 0; i < held->count && kept < decision->kept; i++)
        kept += standing_keeps(analysis, &held->edges[i]);
    return decision->decides && kept == decision->kept;
}

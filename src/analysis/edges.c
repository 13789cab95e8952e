#include "analysis/edges.h"

size_t analysis_family_size(const Analysis *analysis)
{
    return key_histogram_total(analysis->scan->histogram);
}

size_t analysis_edge_count(const Analysis *analysis)
{
    return test_has_p(analysis->network->test) ? family_size(analysis_source(analysis)->family)
                                               : analysis_family_size(analysis);
}

size_t analysis_candidate_count(const Analysis *analysis)
{
    const Decision *decision = &analysis->verdict->decision;
    return decision->decides && decision->cut.ranking != BY_SIZE ? analysis_family_size(analysis)
                                                                 : analysis_edge_count(analysis);
}

/* Without a test, an edge's key is its size. */
static bool follows_keys(const Analysis *analysis, Ranking ranking)
{
    return ranking == BY_KEY || !test_has_p(analysis->network->test);
}

/* Whether no edge weaker than those held could pass the cut, which may be NULL. */
static bool holds_down_to(const Analysis *analysis, const Cut *cut)
{
    const EdgeList *held = &analysis->scan->strongest;
    if (held->count >= analysis_family_size(analysis))
        return true;
    return cut && follows_keys(analysis, cut->ranking) &&
           (cut->least >= analysis->scan->complete_from ||
            (held->count > 0 && !cut_reaches(cut, &held->edges[held->count - 1])));
}

/* False if an edge that is not held might belong too. */
static bool select_held(const Analysis *analysis, const Selection *selection, EdgeList *out)
{
    const EdgeList *held = &analysis->scan->strongest;
    g_autofree Edge *edges = NEW(Edge, MIN(held->count, selection->most));
    size_t count = 0;
    for (size_t i = 0; i < held->count && count < selection->most; i++)
        if (selection_admits(selection, &held->edges[i]))
            edges[count++] = held->edges[i];
    if (count < selection->most && !holds_down_to(analysis, selection->cut))
        return false;
    *out = (EdgeList){ g_steal_pointer(&edges), count };
    return true;
}

bool analysis_select(const Analysis *analysis, const Selection *selection, EdgeList *out,
                     Progress *progress, Error *err)
{
    return (analysis->scan && follows_keys(analysis, selection->ranking) &&
            select_held(analysis, selection, out)) ||
           strongest_find(analysis_source(analysis), selection, NULL, out, progress, err);
}

const EdgeList *analysis_edges_at_hand(const Analysis *analysis, const Decision *decision)
{
    const EdgeList *held = &analysis->scan->strongest;
    if (!decision)
        return held->count == family_size(analysis_source(analysis)->family) ? held : NULL;
    size_t kept = 0;
    for (size_t i = 0; decision->decides && i < held->count && kept < decision->kept; i++)
        kept += cut_keeps(&decision->cut, &held->edges[i]);
    return decision->decides && kept == decision->kept ? held : NULL;
}

typedef struct {
    Consumer consumer;
    EdgeVisitor *visitor;
} TileVisitor;

static void visit_tile(Consumer *consumer, const Tile *tile, size_t thread G_GNUC_UNUSED)
{
    EdgeVisitor *visitor = ((TileVisitor *)consumer)->visitor;
    for (size_t place = 0; place < block_size(&tile->block); place++) {
        const Edge edge = tile_edge(tile, place);
        if (edge.from < edge.to)
            visitor->visit(visitor, &edge);
    }
}

bool analysis_visit(const Analysis *analysis, EdgeVisitor *visitor, Progress *progress, Error *err)
{
    const EdgeList *all = analysis_edges_at_hand(analysis, NULL);
    for (size_t i = 0; all && i < all->count; i++)
        visitor->visit(visitor, &all->edges[i]);
    TileVisitor tiles = { { .digest = visit_tile }, visitor };
    return all ||
           sweep(analysis_source(analysis), &tiles.consumer, NULL, "reading edges", progress, err);
}

Correction *analysis_correction(const Analysis *analysis, double weakest, Progress *progress,
                                Error *err)
{
    return verdict_correction(analysis->verdict, analysis->network, analysis->scan, weakest,
                              progress, err);
}

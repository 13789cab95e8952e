#include "words/kept_wording.h"

#include "analysis/edges.h"
#include "analysis/results.h"

#include <math.h>

static char *describe_kept(const EdgeList *edges, const Decision *decision, int width)
{
    size_t negative = 0;
    double least = INFINITY;
    double most = 0;
    for (const Edge *edge = edges->edges; edge < edges->edges + edges->count; edge++) {
        if (!cut_keeps(&decision->cut, edge))
            continue;
        negative += edge->estimate < 0;
        least = fmin(least, fabs(edge->estimate));
        most = fmax(most, fabs(edge->estimate));
    }
    const Numeral from = text_estimate(least, NAN, false);
    const Numeral to = text_estimate(most, NAN, false);
    if (negative == 0)
        return g_strdup_printf("They run from %s to %s.", from.text, to.text);
    g_autofree char *signs =
        g_strdup_printf("%s positive and %s negative", text_count(decision->kept - negative).text,
                        text_count(negative).text);
    g_autofree char *full =
        g_strdup_printf("%s, from %s to %s in size.", signs, from.text, to.text);
    return text_width(full) <= width ? g_steal_pointer(&full) : g_strconcat(signs, ".", NULL);
}

static char *describe_nearest(const Analysis *analysis, const Edge *best)
{
    const double p = analysis_report(analysis, NULL, best).p_adjusted;
    return isnan(p)
               ? NULL
               : g_strdup_printf("The smallest %s p is %s.", analysis->verdict->procedure->label,
                                 text_probability(p).text);
}

char *wording_kept_remark(const Analysis *analysis, int width)
{
    const Decision *decision = &analysis->verdict->decision;
    if (!test_has_p(analysis->network->test))
        return g_strdup("These are estimates, with no test behind them.");
    const EdgeList *edges = analysis_edges_at_hand(analysis, decision);
    if (!edges || edges->count == 0 || decision->kept == 1 || analysis_family_size(analysis) == 1)
        return NULL;
    if (decision->kept > 0)
        return describe_kept(edges, decision, width);
    /* The first edge has the least p only where edges are ranked by their keys. */
    return decision->cut.ranking == BY_KEY ? describe_nearest(analysis, &edges->edges[0]) : NULL;
}

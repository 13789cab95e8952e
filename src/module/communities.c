#include "module/communities.h"

enum { MOST_PASSES = 50 };

typedef struct {
    size_t *starts; /* node i's links are ends[starts[i]] to ends[starts[i + 1] − 1] */
    Arc *ends;
    double *degree; /* of each node */
    double total;   /* of the degrees */
    size_t *community;
    double *community_degree;
    double *pull; /* workspace: one node's weight towards each community; otherwise 0 */
} Mover;

/* Link i/2 of the list, seen from its first end if i is even, and else from its second. */
static Arc directed(const GArray *links, size_t i)
{
    const Arc link = g_array_index(links, Arc, i / 2);
    return i % 2 ? (Arc){ link.to, link.from, link.weight } : link;
}

static void index_links(Mover *mover, const GArray *links, size_t nodes)
{
    for (size_t i = 0; i < 2 * (size_t)links->len; i++) {
        const Arc link = directed(links, i);
        mover->degree[link.from] += link.weight;
        mover->total += link.weight;
        mover->starts[link.from]++;
    }
    for (size_t node = 0; node < nodes; node++)
        mover->starts[node + 1] += mover->starts[node];
    for (size_t i = 0; i < 2 * (size_t)links->len; i++)
        mover->ends[--mover->starts[directed(links, i).from]] = directed(links, i);
}

/* In proportion to the rise in modularity when a lone node joins the community. */
static double gain(const Mover *mover, size_t node, size_t community)
{
    return mover->pull[community] -
           mover->degree[node] * mover->community_degree[community] / mover->total;
}

/* Puts a node in the community where it gains most; true if that is another. */
static bool move(Mover *mover, size_t node)
{
    const Arc *first = mover->ends + mover->starts[node];
    const Arc *last = mover->ends + mover->starts[node + 1];
    const size_t own = mover->community[node];
    size_t best = own;
    mover->community_degree[own] -= mover->degree[node];
    for (const Arc *link = first; link < last; link++)
        mover->pull[mover->community[link->to]] += link->weight;
    for (const Arc *link = first; link < last; link++)
        if (gain(mover, node, mover->community[link->to]) > gain(mover, node, best))
            best = mover->community[link->to];
    for (const Arc *link = first; link < last; link++)
        mover->pull[mover->community[link->to]] = 0;
    mover->community_degree[best] += mover->degree[node];
    mover->community[node] = best;
    return best != own;
}

static void settle(Mover *mover, size_t nodes)
{
    for (size_t node = 0; node < nodes; node++) {
        mover->community[node] = node;
        mover->community_degree[node] = mover->degree[node];
    }
    bool moved = true;
    for (size_t pass = 0; moved && pass < MOST_PASSES; pass++) {
        moved = false;
        for (size_t node = 0; node < nodes; node++)
            moved |= move(mover, node);
    }
}

GPtrArray *communities_find(const GArray *links, size_t nodes)
{
    g_autofree size_t *starts = NEW(size_t, nodes + 1);
    g_autofree size_t *community = NEW(size_t, nodes);
    g_autofree Arc *ends = NEW(Arc, 2 * (size_t)links->len);
    g_autofree double *space = NEW(double, 3 * nodes);
    Mover mover = { starts, ends, space, 0, community, space + nodes, space + 2 * nodes };
    index_links(&mover, links, nodes);
    settle(&mover, nodes);
    GPtrArray *communities = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t node = 0; node < nodes; node++)
        g_ptr_array_add(communities, indices_new());
    for (size_t node = 0; node < nodes; node++)
        g_array_append_val(communities->pdata[community[node]], node);
    return communities;
}

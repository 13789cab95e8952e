#include "module/communities.h"

enum { MOST_PASSES = 50 };

/* One level of the method. Its nodes are the communities of the level before. */
typedef struct {
    size_t nodes;
    size_t *starts; /* node i's links are ends[starts[i]] to ends[starts[i + 1] − 1] */
    Link *ends;
    double *degree; /* of each node, with the links inside it */
    double total;   /* of the degrees */
    size_t *community;
    double *community_degree;
    double *pull; /* workspace: one node's weight towards each community; otherwise 0 */
} Level;

static void level_clear(Level *level)
{
    g_free(level->starts);
    g_free(level->ends);
    g_free(level->degree);
    g_free(level->community);
    g_free(level->community_degree);
    g_free(level->pull);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Level, level_clear)

/* Each link from both of its ends in turn, between the nodes that those have become. */
static Link directed(const GArray *links, size_t i, const size_t *node_of)
{
    const Link *link = &g_array_index(links, Link, i / 2);
    const uint32_t a = (uint32_t)node_of[link->from], b = (uint32_t)node_of[link->to];
    return i % 2 ? (Link){ b, a, link->weight } : (Link){ a, b, link->weight };
}

static void level_link(Level *level, const GArray *links, const size_t *node_of)
{
    for (size_t i = 0; i < 2 * (size_t)links->len; i++) {
        const Link link = directed(links, i, node_of);
        level->degree[link.from] += link.weight;
        level->total += link.weight;
        level->starts[link.from] += link.from != link.to;
    }
    for (size_t node = 0; node < level->nodes; node++)
        level->starts[node + 1] += level->starts[node];
    for (size_t i = 0; i < 2 * (size_t)links->len; i++) {
        const Link link = directed(links, i, node_of);
        if (link.from != link.to)
            level->ends[--level->starts[link.from]] = link;
    }
}

static Level level_new(const GArray *links, const size_t *node_of, size_t nodes)
{
    Level level = { .nodes = nodes,
                    .starts = NEW(size_t, nodes + 1),
                    .ends = NEW(Link, 2 * (size_t)links->len),
                    .degree = NEW(double, nodes),
                    .community = NEW(size_t, nodes),
                    .community_degree = NEW(double, nodes),
                    .pull = NEW(double, nodes) };
    level_link(&level, links, node_of);
    for (size_t node = 0; node < nodes; node++) {
        level.community[node] = node;
        level.community_degree[node] = level.degree[node];
    }
    return level;
}

/* In proportion to the rise in modularity when a lone node joins the community. */
static double gain(const Level *level, size_t node, size_t community)
{
    return level->pull[community] -
           level->degree[node] * level->community_degree[community] / level->total;
}

/* Puts a node in the community where it gains most; true if that is another. */
static bool move(Level *level, size_t node)
{
    const Link *first = level->ends + level->starts[node];
    const Link *last = level->ends + level->starts[node + 1];
    const size_t own = level->community[node];
    size_t best = own;
    level->community_degree[own] -= level->degree[node];
    for (const Link *link = first; link < last; link++)
        level->pull[level->community[link->to]] += link->weight;
    for (const Link *link = first; link < last; link++)
        if (gain(level, node, level->community[link->to]) > gain(level, node, best))
            best = level->community[link->to];
    for (const Link *link = first; link < last; link++)
        level->pull[level->community[link->to]] = 0;
    level->community_degree[best] += level->degree[node];
    level->community[node] = best;
    return best != own;
}

static void settle(Level *level)
{
    bool moved = true;
    for (size_t pass = 0; moved && pass < MOST_PASSES; pass++) {
        moved = false;
        for (size_t node = 0; node < level->nodes; node++)
            moved |= move(level, node);
    }
}

/* Numbers the level's communities from 0, as the next level's nodes. */
static size_t coarsen(const Level *level, size_t *node_of, size_t originals)
{
    g_autofree size_t *numbers = NEW(size_t, level->nodes);
    size_t count = 0;
    for (size_t i = 0; i < originals; i++) {
        size_t *number = &numbers[level->community[node_of[i]]];
        *number = *number ? *number : ++count;
        node_of[i] = *number - 1;
    }
    return count;
}

size_t communities_find(const GArray *links, size_t nodes, size_t *community)
{
    for (size_t node = 0; node < nodes; node++)
        community[node] = node;
    for (size_t count = nodes;;) {
        g_auto(Level) level = level_new(links, community, count);
        settle(&level);
        count = coarsen(&level, community, nodes);
        if (count == level.nodes)
            return count;
    }
}

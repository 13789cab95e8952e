#include "edge/strongest.h"

#include "base/numeric.h"

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 1024, RUN = 256 };

/* One thread's candidates. When they have doubled it keeps the best, and raises its floor. */
typedef struct {
    Edge *edges;
    size_t count, capacity;
    Cut floor;
    bool out_of_memory;
    char padding[64]; /* keeps threads off each other's cache lines */
} Pile;

typedef struct {
    Consumer consumer;
    const Selection *selection;
    Pile *piles;
} Strongest;

static int compare(const Edge *a, const Edge *b, Ranking ranking)
{
    const double x = edge_strength(a, ranking);
    const double y = edge_strength(b, ranking);
    if (x != y)
        return x > y ? -1 : 1;
    return edge_pair(a) < edge_pair(b) ? -1 : 1;
}

static int compare_keys(const void *a, const void *b)
{
    return compare(a, b, BY_KEY);
}

static int compare_sizes(const void *a, const void *b)
{
    return compare(a, b, BY_SIZE);
}

static void sort_pile(Pile *pile, Ranking ranking)
{
    if (pile->count > 1)
        qsort(pile->edges, pile->count, sizeof(Edge),
              ranking == BY_KEY ? compare_keys : compare_sizes);
}

static void trim(Pile *pile, const Selection *selection)
{
    if (pile->count <= selection->most)
        return;
    g_autofree double *strengths = NEW(double, pile->count);
    for (size_t i = 0; i < pile->count; i++)
        strengths[i] = edge_strength(&pile->edges[i], selection->ranking);
    pile->floor.last_pair = UINT64_MAX;
    pile->floor.least = gsl_stats_select(strengths, 1, pile->count, pile->count - selection->most);
    size_t kept = 0;
    for (size_t i = 0; i < pile->count; i++)
        if (edge_strength(&pile->edges[i], selection->ranking) >= pile->floor.least)
            pile->edges[kept++] = pile->edges[i];
    if (kept > selection->most) {
        pile->count = kept;
        sort_pile(pile, selection->ranking);
        pile->floor.last_pair = edge_pair(&pile->edges[selection->most - 1]);
    }
    pile->count = selection->most;
}

static bool reserve(Pile *pile, size_t capacity)
{
    Edge *edges = g_try_realloc_n(pile->edges, MAX(capacity, 1), sizeof(Edge));
    pile->out_of_memory |= !edges;
    if (edges) {
        pile->edges = edges;
        pile->capacity = capacity;
    }
    return edges != NULL;
}

static void push(Pile *pile, const Selection *selection, const Edge *edge)
{
    if (pile->count == pile->capacity && pile->count / 2 >= selection->most)
        trim(pile, selection);
    if (pile->count < pile->capacity || reserve(pile, MAX(2 * pile->capacity, FIRST_CAPACITY)))
        pile->edges[pile->count++] = *edge;
}

bool selection_admits(const Selection *selection, const Edge *edge)
{
    const bool *touching = selection->touching;
    return !isnan(edge_strength(edge, selection->ranking)) &&
           (!selection->cut || cut_keeps(selection->cut, edge)) &&
           (!touching || touching[edge->from] || touching[edge->to]);
}

/* Keys below one thread's floor are of no use to any. */
static double least_key(const Selection *selection, const Cut *floor)
{
    if (selection->estimates_only)
        return cut_least_key(selection->cut);
    const Cut *cut = selection->ranking == BY_KEY ? floor : selection->cut;
    return cut && cut->ranking == BY_KEY ? cut_least_key(cut) : 0;
}

static void digest(Consumer *consumer, const Tile *tile, size_t thread)
{
    const Strongest *strongest = (const Strongest *)consumer;
    const Selection *selection = strongest->selection;
    Pile *pile = &strongest->piles[thread];
    const double *strengths = tile_strengths(tile, selection->ranking);
    const size_t size = block_size(&tile->block);
    for (size_t at = 0; at < size && !pile->out_of_memory; at += RUN) {
        uint32_t places[RUN];
        const size_t count =
            vector_find_reaching(strengths + at, MIN(RUN, size - at), pile->floor.least, places);
        for (size_t i = 0; i < count; i++) {
            const Edge edge = tile_edge(tile, at + places[i]);
            if (cut_keeps(&pile->floor, &edge) && selection_admits(selection, &edge))
                push(pile, selection, &edge);
        }
    }
    if (least_key(selection, &pile->floor) > consumer->least_key)
        consumer->least_key = least_key(selection, &pile->floor);
}

static bool merge_piles(Pile *piles, size_t count, const Selection *selection, Error *err)
{
    Pile *all = &piles[0];
    for (size_t t = 1; t < count; t++) {
        all->out_of_memory |= piles[t].out_of_memory;
        if (piles[t].count > 0 && reserve(all, all->count + piles[t].count)) {
            memcpy(all->edges + all->count, piles[t].edges, piles[t].count * sizeof(Edge));
            all->count += piles[t].count;
        }
    }
    if (all->out_of_memory)
        return fail(err, "not enough memory to rank so many edges; list fewer with --show top:N");
    trim(all, selection);
    sort_pile(all, selection->ranking);
    reserve(all, all->count);
    return true;
}

bool strongest_find(const EdgeSource *source, const Selection *selection, Consumer *companions,
                    EdgeList *out, Progress *progress, Error *err)
{
    const size_t threads = threads_count();
    g_autofree Pile *piles = NEW(Pile, threads);
    const Cut *cut = selection->cut;
    for (size_t t = 0; t < threads; t++)
        piles[t].floor =
            cut && cut->ranking == selection->ranking ? *cut : cut_at(selection->ranking, 0);
    Strongest strongest = { { .digest = digest, .next = companions }, selection, piles };
    strongest.consumer.least_key = least_key(selection, &piles[0].floor);
    Consumer *consumers = selection->most > 0 ? &strongest.consumer : companions;
    const bool ok = sweep(source, consumers, selection->touching, "ranking edges", progress, err) &&
                    merge_piles(piles, threads, selection, err);
    if (ok)
        *out = (EdgeList){ g_steal_pointer(&piles[0].edges), piles[0].count };
    for (size_t t = 0; t < threads; t++)
        g_free(piles[t].edges);
    return ok;
}

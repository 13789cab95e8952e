#include "edge/strongest.h"

#include "base/numeric.h"

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 1024, CHUNK = 256 };

/* One thread's candidates. When it has twice as many as are wanted, it keeps the strongest and
 * raises `floor`, which an edge must pass to be added. */
typedef struct {
    Edge *edges;
    size_t count, capacity;
    Cut floor;
    bool out_of_memory;
    char padding[64]; /* keeps threads off each other's cache lines */
} Candidates;

typedef struct {
    Consumer consumer;
    const Selection *selection;
    Candidates *lists;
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

static void sort_candidates(Candidates *found, Ranking ranking)
{
    if (found->count > 1)
        qsort(found->edges, found->count, sizeof(Edge),
              ranking == BY_KEY ? compare_keys : compare_sizes);
}

static void trim(Candidates *found, const Selection *selection)
{
    if (found->count <= selection->most)
        return;
    g_autofree double *strengths = NEW(double, found->count);
    for (size_t i = 0; i < found->count; i++)
        strengths[i] = edge_strength(&found->edges[i], selection->ranking);
    found->floor.last_pair = UINT64_MAX;
    found->floor.least =
        gsl_stats_select(strengths, 1, found->count, found->count - selection->most);
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++)
        if (edge_strength(&found->edges[i], selection->ranking) >= found->floor.least)
            found->edges[kept++] = found->edges[i];
    if (kept > selection->most) {
        found->count = kept;
        sort_candidates(found, selection->ranking);
        found->floor.last_pair = edge_pair(&found->edges[selection->most - 1]);
    }
    found->count = selection->most;
}

static bool reserve(Candidates *found, size_t capacity)
{
    Edge *edges = g_try_realloc_n(found->edges, MAX(capacity, 1), sizeof(Edge));
    found->out_of_memory |= !edges;
    if (edges) {
        found->edges = edges;
        found->capacity = capacity;
    }
    return edges != NULL;
}

static void push(Candidates *found, const Selection *selection, const Edge *edge)
{
    if (found->count == found->capacity && found->count / 2 >= selection->most)
        trim(found, selection);
    if (found->count < found->capacity || reserve(found, MAX(2 * found->capacity, FIRST_CAPACITY)))
        found->edges[found->count++] = *edge;
}

bool selection_admits(const Selection *selection, const Edge *edge)
{
    const bool *touching = selection->touching;
    return !isnan(edge_strength(edge, selection->ranking)) &&
           (!selection->untested_only || isnan(edge->key)) &&
           (!selection->cut || cut_keeps(selection->cut, edge)) &&
           (!touching || touching[edge->from] || touching[edge->to]);
}

/* One thread has enough edges above its floor, so no thread needs exact keys below that. */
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
    Candidates *found = &strongest->lists[thread];
    const double *strengths = tile_strengths(tile, selection->ranking);
    const size_t size = block_size(&tile->block);
    for (size_t at = 0; at < size && !found->out_of_memory; at += CHUNK) {
        uint32_t places[CHUNK];
        const size_t count =
            vector_find_reaching(strengths + at, MIN(CHUNK, size - at), found->floor.least, places);
        for (size_t i = 0; i < count; i++) {
            const Edge edge = tile_edge(tile, at + places[i]);
            if (cut_keeps(&found->floor, &edge) && selection_admits(selection, &edge))
                push(found, selection, &edge);
        }
    }
    if (least_key(selection, &found->floor) > consumer->least_key)
        consumer->least_key = least_key(selection, &found->floor);
    if (cut_least_size(&found->floor) > consumer->least_size)
        consumer->least_size = cut_least_size(&found->floor);
}

static bool merge_candidates(Candidates *lists, size_t count, const Selection *selection,
                             Error *err)
{
    Candidates *all = &lists[0];
    for (size_t t = 1; t < count; t++) {
        all->out_of_memory |= lists[t].out_of_memory;
        if (lists[t].count > 0 && reserve(all, all->count + lists[t].count)) {
            memcpy(all->edges + all->count, lists[t].edges, lists[t].count * sizeof(Edge));
            all->count += lists[t].count;
        }
    }
    if (all->out_of_memory)
        return fail(err, "not enough memory to rank so many edges; list fewer with --show top:N");
    trim(all, selection);
    sort_candidates(all, selection->ranking);
    reserve(all, all->count);
    return true;
}

bool strongest_find(const EdgeSource *source, const Selection *selection, Consumer *companions,
                    EdgeList *out, Progress *progress, Error *err)
{
    const size_t threads = threads_count();
    g_autofree Candidates *lists = NEW(Candidates, threads);
    const Cut *cut = selection->cut;
    for (size_t t = 0; t < threads; t++)
        lists[t].floor =
            cut && cut->ranking == selection->ranking ? *cut : cut_at(selection->ranking, 0);
    Strongest strongest = { { .digest = digest, .next = companions }, selection, lists };
    strongest.consumer.least_key = least_key(selection, &lists[0].floor);
    strongest.consumer.least_size = cut_least_size(&lists[0].floor);
    Consumer *consumers = selection->most > 0 ? &strongest.consumer : companions;
    const bool ok = sweep(source, consumers, selection->touching, "ranking edges", progress, err) &&
                    merge_candidates(lists, threads, selection, err);
    if (ok)
        *out = (EdgeList){ g_steal_pointer(&lists[0].edges), lists[0].count };
    for (size_t t = 0; t < threads; t++)
        g_free(lists[t].edges);
    return ok;
}

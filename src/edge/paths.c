/* Dijkstra's search from each feature, with the accumulation of Brandes (2001). */
#include "edge/paths.h"

#include "base/numeric.h"

/* Paths whose lengths differ by less than this share are tied. */
static const double tie = 1e-10;

typedef struct {
    size_t feature;
    double length;
} Step;

typedef struct {
    size_t *starts; /* feature f's steps are starts[f] to starts[f + 1] − 1 */
    Step *steps;
    Step *heap; /* of the paths found, shortest first; some are superseded */
    size_t waiting;
    size_t *order; /* the features reached, nearest first */
    size_t reached;
    double *distance, *paths, *dependency;
} Search;

static void search_clear(Search *search)
{
    g_free(search->starts);
    g_free(search->steps);
    g_free(search->heap);
    g_free(search->order);
    g_free(search->distance);
    g_free(search->paths);
    g_free(search->dependency);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static void list_steps(Search *search, size_t features, const EdgeList *list)
{
    const Edge *end = list->edges + list->count;
    for (const Edge *edge = list->edges; edge < end; edge++) {
        search->starts[edge->from]++;
        search->starts[edge->to]++;
    }
    for (size_t f = 0; f < features; f++)
        search->starts[f + 1] += search->starts[f];
    for (const Edge *edge = list->edges; edge < end; edge++) {
        const double length = 1 / fabs(edge->estimate);
        search->steps[--search->starts[edge->from]] = (Step){ edge->to, length };
        search->steps[--search->starts[edge->to]] = (Step){ edge->from, length };
    }
}

static void push(Search *search, Step path)
{
    size_t at = search->waiting++;
    for (; at > 0 && search->heap[(at - 1) / 2].length > path.length; at = (at - 1) / 2)
        search->heap[at] = search->heap[(at - 1) / 2];
    search->heap[at] = path;
    search->distance[path.feature] = path.length;
}

static Step pop(Search *search)
{
    Step *heap = search->heap;
    const Step shortest = heap[0];
    const Step last = heap[--search->waiting];
    size_t at = 0;
    for (size_t child = 1; child < search->waiting; at = child, child = 2 * at + 1) {
        child += child + 1 < search->waiting && heap[child + 1].length < heap[child].length;
        if (heap[child].length >= last.length)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return shortest;
}

static void find_distances(Search *search, size_t source)
{
    push(search, (Step){ source, 0 });
    while (search->waiting > 0) {
        const Step path = pop(search);
        if (path.length > search->distance[path.feature])
            continue;
        search->order[search->reached++] = path.feature;
        for (size_t s = search->starts[path.feature]; s < search->starts[path.feature + 1]; s++) {
            const Step longer = { search->steps[s].feature, path.length + search->steps[s].length };
            if (longer.length < search->distance[longer.feature])
                push(search, longer);
        }
    }
}

/* Whether a shortest path to `feature` arrives from the other end of its step. */
static bool arrives_by(const Search *search, size_t feature, const Step *step)
{
    const double before = search->distance[step->feature];
    const double distance = search->distance[feature];
    return before + step->length <= distance * (1 + tie) && before < distance;
}

static void count_paths(Search *search)
{
    search->paths[search->order[0]] = 1;
    for (size_t i = 1; i < search->reached; i++) {
        const size_t f = search->order[i];
        for (size_t s = search->starts[f]; s < search->starts[f + 1]; s++)
            if (arrives_by(search, f, &search->steps[s]))
                search->paths[f] += search->paths[search->steps[s].feature];
    }
}

/* δ(v) = Σ σ(v)/σ(w) (1 + δ(w)) over the w that v precedes. Each pair is met from both ends. */
static void add_dependencies(Search *search, double *betweenness)
{
    for (size_t i = search->reached - 1; i > 0; i--) {
        const size_t f = search->order[i];
        const double share = (1 + search->dependency[f]) / search->paths[f];
        for (size_t s = search->starts[f]; s < search->starts[f + 1]; s++) {
            const Step *step = &search->steps[s];
            if (arrives_by(search, f, step))
                search->dependency[step->feature] += search->paths[step->feature] * share;
        }
        betweenness[f] += search->dependency[f] / 2;
    }
}

/* Readies the search for another source, and returns the sum of the distances that it found. */
static double finish(Search *search)
{
    double sum = 0;
    while (search->reached > 0) {
        const size_t f = search->order[--search->reached];
        sum += search->distance[f];
        search->distance[f] = INFINITY;
        search->paths[f] = search->dependency[f] = 0;
    }
    return sum;
}

static void keep_component(Search *search, size_t member, size_t features, double *closeness)
{
    find_distances(search, member);
    for (size_t f = 0; f < features; f++)
        if (search->reached < 2 || isinf(search->distance[f]))
            closeness[f] = NAN;
}

void paths_centralities(size_t features, const EdgeList *list, double *closeness,
                        double *betweenness)
{
    g_auto(Search) search = { .starts = NEW(size_t, features + 1),
                              .steps = NEW(Step, 2 * list->count + 1),
                              .heap = NEW(Step, 2 * list->count + 1),
                              .order = NEW(size_t, features),
                              .distance = NEW(double, features),
                              .paths = NEW(double, features),
                              .dependency = NEW(double, features) };
    list_steps(&search, features, list);
    vector_fill(search.distance, features, INFINITY);
    vector_fill(betweenness, features, 0);
    size_t largest = 0;
    for (size_t f = 0, most = 0; f < features; f++) {
        find_distances(&search, f);
        count_paths(&search);
        add_dependencies(&search, betweenness);
        largest = search.reached > most ? f : largest;
        most = MAX(most, search.reached);
        closeness[f] = 1 / finish(&search);
    }
    keep_component(&search, largest, features, closeness);
}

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
    /* For each of those in turn, the features from which its shortest paths arrive. The i-th one's
     * are from firsts[i] to firsts[i + 1] − 1. */
    size_t *arrivals, *firsts;
    double *distance, *paths, *dependency;
} Search;

static void search_clear(Search *search)
{
    g_free(search->starts);
    g_free(search->steps);
    g_free(search->heap);
    g_free(search->order);
    g_free(search->arrivals);
    g_free(search->firsts);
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

/* Goes on from a feature whose distance is now known, and counts its shortest paths. They arrive
 * from nearer features, which have all been reached. */
static void reach(Search *search, Step path)
{
    const size_t f = search->order[search->reached] = path.feature;
    const double longest = path.length * (1 + tie);
    const double *distance = search->distance;
    const Step *end = search->steps + search->starts[f + 1];
    size_t arrived = search->firsts[search->reached];
    for (const Step *step = search->steps + search->starts[f]; step < end; step++) {
        const double other = distance[step->feature];
        if (path.length + step->length < other) {
            push(search, (Step){ step->feature, path.length + step->length });
        } else if (other + step->length <= longest && other < path.length) {
            search->arrivals[arrived++] = step->feature;
            search->paths[f] += search->paths[step->feature];
        }
    }
    search->firsts[++search->reached] = arrived;
}

static void find_distances(Search *search, size_t source)
{
    push(search, (Step){ source, 0 });
    search->paths[source] = 1;
    while (search->waiting > 0) {
        const Step path = pop(search);
        if (path.length <= search->distance[path.feature])
            reach(search, path);
    }
}

/* δ(v) = Σ σ(v)/σ(w) (1 + δ(w)) over the w that v precedes. Each pair is met from both ends. */
static void add_dependencies(Search *search, double *betweenness)
{
    for (size_t i = search->reached - 1; i > 0; i--) {
        const size_t f = search->order[i];
        const double share = (1 + search->dependency[f]) / search->paths[f];
        for (size_t a = search->firsts[i]; a < search->firsts[i + 1]; a++)
            search->dependency[search->arrivals[a]] += search->paths[search->arrivals[a]] * share;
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
                              .arrivals = NEW(size_t, list->count + 1),
                              .firsts = NEW(size_t, features + 1),
                              .distance = NEW(double, features),
                              .paths = NEW(double, features),
                              .dependency = NEW(double, features) };
    list_steps(&search, features, list);
    vector_fill(search.distance, features, INFINITY);
    vector_fill(betweenness, features, 0);
    size_t largest = 0;
    for (size_t f = 0, most = 0; f < features; f++) {
        find_distances(&search, f);
        add_dependencies(&search, betweenness);
        largest = search.reached > most ? f : largest;
        most = MAX(most, search.reached);
        closeness[f] = 1 / finish(&search);
    }
    keep_component(&search, largest, features, closeness);
}

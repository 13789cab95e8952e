#include "edge/linkage.h"

#include <math.h>

/* A cluster is known by its lowest member, and lists its leaves through `next`. */
typedef struct {
    size_t size;   /* 0 once it is part of another */
    double joined; /* the likeness at which it formed */
    uint32_t first, last, next;
} Cluster;

/* A tie goes to `preferred`, or a chain of neighbours could go round for ever. */
static size_t nearest(const gsl_matrix *likeness, const Cluster *clusters, size_t own,
                      size_t preferred)
{
    const double *row = matrix_row(likeness, own);
    size_t best = preferred;
    for (size_t other = 0; other < likeness->size1; other++)
        if (clusters[other].size && other != own && (best == own || row[other] > row[best]))
            best = other;
    return best;
}

static void merge(gsl_matrix *likeness, Cluster *clusters, size_t low, size_t high)
{
    double *kept = matrix_row(likeness, low);
    const double *lost = matrix_row(likeness, high);
    const bool swaps = clusters[high].joined > clusters[low].joined;
    const Cluster left = clusters[swaps ? high : low];
    const Cluster right = clusters[swaps ? low : high];
    const double share = (double)clusters[high].size / (double)(left.size + right.size);
    clusters[left.last].next = right.first;
    clusters[low] =
        (Cluster){ left.size + right.size, kept[high], left.first, right.last, clusters[low].next };
    clusters[high].size = 0;
    for (size_t other = 0; other < likeness->size1; other++)
        if (clusters[other].size && other != low) {
            kept[other] += share * (lost[other] - kept[other]);
            matrix_row(likeness, other)[low] = kept[other];
        }
}

/* Follows nearest neighbours until two are each other's. Those may be merged out of turn. */
void linkage_order(gsl_matrix *likeness, uint32_t *order)
{
    const size_t n = likeness->size1;
    g_autofree Cluster *clusters = NEW(Cluster, n);
    g_autofree size_t *chain = NEW(size_t, n + 1);
    for (uint32_t i = 0; i < n; i++)
        clusters[i] = (Cluster){ 1, INFINITY, i, i, i };
    for (size_t length = 1; clusters[0].size < n;) {
        const size_t own = chain[length - 1];
        const size_t before = length > 1 ? chain[length - 2] : own;
        chain[length] = nearest(likeness, clusters, own, before);
        if (chain[length++] != before)
            continue;
        merge(likeness, clusters, MIN(own, before), MAX(own, before));
        length = MAX(length - 3, 1);
    }
    order[0] = clusters[0].first;
    for (size_t i = 1; i < n; i++)
        order[i] = clusters[order[i - 1]].next;
}

#include "edge/linkage.h"

#include <math.h>

/* A cluster is stored at its lowest member. Its leaves are a list from `first` to `last`, linked
 * through each leaf's `next`. */
typedef struct {
    size_t size;   /* 0 once it is part of another */
    double joined; /* the similarity at which it formed */
    uint32_t first, last, next;
} Cluster;

/* A tie goes to `preferred`, or a chain of neighbours could go round for ever. */
static size_t nearest(const gsl_matrix *similarity, const Cluster *clusters, size_t own,
                      size_t preferred)
{
    const double *row = matrix_row(similarity, own);
    size_t best = preferred;
    for (size_t other = 0; other < similarity->size1; other++)
        if (clusters[other].size && other != own && (best == own || row[other] > row[best]))
            best = other;
    return best;
}

static void merge(gsl_matrix *similarity, Cluster *clusters, size_t low, size_t high)
{
    double *kept = matrix_row(similarity, low);
    const double *lost = matrix_row(similarity, high);
    const bool swaps = clusters[high].joined > clusters[low].joined;
    const Cluster left = clusters[swaps ? high : low];
    const Cluster right = clusters[swaps ? low : high];
    const double share = (double)clusters[high].size / (double)(left.size + right.size);
    clusters[left.last].next = right.first;
    clusters[low] =
        (Cluster){ left.size + right.size, kept[high], left.first, right.last, clusters[low].next };
    clusters[high].size = 0;
    for (size_t other = 0; other < similarity->size1; other++)
        if (clusters[other].size && other != low) {
            kept[other] += share * (lost[other] - kept[other]);
            matrix_row(similarity, other)[low] = kept[other];
        }
}

/* The nearest-neighbour chain (Murtagh 1983): follow nearest neighbours until two clusters are each
 * other's, and merge those. That gives the same tree as always merging the closest two. */
void linkage_order(gsl_matrix *similarity, uint32_t *order)
{
    const size_t n = similarity->size1;
    g_autofree Cluster *clusters = NEW(Cluster, n);
    g_autofree size_t *chain = NEW(size_t, n + 1);
    for (uint32_t i = 0; i < n; i++)
        clusters[i] = (Cluster){ 1, INFINITY, i, i, i };
    for (size_t length = 1; clusters[0].size < n;) {
        const size_t own = chain[length - 1];
        const size_t before = length > 1 ? chain[length - 2] : own;
        chain[length] = nearest(similarity, clusters, own, before);
        if (chain[length++] != before)
            continue;
        merge(similarity, clusters, MIN(own, before), MAX(own, before));
        length = MAX(length - 3, 1);
    }
    order[0] = clusters[0].first;
    for (size_t i = 1; i < n; i++)
        order[i] = clusters[order[i - 1]].next;
}

#include "topic/network/group_centrality.h"

#include "analysis/edges.h"
#include "base/numeric.h"
#include "edge/sweep.h"

typedef struct {
    double edges, sizes, signed_sizes;
} Sums;

typedef struct {
    Consumer consumer;
    size_t features;
    Sums *sums; /* groups × features */
} GroupSums;

static inline void add_to(Sums *total, Sums more)
{
    *total = (Sums){ total->edges + more.edges, total->sizes + more.sizes,
                     total->signed_sizes + more.signed_sizes };
}

static void add_plane(const Block *block, const double *edges, Sums *of_feature)
{
    for (size_t r = 0; r < block->rows; r++) {
        Sums row = { 0 };
        for (size_t c = block_first_column(block, r); c < block->columns; c++) {
            const double edge = edges[r * block->columns + c];
            if (isnan(edge))
                continue;
            add_to(&row, (Sums){ 1, fabs(edge), edge });
            add_to(&of_feature[block->column + c], (Sums){ 1, fabs(edge), edge });
        }
        add_to(&of_feature[block->row + r], row);
    }
}

/* All the work is in `merge`, whose fixed order keeps the rounding the same on any threads. */
static void digest(Consumer *consumer G_GNUC_UNUSED, const Tile *tile G_GNUC_UNUSED,
                   size_t thread G_GNUC_UNUSED)
{
}

static void merge(Consumer *consumer, const Tile *tile, size_t thread G_GNUC_UNUSED)
{
    const GroupSums *self = (const GroupSums *)consumer;
    for (size_t g = 0; g < tile->parts; g++)
        add_plane(&tile->block, tile->part[g], self->sums + g * self->features);
}

static void take_group(GroupCentralities *all, size_t group, const Sums *sums, size_t features)
{
    g_autofree double *negated = NEW(double, features);
    g_autofree uint32_t *order = NEW(uint32_t, features);
    for (size_t f = 0; f < features; f++)
        negated[f] = -sums[f].sizes;
    vector_order(negated, features, order);
    for (size_t i = 0, first_tied = 0; i < features; i++) {
        const Sums *own = &sums[order[i]];
        first_tied = own->sizes == sums[order[first_tied]].sizes ? first_tied : i;
        all[order[i]][group] = own->edges > 0 ? (GroupCentrality){ own->sizes, own->signed_sizes,
                                                                   (double)first_tied + 1 }
                                              : (GroupCentrality){ NAN, NAN, NAN };
    }
}

GroupCentralities *group_centralities_find(const Analysis *analysis, Progress *progress, Error *err)
{
    const EdgeSource *source = analysis_source(analysis);
    const size_t p = source->family.features;
    g_autofree Sums *sums = NEW(Sums, source->parts * p);
    GroupSums self = { { .digest = digest, .merge = merge, .least_key = ESTIMATES_ONLY }, p, sums };
    if (!sweep(source, &self.consumer, NULL, "summing each group's edges", progress, err))
        return NULL;
    GroupCentralities *all = NEW(GroupCentralities, p);
    for (size_t g = 0; g < source->parts; g++)
        take_group(all, g, sums + g * p, p);
    return all;
}

#include "edge/cross_ordering.h"

#include "base/numeric.h"
#include "edge/estimator.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_PROFILE = 256 };

typedef struct {
    size_t first, count;
} FeatureRun;

/* A feature of the larger set, and its largest edge so far. Both count from their sets' starts. */
typedef struct {
    uint32_t feature, partner;
    double estimate;
} LargestEdge;

typedef struct {
    Consumer consumer;
    FeatureRun smaller, larger;
    size_t stride;        /* between the features of the larger set that are in the profiles */
    gsl_matrix *profiles; /* a row of edges for each feature of the smaller set */
    LargestEdge *largest; /* threads × the larger set */
} Gatherer;

static void offer(LargestEdge *largest, uint32_t partner, double estimate)
{
    const double lead = fabs(estimate) - fabs(largest->estimate);
    if (lead > 0 || (lead == 0 && partner < largest->partner))
        *largest = (LargestEdge){ largest->feature, partner, estimate };
}

static void gather(const Gatherer *self, size_t a, size_t b, double estimate, size_t thread)
{
    const size_t few = a - self->smaller.first;
    const size_t many = b - self->larger.first;
    if (few >= self->smaller.count || many >= self->larger.count || !isfinite(estimate))
        return;
    offer(&self->largest[thread * self->larger.count + many], (uint32_t)few, estimate);
    if (many % self->stride == 0)
        matrix_row(self->profiles, few)[many / self->stride] = estimate;
}

static void digest(Consumer *consumer, const Tile *tile, size_t thread)
{
    const Gatherer *self = (const Gatherer *)consumer;
    const Block *block = &tile->block;
    for (size_t r = 0; r < block->rows; r++)
        for (size_t c = block_first_column(block, r); c < block->columns; c++) {
            const double estimate = tile->estimate[r * block->columns + c];
            gather(self, block->row + r, block->column + c, estimate, thread);
            gather(self, block->column + c, block->row + r, estimate, thread);
        }
}

typedef struct {
    EdgeSource source;
    const gsl_matrix *profiles; /* of length 1 */
} Cosines;

static void fill_cosines(const EdgeSource *source, Tile *tile)
{
    block_products(((const Cosines *)source)->profiles, &tile->block, tile->estimate);
}

static Ordering *cluster_profiles(gsl_matrix *profiles, Progress *progress, Error *err)
{
    for (size_t f = 0; f < profiles->size1; f++) {
        const double length = vector_length(matrix_row(profiles, f), profiles->size2);
        for (size_t k = 0; length > 0 && k < profiles->size2; k++)
            matrix_row(profiles, f)[k] /= length;
    }
    const Cosines cosines = { { .family = family_all(profiles->size1), .fill = fill_cosines },
                              profiles };
    return ordering_new(&cosines.source, false, MOST_LANDMARKS, progress, err);
}

static int compare_largest(const void *first, const void *second)
{
    const LargestEdge *a = first;
    const LargestEdge *b = second;
    if (a->partner != b->partner)
        return a->partner < b->partner ? -1 : 1;
    if (a->estimate != b->estimate)
        return a->estimate > b->estimate ? -1 : 1;
    return a->feature < b->feature ? -1 : 1;
}

/* Leaves the first thread's part of `largest` in the final order. */
static void line_up(const Gatherer *self, const Ordering *smaller)
{
    const size_t count = self->larger.count;
    for (size_t i = count; i < count * threads_count(); i++)
        offer(&self->largest[i % count], self->largest[i].partner, self->largest[i].estimate);
    for (size_t i = 0; i < count; i++)
        if (self->largest[i].partner != NO_POSITION)
            self->largest[i].partner = smaller->positions[self->largest[i].partner];
    qsort(self->largest, count, sizeof *self->largest, compare_largest);
}

static Ordering *ordering_begin(size_t features)
{
    Ordering *ordering = g_atomic_rc_box_alloc0(sizeof(Ordering) + 2 * features * sizeof(uint32_t));
    *ordering = (Ordering){ false, ordering->room, ordering->room + features };
    for (size_t f = 0; f < features; f++)
        ordering->positions[f] = NO_POSITION;
    return ordering;
}

static void ordering_put(Ordering *ordering, uint32_t position, size_t feature)
{
    ordering->features[position] = (uint32_t)feature;
    ordering->positions[feature] = position;
}

static bool order_both(Gatherer *self, const EdgeSource *source, Ordering **smaller,
                       Ordering **larger, Progress *progress, Error *err)
{
    if (!sweep(source, &self->consumer, NULL, "ordering features", progress, err))
        return false;
    Ordering *clustered = cluster_profiles(self->profiles, progress, err);
    if (!clustered)
        return false;
    line_up(self, clustered);
    *smaller = ordering_begin(source->family.features);
    *larger = ordering_begin(source->family.features);
    for (uint32_t i = 0; i < self->smaller.count; i++)
        ordering_put(*smaller, i, self->smaller.first + clustered->features[i]);
    for (uint32_t i = 0; i < self->larger.count; i++)
        ordering_put(*larger, i, self->larger.first + self->largest[i].feature);
    g_atomic_rc_box_release(clustered);
    return true;
}

bool cross_ordering_new(const EdgeSource *source, Ordering **rows, Ordering **columns,
                        Progress *progress, Error *err)
{
    const FeatureRun from = { 0, source->family.from_end };
    const FeatureRun to = { source->family.to_start, family_to_count(source->family) };
    const bool is_wide = from.count <= to.count;
    Gatherer self = { .consumer = { .digest = digest, .least_key = ESTIMATES_ONLY },
                      .smaller = is_wide ? from : to,
                      .larger = is_wide ? to : from };
    self.stride = (self.larger.count + LONGEST_PROFILE - 1) / LONGEST_PROFILE;
    g_autoptr(gsl_matrix) profiles = self.profiles =
        matrix_new(self.smaller.count, (self.larger.count + self.stride - 1) / self.stride, err);
    if (!profiles)
        return false;
    gsl_matrix_set_zero(profiles);
    g_autofree LargestEdge *largest = NEW(LargestEdge, self.larger.count * threads_count());
    for (size_t i = 0; i < self.larger.count * threads_count(); i++)
        largest[i] = (LargestEdge){ (uint32_t)(i % self.larger.count), NO_POSITION, 0 };
    self.largest = largest;
    return order_both(&self, source, is_wide ? rows : columns, is_wide ? columns : rows, progress,
                      err);
}

#include "edge/ordering.h"

#include "base/numeric.h"
#include "edge/linkage.h"

#include <math.h>
#include <stdlib.h>

#define NO_LANDMARK UINT32_MAX

/* A feature, and the most similar landmark so far. */
typedef struct {
    uint32_t feature, landmark;
    double similarity;
} Follower;

typedef struct {
    Consumer consumer;
    size_t parts;                /* the parts whose edges are averaged; 0 takes the estimate */
    const uint32_t *landmark_of; /* each feature's number as a landmark, or NO_LANDMARK */
    gsl_matrix *similarity;
    Follower *followers; /* threads × features */
    size_t features;
} Gatherer;

static void follow(Follower *follower, uint32_t landmark, double similarity)
{
    if (similarity > follower->similarity ||
        (similarity > 0 && similarity == follower->similarity && landmark < follower->landmark))
        *follower = (Follower){ follower->feature, landmark, similarity };
}

static double similarity_at(const Tile *tile, size_t parts, size_t place)
{
    double sum = 0;
    for (size_t g = 0; g < parts; g++)
        sum += tile->part[g][place];
    return parts > 0 ? sum / (double)parts : tile->estimate[place];
}

static void digest(Consumer *consumer, const Tile *tile, size_t thread)
{
    const Gatherer *self = (const Gatherer *)consumer;
    const Block *block = &tile->block;
    Follower *followers = self->followers + thread * self->features;
    for (size_t from = block->row; from < block->row + block->rows; from++) {
        const uint32_t a = self->landmark_of[from];
        for (size_t to = MAX(block->column, from + 1); to < block->column + block->columns; to++) {
            const uint32_t b = self->landmark_of[to];
            if (a == NO_LANDMARK && b == NO_LANDMARK)
                continue;
            const size_t at = (from - block->row) * block->columns + to - block->column;
            const double value = similarity_at(tile, self->parts, at);
            if (a == NO_LANDMARK || b == NO_LANDMARK)
                follow(&followers[a == NO_LANDMARK ? from : to], MIN(a, b), value);
            else if (isfinite(value))
                matrix_row(self->similarity, a)[b] = matrix_row(self->similarity, b)[a] = value;
        }
    }
}

static int compare_followers(const void *first, const void *second)
{
    const Follower *a = first;
    const Follower *b = second;
    if (a->landmark != b->landmark)
        return a->landmark < b->landmark ? -1 : 1;
    if (a->similarity != b->similarity)
        return a->similarity > b->similarity ? -1 : 1;
    return a->feature < b->feature ? -1 : 1;
}

/* Leaves the first thread's followers in their final order. */
static void line_up(const Gatherer *gatherer)
{
    const size_t p = gatherer->features;
    const size_t landmarks = gatherer->similarity->size1;
    Follower *followers = gatherer->followers;
    for (size_t i = p; i < p * threads_count(); i++)
        follow(&followers[i % p], followers[i].landmark, followers[i].similarity);
    g_autofree uint32_t *leaves = NEW(uint32_t, landmarks);
    g_autofree uint32_t *ranks = NEW(uint32_t, landmarks);
    linkage_order(gatherer->similarity, leaves);
    for (uint32_t i = 0; i < landmarks; i++)
        ranks[leaves[i]] = i;
    for (size_t f = 0; f < p; f++) {
        follow(&followers[f], gatherer->landmark_of[f],
               gatherer->landmark_of[f] == NO_LANDMARK ? 0 : INFINITY);
        if (followers[f].landmark != NO_LANDMARK)
            followers[f].landmark = ranks[followers[f].landmark];
    }
    qsort(followers, p, sizeof *followers, compare_followers);
}

Ordering *ordering_new(const EdgeSource *source, bool by_parts, size_t landmarks,
                       Progress *progress, Error *err)
{
    const size_t p = source->family.features;
    landmarks = MIN(landmarks, p);
    g_autoptr(gsl_matrix) similarity = matrix_new(landmarks, landmarks, err);
    if (!similarity)
        return NULL;
    gsl_matrix_set_zero(similarity);
    g_autofree uint32_t *landmark_of = NEW(uint32_t, p);
    g_autofree Follower *followers = NEW(Follower, p * threads_count());
    for (size_t i = 0; i < p * threads_count(); i++) {
        followers[i] = (Follower){ (uint32_t)(i % p), NO_LANDMARK, 0 };
        landmark_of[i % p] = NO_LANDMARK;
    }
    for (uint32_t l = 0; l < landmarks; l++)
        landmark_of[l * p / landmarks] = l;
    Gatherer gatherer = { { .digest = digest, .least_key = ESTIMATES_ONLY },
                          by_parts ? source->parts : 0,
                          landmark_of,
                          similarity,
                          followers,
                          p };
    if (!sweep(source, &gatherer.consumer, NULL, "clustering features", progress, err))
        return NULL;
    line_up(&gatherer);
    Ordering *ordering = g_atomic_rc_box_alloc0(sizeof(Ordering) + 2 * p * sizeof(uint32_t));
    *ordering = (Ordering){ landmarks == p, ordering->room, ordering->room + p };
    for (uint32_t i = 0; i < p; i++) {
        ordering->features[i] = followers[i].feature;
        ordering->positions[followers[i].feature] = i;
    }
    return ordering;
}

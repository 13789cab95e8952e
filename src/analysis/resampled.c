#include "analysis/resampled.h"

#include "base/numeric.h"

#include <math.h>

double permutations_max_p(const Permutations *permutations, double statistic)
{
    const size_t done = replicates_succeeded(&permutations->replicates);
    const size_t reaching = vector_count_reaching(permutations->maxima, done, fabs(statistic));
    return isnan(statistic) ? NAN : (double)(reaching + 1) / (double)(done + 1);
}

double permutations_cut(const Permutations *permutations, double level, size_t *kept)
{
    const size_t done = replicates_succeeded(&permutations->replicates);
    /* With the data's own, this many may reach a kept statistic. */
    const size_t allowed = (size_t)(level * (double)(done + 1) + 1e-9);
    const double least = allowed == 0
                             ? INFINITY
                             : nextafter(permutations->maxima[done - MIN(allowed, done)], INFINITY);
    *kept = vector_count_reaching(permutations->statistics, permutations->pairs, least);
    return least;
}

static void bootstrap_clear(gpointer item)
{
    g_free(((Bootstrap *)item)->se); /* one block holds all four */
}

void bootstrap_unref(Bootstrap *bootstrap)
{
    g_atomic_rc_box_release_full(bootstrap, bootstrap_clear);
}

static void permutations_clear(gpointer item)
{
    Permutations *permutations = item;
    g_free(permutations->statistics);
    g_free(permutations->reached);
    g_free(permutations->maxima);
}

void permutations_unref(Permutations *permutations)
{
    g_atomic_rc_box_release_full(permutations, permutations_clear);
}

void pooled_null_unref(PooledNull *pooled)
{
    g_atomic_rc_box_release(pooled);
}

static void shuffle_check_clear(gpointer item)
{
    g_array_unref(((ShuffleCheck *)item)->runs);
}

void shuffle_check_unref(ShuffleCheck *check)
{
    g_atomic_rc_box_release_full(check, shuffle_check_clear);
}

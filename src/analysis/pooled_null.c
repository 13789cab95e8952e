#include "analysis/pooled_null.h"

#include "analysis/replicates.h"
#include "infer/screen.h"

#include <string.h>

enum {
    COUNTED_WHOLE = 1 << 16, /* a family up to this size has even its weakest keys counted */
    PAIRS_IN_A_SHARE = 1 << 20,
    LEAST_PASSES = 20 /* over the family, among all the permutations */
};

/* In a larger family, weaker edges are spared their exact tests, and are never kept. */
static const double weakest_p = 0.1;

typedef struct {
    Replication replication;
    double least_key;
    size_t shares;    /* each permutation counts one in this many tiles */
    double *permuted; /* the count in each bin, over all permutations */
} KeyCounts;

static void count_tile(const Tile *tile, double least_key, double *counts)
{
    for (size_t row = 0; row < tile->block.rows; row++) {
        RowPairs pairs;
        row_pairs_find(&pairs, &tile->block, row, tile->key, least_key);
        for (size_t i = 0; i < pairs.count; i++)
            counts[key_bin(tile->key[row_pairs_place(&pairs, i)])]++;
    }
}

/* A replicate's seed is random, so every tile has the same chance of being counted. */
static bool measure(const Replication *replication, Analysis *replicate, double *out,
                    Progress *progress, Error *err)
{
    const KeyCounts *self = (const KeyCounts *)replication;
    if (self->least_key > 0 && !screen_if_it_pays(&replicate->network->test, err))
        return false;
    const EdgeSource *source = &replicate->network->test->source;
    const size_t side = source_tile_side(source);
    g_autoptr(Tile) tile = tile_new(source);
    size_t turn = replicate->settings.seed;
    memset(out, 0, KEY_BINS * sizeof *out);
    for (size_t from = 0; from < source->family.from_end; from += side) {
        for (size_t to = from; to < source->family.features; to += side) {
            const Block block = family_block(source->family, side, from, to);
            if (!block_has_pairs(&block) || turn++ % self->shares || progress_cancelled(progress))
                continue;
            tile->least_key = self->least_key;
            tile->least_size = INFINITY;
            tile_fill(tile, source, from, to);
            count_tile(tile, self->least_key, out);
        }
    }
    return progress_check(progress, err);
}

static void merge(Replication *replication, const ReplicateValues *batch, size_t count)
{
    double *permuted = ((KeyCounts *)replication)->permuted;
    for (const ReplicateValues *one = batch; one < batch + count; one++)
        for (size_t bin = 0; bin < KEY_BINS; bin++)
            permuted[bin] += one->values[bin];
}

static bool count_observed(const EdgeSource *source, double least_key, PooledNull *pooled,
                           Progress *progress, Error *err)
{
    g_autoptr(KeyHistogram) histogram =
        key_histogram_new(family_size(source->family), least_key, INFINITY);
    if (!sweep(source, key_histogram_consumer(histogram), NULL, "counting edges", progress, err))
        return false;
    key_histogram_finish(histogram);
    for (size_t bin = key_bin(least_key); bin < KEY_BINS; bin++)
        pooled->observed[bin] = key_histogram_count(histogram, bin);
    return true;
}

/* If R of the data's edges reach a key, and V of those of B permutations, the rate is
 * (V + R)/((B + 1) R). The data count as one more permutation, as they do in a permutation p-value.
 * An edge's own p-value is a floor, as it is for every other procedure. */
static void estimate_rates(const KeyCounts *counts, NullDistribution null_distribution,
                           PooledNull *pooled)
{
    const double draws = (double)replicates_succeeded(&pooled->replicates) + 1;
    const double shares = (double)counts->shares;
    double real = 0;
    double chance = 0;
    for (size_t bin = KEY_BINS; bin-- > 0;) {
        real += (double)pooled->observed[bin];
        chance += shares * counts->permuted[bin];
        if (pooled->observed[bin] > 0)
            pooled->rates[bin] = fmax((chance + fmax(real, shares)) / (draws * real),
                                      key_probability(null_distribution, key_bin_start(bin)));
    }
}

/* The edges of one permutation rise and fall together, so many permutations of a share of the
 * family each say more than a few of the whole. */
static PooledNull *permute(const Analysis *analysis, Progress *progress, Error *err)
{
    const Test *test = analysis->network->test;
    const size_t count = settings_resamples(&analysis->settings, USUAL_POOLED_RESAMPLES);
    const size_t pairs = family_size(test->source.family);
    g_autoptr(PooledNull) pooled = g_atomic_rc_box_new0(PooledNull);
    g_autofree double *permuted = NEW(double, KEY_BINS);
    KeyCounts self = { { analysis, "permuting", DRAW_UNDER_NULL, .doubles = KEY_BINS, measure,
                         merge },
                       pairs <= COUNTED_WHOLE
                           ? 0
                           : key_bin_start(key_bin_reaching(test->null_distribution, weakest_p)),
                       MAX(MIN(pairs / PAIRS_IN_A_SHARE, count / LEAST_PASSES), 1),
                       permuted };
    if (!count_observed(&test->source, self.least_key, pooled, progress, err) ||
        !replicates_run(&self.replication, count, &pooled->replicates, progress, err))
        return NULL;
    estimate_rates(&self, test->null_distribution, pooled);
    return g_steal_pointer(&pooled);
}

PooledNull *pooled_null_new(const Analysis *analysis, Progress *progress, Error *err)
{
    if (design_of(analysis->cohort).kind != &two_groups_design)
        fail_usage(err, "the fdr threshold compares just two groups; name them in --group, or use "
                        "--threshold by");
    else if (analysis->settings.population_is_pooled)
        fail_usage(err, "the fdr threshold exchanges labels, so it needs --population own");
    else if (!test_has_p(analysis->network->test))
        fail(err, "FDR needs p-values, and these edges have none; use abs or top");
    else
        return permute(analysis, progress, err);
    return NULL;
}

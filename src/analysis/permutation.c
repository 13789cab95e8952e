#include "analysis/permutation.h"

#include "analysis/replicates.h"
#include "base/numeric.h"
#include "infer/rough_keys.h"

#include <gsl/gsl_cdf.h>

/* A permuted statistic this close to the observed one is the same, but for rounding. */
static const double rounding = 1e-10;

typedef struct {
    Replication replication;
    Permutations *permutations;
    size_t done, reaching_squares;
} PermutationCounts;

typedef struct {
    Test test;
    Test *observed;
    const Permutations *permutations; /* the network's */
} PermutedTest;

/* What a replicate's values hold. */
typedef struct {
    double largest, squares;
    uint8_t reached[]; /* for each pair, 1 if its statistic reached the data's */
} Summary;

typedef struct {
    Consumer consumer;
    Family family;
    NullDistribution null_distribution;
    const double *observed;
    Summary *summary;
} Summariser;

/* If the edges have no common null distribution, a key is −log p. The statistic is then the normal
 * deviate with that two-sided p-value. */
static double statistic_of(NullDistribution null_distribution, double key)
{
    if (null_distribution.kind != KEY_IS_SURPRISAL)
        return key;
    return key < 700 ? gsl_cdf_ugaussian_Qinv(exp(-key) / 2) : sqrt(2 * key);
}

/* An undefined statistic counts as reaching the observed one, which is conservative. The observed
 * one must then count towards the maximum, or an adjusted p-value could be below the edge's own. */
static void summarise(const double *statistics, const double *observed, size_t count,
                      Summary *summary)
{
    const double squares = vector_dot(statistics, statistics, count);
    if (!isnan(squares) && vector_count_reaching(statistics, count, summary->largest) == 0) {
        summary->squares += squares;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const bool is_defined = !isnan(statistics[i]);
        summary->largest = at_least(summary->largest, is_defined ? statistics[i] : observed[i]);
        summary->squares += is_defined ? statistics[i] * statistics[i] : 0;
    }
}

VECTORISED static void flag_reaching(const double *statistics, const double *observed, size_t count,
                                     uint8_t *restrict reached)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        reached[i] = (uint8_t) !(statistics[i] * (1 + rounding) < observed[i]);
}

static void summarise_tile(Consumer *consumer, const Tile *tile, size_t thread G_GNUC_UNUSED)
{
    const Summariser *self = (const Summariser *)consumer;
    const Block *block = &tile->block;
    for (size_t row = 0; row < block->rows && block_first_column(block, row) < block->columns;
         row++) {
        const size_t first = block_first_column(block, row);
        const size_t count = block->columns - first;
        const size_t pair = family_index(self->family, block->row + row, block->column + first);
        const double *keys = tile->key + row * block->columns + first;
        double statistics[LONGEST_SIDE];
        const bool converts = self->null_distribution.kind == KEY_IS_SURPRISAL;
        for (size_t c = 0; converts && c < count; c++)
            statistics[c] = statistic_of(self->null_distribution, keys[c]);
        const double *own = converts ? statistics : keys;
        summarise(own, self->observed + pair, count, self->summary);
        flag_reaching(own, self->observed + pair, count, self->summary->reached + pair);
    }
}

/* A replicate has one thread, so its tiles can all add to one summary. */
static bool summarise_keys(const EdgeSource *source, Summariser summariser, Progress *progress,
                           Error *err)
{
    *summariser.summary = (Summary){ 0 };
    return sweep(source, &summariser.consumer, NULL, "collecting edges", progress, err);
}

/* By the triangle inequality, the root of the sum of squares errs by no more than this. */
static bool settles_squares(const RoughKeys *rough, double squares, const Permutations *observed)
{
    return fabs(sqrt(squares) - sqrt(observed->squares)) >
           rough->relative * sqrt(squares) + rough->absolute * sqrt((double)observed->pairs);
}

static bool measure(const Replication *replication, Analysis *replicate, double *out,
                    Progress *progress, Error *err)
{
    const Permutations *observed = ((const PermutationCounts *)replication)->permutations;
    const Test *test = replicate->network->test;
    const Summariser summariser = { { .digest = summarise_tile },
                                    test->source.family,
                                    test->null_distribution,
                                    observed->statistics,
                                    (Summary *)(void *)out };
    g_autoptr(RoughKeys) rough = rough_keys_new(test, observed->statistics);
    if (rough && !summarise_keys(&rough->source, summariser, progress, err))
        return false;
    return (rough && settles_squares(rough, summariser.summary->squares, observed)) ||
           summarise_keys(&test->source, summariser, progress, err);
}

VECTORISED static void add_reached(const uint8_t *reached, size_t pairs, uint32_t *counts)
{
#pragma omp simd
    for (size_t i = 0; i < pairs; i++)
        counts[i] += reached[i];
}

static void merge(Replication *replication, const ReplicateValues *batch, size_t count)
{
    PermutationCounts *self = (PermutationCounts *)replication;
    Permutations *permutations = self->permutations;
    for (const ReplicateValues *one = batch; one < batch + count; one++) {
        const Summary *summary = (const Summary *)(const void *)one->values;
        add_reached(summary->reached, permutations->pairs, permutations->reached);
        permutations->maxima[self->done++] = summary->largest * (1 + rounding);
        self->reaching_squares += summary->squares * (1 + rounding) >= permutations->squares;
    }
}

static bool observe(const Test *test, Permutations *permutations, Progress *progress, Error *err)
{
    double *statistics = permutations->statistics;
    EdgeCollector keys = collector_of(&test->source, BY_KEY, 0, statistics);
    if (!sweep(&test->source, &keys.consumer, NULL, "collecting edges", progress, err))
        return false;
    for (size_t i = 0; i < permutations->pairs; i++)
        statistics[i] = statistic_of(test->null_distribution, statistics[i]);
    Summary summary = { 0 };
    summarise(statistics, statistics, permutations->pairs, &summary);
    permutations->largest = summary.largest;
    permutations->squares = summary.squares;
    return true;
}

static Permutations *permute(const Analysis *analysis, const Test *observed, Progress *progress,
                             Error *err)
{
    const size_t count = settings_resamples(&analysis->settings, USUAL_RESAMPLES);
    const size_t pairs = family_size(observed->source.family);
    g_autoptr(Permutations) permutations = g_atomic_rc_box_new0(Permutations);
    *permutations = (Permutations){ .pairs = pairs,
                                    .statistics = NEW_LARGE(double, pairs, err),
                                    .reached = NEW(uint32_t, pairs),
                                    .maxima = NEW(double, count) };
    if (!permutations->statistics || !observe(observed, permutations, progress, err))
        return NULL;
    PermutationCounts self = {
        { analysis, "permuting",
          analysis->settings.measure->depends_on_n ? DRAW_UNDER_NULL : DRAW_UNDER_NULL_WITH_NOISE,
          .doubles = (sizeof(Summary) + pairs) / sizeof(double) + 1, measure, merge },
        .permutations = permutations
    };
    if (!replicates_run(&self.replication, count, &permutations->replicates, progress, err))
        return NULL;
    vector_sort(permutations->maxima, self.done);
    permutations->largest_p = permutations_max_p(permutations, permutations->largest);
    permutations->squares_p = (double)(self.reaching_squares + 1) / (double)(self.done + 1);
    return g_steal_pointer(&permutations);
}

static void fill(const EdgeSource *source, Tile *tile)
{
    const PermutedTest *self = (const PermutedTest *)source;
    const Block *block = &tile->block;
    const double all = (double)replicates_succeeded(&self->permutations->replicates) + 1;
    /* least_key is on the scale of the permutation keys, so it cannot be passed on as it is. */
    const bool is_tested = tile->least_key < ESTIMATES_ONLY;
    tile->least_key = is_tested ? 0 : ESTIMATES_ONLY;
    self->observed->source.fill(&self->observed->source, tile);
    for (size_t row = 0; is_tested && row < block->rows; row++) {
        for (size_t c = block_first_column(block, row); c < block->columns; c++) {
            const size_t at = row * block->columns + c;
            const double size = statistic_of(self->observed->null_distribution, tile->key[at]);
            const size_t pair = family_index(source->family, block->row + row, block->column + c);
            tile->statistic[at] = copysign(size, tile->estimate[at]);
            /* The key is −log p, with p = (b + 1)/(B + 1) if b of B permutations reach the
             * statistic (Phipson and Smyth 2010). The tiny last term ranks equal p-values by their
             * statistics. */
            tile->key[at] =
                log(all / (self->permutations->reached[pair] + 1)) + 1e-12 * (2 - 1 / (1 + size));
        }
    }
}

static void release(EdgeSource *source)
{
    test_free(((PermutedTest *)source)->observed);
    g_free(source);
}

Network *permutation_network(const Analysis *analysis, Progress *progress, Error *err)
{
    const AnalysisSettings plain = settings_without_resampling(&analysis->settings);
    Network *network = network_new(analysis->fit, &plain, false, NULL, progress, err);
    if (!network)
        return NULL;
    network->permutations = permute(analysis, network->test, progress, err);
    if (!network->permutations) {
        network_unref(network);
        return NULL;
    }
    PermutedTest *permuted = NEW(PermutedTest, 1);
    *permuted = (PermutedTest){ *network->test, network->test, network->permutations };
    permuted->test.source.fill = fill;
    permuted->test.source.free = release;
    permuted->test.null_distribution = (NullDistribution){ KEY_IS_SURPRISAL, .df = NAN };
    permuted->test.underlying = network->test;
    network->test = &permuted->test;
    return network;
}

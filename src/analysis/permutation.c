#include "analysis/permutation.h"

#include "analysis/replicates.h"
#include "base/numeric.h"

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

/* Appends two numbers to the statistics: the largest of them, and the sum of their squares. */
VECTORISED static void summarise(double *statistics, size_t pairs)
{
    double largest = 0;
    double squares = 0;
#pragma omp simd reduction(max : largest) reduction(+ : squares)
    for (size_t i = 0; i < pairs; i++) {
        const double value = statistics[i] >= 0 ? statistics[i] : 0;
        largest = value > largest ? value : largest;
        squares += value * value;
    }
    statistics[pairs] = largest;
    statistics[pairs + 1] = squares;
}

/* If the edges have no common null distribution, a key is −log p. The statistic is then the normal
 * deviate with that two-sided p-value. */
static double statistic_of(NullDistribution null_distribution, double key)
{
    if (null_distribution.kind != KEY_IS_SURPRISAL)
        return key;
    return key < 700 ? gsl_cdf_ugaussian_Qinv(exp(-key) / 2) : sqrt(2 * key);
}

static bool collect_statistics(const Test *test, double *out, Progress *progress, Error *err)
{
    EdgeCollector keys = collector_of(&test->source, BY_KEY, 0, out);
    if (!sweep(&test->source, &keys.consumer, NULL, "collecting edges", progress, err))
        return false;
    const size_t pairs = family_size(test->source.family);
    for (size_t i = 0; test->null_distribution.kind == KEY_IS_SURPRISAL && i < pairs; i++)
        out[i] = statistic_of(test->null_distribution, out[i]);
    summarise(out, pairs);
    return true;
}

static bool measure(const Replication *replication G_GNUC_UNUSED, Analysis *replicate, double *out,
                    Progress *progress, Error *err)
{
    return collect_statistics(replicate->network->test, out, progress, err);
}

/* An undefined permuted statistic counts as reaching the observed one, which is conservative.
 * Returns the largest that was reached so, which must count towards the permutation's maximum too,
 * or an adjusted p-value could be below the edge's own. */
VECTORISED static double add_reaching(const double *observed, const double *permuted, size_t pairs,
                                      uint32_t *reached)
{
    double largest = 0;
#pragma omp simd reduction(max : largest)
    for (size_t i = 0; i < pairs; i++) {
        reached[i] += !(permuted[i] * (1 + rounding) < observed[i]) ? 1U : 0U;
        const double assumed = permuted[i] != permuted[i] ? observed[i] : 0;
        largest = assumed > largest ? assumed : largest;
    }
    return largest;
}

static void merge(Replication *replication, const ReplicateValues *batch, size_t count)
{
    PermutationCounts *self = (PermutationCounts *)replication;
    Permutations *permutations = self->permutations;
    const size_t pairs = permutations->pairs;
    for (const ReplicateValues *one = batch; one < batch + count; one++) {
        const double assumed =
            add_reaching(permutations->statistics, one->values, pairs, permutations->reached);
        permutations->maxima[self->done++] = fmax(one->values[pairs], assumed) * (1 + rounding);
        self->reaching_squares += one->values[pairs + 1] * (1 + rounding) >= permutations->squares;
    }
}

static Permutations *permute(const Analysis *analysis, const Test *observed, Progress *progress,
                             Error *err)
{
    const size_t count = settings_resamples(&analysis->settings, USUAL_RESAMPLES);
    const size_t pairs = family_size(observed->source.family);
    g_autoptr(Permutations) permutations = g_atomic_rc_box_new0(Permutations);
    *permutations = (Permutations){ .pairs = pairs,
                                    .statistics = NEW_LARGE(double, pairs + 2, err),
                                    .reached = NEW(uint32_t, pairs),
                                    .maxima = NEW(double, count) };
    if (!permutations->statistics ||
        !collect_statistics(observed, permutations->statistics, progress, err))
        return NULL;
    permutations->largest = permutations->statistics[pairs];
    permutations->squares = permutations->statistics[pairs + 1];
    PermutationCounts self = {
        { analysis, "permuting",
          analysis->settings.measure->depends_on_n ? DRAW_UNDER_NULL : DRAW_UNDER_NULL_WITH_NOISE,
          .doubles = pairs + 2, measure, merge },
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

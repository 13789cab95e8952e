/* Percentile intervals (Efron and Tibshirani 1993, chapter 13) need only the tails of each edge's
 * replicates, so only those are kept. */
#include "analysis/bootstrap.h"

#include "analysis/replicates.h"
#include "base/numeric.h"

enum { MERGED_AT_ONCE = 8 };

/* Running sums for LANES pairs side by side, so that vector instructions update them together. */
typedef struct {
    Lanes count, mean, squares, kept;
} LaneSums;

typedef struct {
    Replication replication;
    size_t pairs, blocks; /* of LANES pairs */
    size_t depth;         /* the values kept in each tail */
    LaneSums *sums;
    /* For each block, its `depth` least values, and then the least of their negatives. */
    Lanes *tails;
} BootstrapSums;

/* Replaces each key by 1 if its edge is kept, or else 0; by NaN if nothing is decided. */
static void mark_kept(const Decision *decision, Family family, const double *estimates,
                      double *keys)
{
    size_t pair = 0;
    for (uint32_t from = 0; from < family.features; from++)
        for (size_t to = family_first_to(family, from); to < family.features; to++, pair++) {
            const Edge edge = { from, (uint32_t)to, .estimate = estimates[pair],
                                .key = keys[pair] };
            keys[pair] = decision->decides ? (double)cut_keeps(&decision->cut, &edge) : NAN;
        }
}

/* Writes each edge's estimate, and then whether it is kept. Both are collected during the scan,
 * which may skip the tests of weak edges. If the cut turns out to lie among those, a second pass
 * collects the exact keys. */
static bool measure(const Replication *replication, Analysis *replicate, double *out,
                    Progress *progress, Error *err)
{
    const BootstrapSums *self = (const BootstrapSums *)replication;
    const size_t padded = self->blocks * LANES;
    for (size_t pair = self->pairs; pair < padded; pair++)
        out[pair] = out[padded + pair] = NAN;
    const EdgeSource *source = analysis_source(replicate);
    EdgeCollector estimates = collector_of(source, BY_SIZE, ESTIMATES_ONLY, out);
    EdgeCollector keys = collector_of(source, BY_KEY, ESTIMATES_ONLY, out + padded);
    estimates.consumer.next = &keys.consumer;
    const ScanRequest request = { replicate->network, replicate->settings.threshold,
                                  replicate->demand };
    replicate->scan = scan_new(&request, &estimates.consumer, progress, err);
    if (!replicate->scan || !analysis_run(replicate, STAGE_VERDICT, progress, err))
        return false;
    const Decision *decision = &replicate->verdict->decision;
    keys.consumer.least_key = cut_least_key(decision->decides ? &decision->cut : NULL);
    if (keys.consumer.least_key < keys.exact_from &&
        !sweep(source, &keys.consumer, NULL, "collecting edges", progress, err))
        return false;
    mark_kept(decision, source->family, estimates.out, keys.out);
    return true;
}

/* Adding 0 keeps the compiler from branching around the store that follows. */
static inline double at_most(double value, double most)
{
    return (value < most ? value : most) + 0.0;
}

/* Enters the values in their sorted tails, unless none beats the last. */
static inline void keep_least(Lanes *tail, size_t depth, const double *restrict values, double sign)
{
    bool enters = false;
    for (size_t l = 0; l < LANES; l++)
        enters |= sign * values[l] < tail[depth - 1][l];
    if (!enters)
        return;
    for (size_t at = depth - 1; at > 0; at--) {
#pragma omp simd
        for (size_t l = 0; l < LANES; l++)
            tail[at][l] = at_most(at_least(sign * values[l], tail[at - 1][l]), tail[at][l]);
    }
#pragma omp simd
    for (size_t l = 0; l < LANES; l++)
        tail[0][l] = at_most(sign * values[l], tail[0][l]);
}

/* The running mean and sum of squares of Welford (1962); an undefined value changes nothing. */
VECTORISED static void add_to_block(LaneSums *sums, Lanes *tails, size_t depth,
                                    const double *values, const double *kept)
{
#pragma omp simd
    for (size_t l = 0; l < LANES; l++) {
        const bool is_defined = values[l] == values[l];
        const double value = is_defined ? values[l] : sums->mean[l];
        const double gap = value - sums->mean[l];
        sums->count[l] += is_defined ? 1 : 0;
        sums->mean[l] += gap / at_least(sums->count[l], 1);
        sums->squares[l] += gap * (value - sums->mean[l]);
        sums->kept[l] += kept[l];
    }
    keep_least(tails, depth, values, 1);
    keep_least(tails + depth, depth, values, -1);
}

/* A block stays in cache for the whole batch. */
static void merge(Replication *replication, const ReplicateValues *batch, size_t count)
{
    const BootstrapSums *self = (const BootstrapSums *)replication;
#pragma omp parallel for if (threads_are_worthwhile(self->pairs * count))
    for (size_t b = 0; b < self->blocks; b++)
        for (size_t i = 0; i < count; i++)
            add_to_block(&self->sums[b], self->tails + 2 * b * self->depth, self->depth,
                         batch[i].values + b * LANES, batch[i].values + (self->blocks + b) * LANES);
}

/* R's default quantile: type 7 of Hyndman and Fan (1996). */
static double quantile(Lanes *tail, size_t lane, double count, double share)
{
    const double place = (count - 1) * share;
    const size_t below = (size_t)place;
    return tail[below][lane] + (place - floor(place)) * (tail[below + 1][lane] - tail[below][lane]);
}

static void finish(const BootstrapSums *self, double share, Bootstrap *bootstrap)
{
    const double done = (double)replicates_succeeded(&bootstrap->replicates);
    for (size_t pair = 0; pair < self->pairs; pair++) {
        const LaneSums *sums = &self->sums[pair / LANES];
        Lanes *tails = self->tails + 2 * (pair / LANES) * self->depth;
        const size_t l = pair % LANES;
        const double count = sums->count[l];
        /* An edge that is undefined in over a fifth of the replicates gets no interval. */
        const bool sound = count >= 0.8 * done;
        bootstrap->se[pair] = sound ? sqrt(sums->squares[l] / (count - 1)) : NAN;
        bootstrap->lower[pair] = sound ? quantile(tails, l, count, share) : NAN;
        bootstrap->upper[pair] = sound ? -quantile(tails + self->depth, l, count, share) : NAN;
        bootstrap->frequency[pair] = sums->kept[l] / done;
    }
}

size_t bootstrap_resamples(const AnalysisSettings *settings, Error *err)
{
    const size_t count = settings_resamples(settings, USUAL_RESAMPLES);
    const double share = (1 - settings->level) / 2;
    if ((double)(count + 1) * share >= 1 - 1e-9)
        return count;
    fail_usage(err, "%zu resamples are too few for a %.10g%% interval, which takes %.0f", count,
               100 * settings->level, ceil(1 / share - 1 - 1e-9));
    return 0;
}

Bootstrap *bootstrap_new(const Analysis *analysis, Progress *progress, Error *err)
{
    const size_t count = bootstrap_resamples(&analysis->settings, err);
    if (count == 0)
        return NULL;
    const double share = (1 - analysis->settings.level) / 2;
    const size_t pairs = family_size(analysis_source(analysis)->family);
    const size_t depth = (size_t)((double)count * share) + 2;
    const size_t blocks = (pairs + LANES - 1) / LANES;
    g_autofree LaneSums *sums = NEW(LaneSums, blocks);
    g_autofree Lanes *tails = NEW_LARGE(Lanes, 2 * depth * blocks, err);
    g_autoptr(Bootstrap) bootstrap = g_atomic_rc_box_new0(Bootstrap);
    bootstrap->se = NEW_LARGE(double, 4 * pairs, err);
    if (!tails || !bootstrap->se)
        return NULL;
    bootstrap->lower = bootstrap->se + pairs;
    bootstrap->upper = bootstrap->lower + pairs;
    bootstrap->frequency = bootstrap->upper + pairs;
    for (size_t at = 0; at < 2 * depth * blocks; at++)
        vector_fill(tails[at], LANES, INFINITY);
    const Replication replication = { .analysis = analysis,
                                      .phase = "bootstrapping",
                                      .draw_kind = DRAW_WITH_REPLACEMENT,
                                      .demand.reads = READS_DECISIONS,
                                      .doubles = 2 * blocks * LANES,
                                      .measure = measure,
                                      .merge = merge,
                                      .least_batch = MIN(depth, MERGED_AT_ONCE) };
    BootstrapSums self = { replication, pairs, blocks, depth, sums, tails };
    if (!replicates_run(&self.replication, count, &bootstrap->replicates, progress, err))
        return NULL;
    finish(&self, share, bootstrap);
    return g_steal_pointer(&bootstrap);
}

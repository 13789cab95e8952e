/* Percentile intervals need only the tails of each edge's replicates, so only those are kept. */
#include "base/numeric.h"
#include "resample/replicates.h"
#include "resample/resample.h"

typedef struct {
    double count, mean, squares, kept;
    double bars[2]; /* the last of each tail, which is seldom beaten and far away in memory */
} Moments;

typedef struct {
    Study study;
    size_t pairs, depth;
    Moments *moments;
    double
        *tails; /* for each pair, its `depth` least values, and as many least of their negatives */
} Resampler;

/* Replaces each key by 1 if its edge is kept, or else 0; by NaN if nothing is decided. */
static void mark_kept(const Decision *decision, size_t features, const double *estimates,
                      double *keys)
{
    size_t pair = 0;
    for (uint32_t from = 0; from < features; from++) {
        for (uint32_t to = from + 1; to < features; to++, pair++) {
            const Edge edge = { from, to, .estimate = estimates[pair], .key = keys[pair] };
            keys[pair] = decision->decides ? (double)cut_keeps(&decision->cut, &edge) : NAN;
        }
    }
}

/* The edges are collected in the pass that the verdict needs anyway. */
static bool measure(const Study *study, Analysis *replicate, double *out, Progress *progress,
                    Error *err)
{
    replicate->network = network_prepare(replicate->fit, &replicate->settings, NULL, progress, err);
    if (!replicate->network)
        return false;
    const EdgeSource *source = analysis_source(replicate);
    Collector estimates = collector_of(source, BY_SIZE, out);
    Collector keys = collector_of(source, BY_KEY, out + ((const Resampler *)study)->pairs);
    estimates.consumer.next = &keys.consumer;
    if (!network_scan(replicate->network, 0, &estimates.consumer, progress, err) ||
        !analysis_run(replicate, STAGE_VERDICT, 0, progress, err))
        return false;
    mark_kept(&replicate->verdict->decision, source->features, estimates.out, keys.out);
    return true;
}

/* Enters a value in a tail that has had `seen` before; returns the bar for the next. */
static double keep_least(double *tail, size_t depth, size_t seen, double value)
{
    size_t at = MIN(seen, depth - 1);
    for (; at > 0 && tail[at - 1] > value; at--)
        tail[at] = tail[at - 1];
    tail[at] = value;
    return tail[depth - 1];
}

static void merge(Study *study, size_t number G_GNUC_UNUSED, const double *measured)
{
    const Resampler *self = (const Resampler *)study;
#pragma omp parallel for if (threads_pay(self->pairs))
    for (size_t pair = 0; pair < self->pairs; pair++) {
        Moments *moments = &self->moments[pair];
        const double value = measured[pair];
        moments->kept += measured[self->pairs + pair];
        if (isnan(value))
            continue;
        const size_t seen = (size_t)moments->count;
        const double gap = value - moments->mean;
        moments->mean += gap / ++moments->count;
        moments->squares += gap * (value - moments->mean);
        for (size_t side = 0; side < 2; side++) {
            const double entry = side ? -value : value;
            if (seen == 0 || entry < moments->bars[side])
                moments->bars[side] = keep_least(self->tails + (2 * pair + side) * self->depth,
                                                 self->depth, seen, entry);
        }
    }
}

/* R's default quantile. */
static double quantile(const double *tail, double count, double share)
{
    const double place = (count - 1) * share;
    const size_t below = (size_t)place;
    return tail[below] + (place - floor(place)) * (tail[below + 1] - tail[below]);
}

static void finish(const Resampler *self, double share, Bootstrap *bootstrap)
{
    const double done = (double)attempts_done(&bootstrap->attempts);
    for (size_t pair = 0; pair < self->pairs; pair++) {
        const Moments *moments = &self->moments[pair];
        const double *tails = self->tails + 2 * pair * self->depth;
        /* An edge that is often undefined has no interval to speak of. */
        const bool sound = moments->count >= 0.8 * done;
        bootstrap->se[pair] = sound ? sqrt(moments->squares / (moments->count - 1)) : NAN;
        bootstrap->lower[pair] = sound ? quantile(tails, moments->count, share) : NAN;
        bootstrap->upper[pair] =
            sound ? -quantile(tails + self->depth, moments->count, share) : NAN;
        bootstrap->frequency[pair] = moments->kept / done;
    }
}

Bootstrap *bootstrap_new(const Analysis *analysis, Progress *progress, Error *err)
{
    const size_t count = settings_resamples(&analysis->settings, USUAL_RESAMPLES);
    const double share = (1 - analysis->settings.level) / 2;
    if ((double)(count + 1) * share < 1 - 1e-9) {
        fail_usage(err, "%zu resamples are too few for a %.10g%% interval, which takes %.0f", count,
                   100 * analysis->settings.level, ceil(1 / share - 1 - 1e-9));
        return NULL;
    }
    const size_t pairs = pair_count(cohort_features(analysis->cohort));
    const size_t depth = (size_t)((double)count * share) + 2;
    g_autofree Moments *moments = NEW(Moments, pairs);
    g_autofree double *tails = NEW_LARGE(double, 2 * depth * pairs, err);
    g_autoptr(Bootstrap) bootstrap = g_atomic_rc_box_new0(Bootstrap);
    bootstrap->se = NEW_LARGE(double, 4 * pairs, err);
    if (!tails || !bootstrap->se)
        return NULL;
    bootstrap->lower = bootstrap->se + pairs;
    bootstrap->upper = bootstrap->lower + pairs;
    bootstrap->frequency = bootstrap->upper + pairs;
    vector_fill(tails, 2 * depth * pairs, INFINITY);
    Resampler self = { { analysis, "bootstrapping", &redraw_people, 2 * pairs, measure, merge },
                       pairs,
                       depth,
                       moments,
                       tails };
    if (!replicates_run(&self.study, count, &bootstrap->attempts, progress, err))
        return NULL;
    finish(&self, share, bootstrap);
    return g_steal_pointer(&bootstrap);
}

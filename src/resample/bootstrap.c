/* Percentile intervals need only the tails of each edge's replicates, so only those are kept. */
#include "base/numeric.h"
#include "resample/replicates.h"
#include "resample/resample.h"

typedef struct {
    double count, mean, squares, kept;
} Moments;

typedef struct {
    Study study;
    size_t pairs, depth;
    Moments *moments;
    double
        *tails; /* for each pair, its `depth` least values, and as many least of their negatives */
} Resampler;

static bool measure(const Study *study, Analysis *replicate, double *out, Progress *progress,
                    Error *err)
{
    if (!analysis_run(replicate, STAGE_VERDICT, 0, progress, err))
        return false;
    const Decision *decision = &replicate->verdict->decision;
    const size_t pairs = ((const Resampler *)study)->pairs;
    vector_fill(out + pairs, pairs, NAN);
    return replicates_collect(analysis_source(replicate), false, out,
                              decision->decides ? &decision->cut : NULL, out + pairs, progress,
                              err);
}

static void keep_least(double *tail, size_t depth, double value)
{
    size_t at = depth - 1;
    if (value >= tail[at])
        return;
    for (; at > 0 && tail[at - 1] > value; at--)
        tail[at] = tail[at - 1];
    tail[at] = value;
}

static void merge(Study *study, size_t number G_GNUC_UNUSED, const double *measured)
{
    const Resampler *self = (const Resampler *)study;
    for (size_t pair = 0; pair < self->pairs; pair++) {
        Moments *moments = &self->moments[pair];
        const double value = measured[pair];
        moments->kept += measured[self->pairs + pair];
        if (isnan(value))
            continue;
        const double gap = value - moments->mean;
        moments->mean += gap / ++moments->count;
        moments->squares += gap * (value - moments->mean);
        keep_least(self->tails + 2 * pair * self->depth, self->depth, value);
        keep_least(self->tails + (2 * pair + 1) * self->depth, self->depth, -value);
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

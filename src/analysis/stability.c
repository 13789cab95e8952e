#include "analysis/stability.h"

#include "analysis/bootstrap.h"
#include "analysis/replicates.h"
#include "base/numeric.h"

#include <gsl/gsl_statistics_double.h>
#include <string.h>

/* The shares and the two bars are bootnet's defaults. */
enum { SHARES = 10, LEAST_SUBSAMPLES = 20 };
static const double least_dropped = 0.05, most_dropped = 0.75;
static const double least_correlation = 0.7, certainty = 0.95;

/* A replicate is each kind of centrality in turn, for every feature. */
typedef struct {
    Replication replication;
    size_t features;
    bool with_paths;
    const double *original;
    double *drawn; /* the replicates that succeeded */
    size_t count;
} Resamples;

static void flatten(const Centrality *all, size_t features, double *out)
{
    for (CentralityKind kind = 0; kind < CENTRALITY_KINDS; kind++)
        for (size_t f = 0; f < features; f++)
            *out++ = centrality_of_kind(&all[f], kind);
}

static bool measure(const Replication *replication, Analysis *replicate, double *out,
                    Progress *progress, Error *err)
{
    const Resamples *self = (const Resamples *)replication;
    if (!analysis_run(replicate, STAGE_VERDICT, progress, err))
        return false;
    g_autofree Centrality *all = self->with_paths ? centrality_find(replicate, progress, err)
                                                  : centrality_sums(replicate, progress, err);
    if (all)
        flatten(all, self->features, out);
    return all != NULL;
}

static void merge(Replication *replication, const ReplicateValues *batch, size_t count)
{
    Resamples *self = (Resamples *)replication;
    for (size_t i = 0; i < count; i++)
        memcpy(self->drawn + self->count++ * replication->doubles, batch[i].values,
               replication->doubles * sizeof(double));
}

/* R's default quantiles, of the replicates' values at one place. `room` holds one of each. */
static void find_limits(const Resamples *self, size_t at, double *room, double *lower,
                        double *upper)
{
    const double tail = (1 - self->replication.analysis->settings.level) / 2;
    size_t defined = 0;
    for (size_t b = 0; b < self->count; b++) {
        room[defined] = self->drawn[b * self->replication.doubles + at];
        defined += isnan(room[defined]) ? 0 : 1;
    }
    vector_sort(room, defined);
    const bool is_sound = !isnan(self->original[at]) && 5 * defined >= 4 * self->count;
    *lower = is_sound ? gsl_stats_quantile_from_sorted_data(room, 1, defined, tail) : NAN;
    *upper = is_sound ? gsl_stats_quantile_from_sorted_data(room, 1, defined, 1 - tail) : NAN;
}

static void find_intervals(const Resamples *self, CentralityIntervals *intervals)
{
    g_autofree double *room = NEW(double, self->count);
    for (CentralityKind kind = 0; kind < CENTRALITY_KINDS; kind++)
        for (size_t f = 0; f < self->features; f++)
            find_limits(self, kind * self->features + f, room, &intervals[f].lower[kind],
                        &intervals[f].upper[kind]);
}

/* Of one kind of centrality with the whole sample's, over the features that have both. It is NaN if
 * either is the same for all of those. */
static double agreement(const Resamples *self, const double *replicate, CentralityKind kind)
{
    const size_t p = self->features;
    g_autofree double *x = NEW(double, 2 * p);
    size_t count = 0;
    for (size_t at = kind * p; at < (kind + 1) * p; at++) {
        x[count] = self->original[at];
        x[p + count] = replicate[at];
        count += isnan(self->original[at] + replicate[at]) ? 0 : 1;
    }
    return count > 2 ? gsl_stats_correlation(x, 1, x + p, 1, count) : NAN;
}

/* A subsample that could not be analysed counts as one that disagrees. */
static bool is_stable(const Resamples *self, CentralityKind kind, size_t subsamples)
{
    size_t agreeing = 0;
    for (size_t b = 0; b < self->count; b++)
        agreeing +=
            agreement(self, self->drawn + b * self->replication.doubles, kind) > least_correlation;
    return (double)agreeing / (double)subsamples > certainty;
}

static bool is_unsettled(const Stability *stability, CentralityKind first)
{
    for (CentralityKind kind = first; kind < CENTRALITY_KINDS; kind++)
        if (stability->coefficient[kind] == 0)
            return true;
    return false;
}

/* From the largest share down, so that a stable network needs few of the subsamples. */
static bool drop_cases(Resamples *self, Stability *stability, Progress *progress, Error *err)
{
    progress_begin(progress, "dropping cases", SHARES);
    self->replication.draw_kind = DRAW_SUBSAMPLE;
    for (size_t step = SHARES; step-- > 0 && is_unsettled(stability, 0);) {
        self->replication.dropped =
            least_dropped + (most_dropped - least_dropped) * (double)step / (SHARES - 1);
        self->with_paths = is_unsettled(stability, CENTRALITY_CLOSENESS);
        self->count = 0;
        Error cause;
        if (!replicates_run(&self->replication, stability->subsamples, &(ReplicateCounts){ 0 },
                            &(Progress){ .parent = progress }, &cause) &&
            !progress_check(progress, err))
            return false;
        for (CentralityKind kind = 0; kind < CENTRALITY_KINDS; kind++)
            if (stability->coefficient[kind] == 0 && is_stable(self, kind, stability->subsamples))
                stability->coefficient[kind] = self->replication.dropped;
        progress_advance(progress, 1);
    }
    return true;
}

static Stability *stability_begin(const Resamples *self, size_t resamples, bool has_paths)
{
    Stability *stability =
        g_atomic_rc_box_alloc0(sizeof(Stability) + self->features * sizeof(CentralityIntervals));
    stability->subsamples = MAX(resamples / SHARES, LEAST_SUBSAMPLES);
    stability->skips_paths = has_paths && !self->with_paths;
    for (CentralityKind kind = 0; kind < CENTRALITY_KINDS; kind++) {
        const bool is_skipped = kind >= CENTRALITY_CLOSENESS && !self->with_paths;
        if (is_skipped || isnan(agreement(self, self->original, kind)))
            stability->coefficient[kind] = NAN;
    }
    return stability;
}

Stability *stability_new(const Analysis *analysis, Progress *progress, Error *err)
{
    const size_t p = cohort_features(analysis->cohort);
    const size_t doubles = CENTRALITY_KINDS * p;
    const size_t count = bootstrap_resamples(&analysis->settings, err);
    g_autofree Centrality *all = count ? centrality_find(analysis, progress, err) : NULL;
    g_autofree double *space =
        all ? NEW_LARGE(double, (1 + MAX(count, LEAST_SUBSAMPLES)) * doubles, err) : NULL;
    if (!space)
        return NULL;
    flatten(all, p, space);
    const size_t steps = centrality_path_steps(analysis, all);
    Resamples self = { { .analysis = analysis,
                         .phase = "bootstrapping centralities",
                         .draw_kind = DRAW_WITH_REPLACEMENT,
                         .demand.reads = READS_DECISIONS,
                         .doubles = doubles,
                         .measure = measure,
                         .merge = merge },
                       p,
                       .with_paths = steps <= MOST_RESAMPLED_PATH_STEPS,
                       .original = space,
                       .drawn = space + doubles };
    g_autoptr(Stability) stability = stability_begin(&self, count, steps != SIZE_MAX);
    if (!replicates_run(&self.replication, count, &stability->replicates, progress, err))
        return NULL;
    find_intervals(&self, stability->of_feature);
    return drop_cases(&self, stability, progress, err) ? g_steal_pointer(&stability) : NULL;
}

void stability_unref(Stability *stability)
{
    g_atomic_rc_box_release(stability);
}

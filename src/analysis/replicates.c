#include "analysis/replicates.h"

#include "base/numeric.h"

#include <string.h>

enum { BATCH_DOUBLES = 1 << 20, MOST_IN_A_BATCH = 128 }; /* for each thread */

static bool run_one(const Replication *replication, const Sampler *sampler, size_t number,
                    double *out, Progress *progress, Error *err)
{
    const Analysis *analysis = replication->analysis;
    AnalysisSettings settings = settings_without_resampling(&analysis->settings);
    Random random;
    random_seed(&random, (uint32_t)((settings.seed * MOST_RESAMPLES + number) % INT32_MAX));
    Cohort *cohort = sampler_draw(sampler, &random, err);
    settings.seed = random_index(&random, INT32_MAX);
    g_autoptr(Analysis) replicate = analysis_derive(analysis, &settings, replication->demand);
    replicate->demand.is_resample = true;
    replicate->dataset = dataset_ref(analysis->dataset);
    replicate->cohort = cohort;
    /* A covariate that was a factor stays one, however few samples of each level are drawn. */
    replicate->factors_like = analysis->fit->covariates;
    const Stages wanted = replication->needs_only_fit ? STAGE_FIT : STAGE_NETWORK;
    return replicate->cohort && analysis_run(replicate, wanted, progress, err) &&
           replication->measure(replication, replicate, out, progress, err);
}

typedef struct {
    bool ok;
    Error cause;
} ReplicateStatus;

bool replicates_run(Replication *replication, size_t count, ReplicateCounts *replicates,
                    Progress *progress, Error *err)
{
    /* Threads wait for each other only between batches, which matters when the cores are busy. */
    const size_t batch =
        MAX(threads_count() * CLAMP(BATCH_DOUBLES / replication->doubles, 1, MOST_IN_A_BATCH),
            replication->least_batch);
    g_autofree double *space = NEW_LARGE(double, batch * replication->doubles, err);
    g_autofree ReplicateStatus *outcomes = NEW(ReplicateStatus, batch);
    g_autofree ReplicateValues *measured = NEW(ReplicateValues, batch);
    g_autoptr(Sampler) sampler = space ? sampler_new(replication->analysis, replication->draw_kind,
                                                     replication->dropped, err)
                                       : NULL;
    if (!sampler)
        return false;
    *replicates = (ReplicateCounts){ .asked = count };
    progress_begin(progress, replication->phase, count);
    for (size_t done = 0; done < count; done += batch) {
        const size_t size = MIN(batch, count - done);
#pragma omp parallel for schedule(dynamic)
        for (size_t i = 0; i < size; i++) {
            threads_use(1); /* within this loop, even if OpenMP gave it only one thread */
            Progress own = { .parent = progress };
            outcomes[i].ok = progress_check(&own, &outcomes[i].cause) &&
                             run_one(replication, sampler, done + i + 1,
                                     space + i * replication->doubles, &own, &outcomes[i].cause);
            progress_advance(progress, 1);
        }
        if (!progress_check(progress, err))
            return false;
        size_t succeeded = 0;
        for (size_t i = 0; i < size; i++) {
            if (outcomes[i].ok)
                measured[succeeded++] =
                    (ReplicateValues){ done + i + 1, space + i * replication->doubles };
            else if (replicates->failed++ == 0)
                g_strlcpy(replicates->first_failure, outcomes[i].cause.message,
                          sizeof replicates->first_failure);
        }
        replication->merge(replication, measured, succeeded);
        if (5 * replicates->failed > count)
            return fail(err, "more than a fifth of the resamples failed; the first: %s",
                        replicates->first_failure);
    }
    return true;
}

static void collect(Consumer *consumer, const Tile *tile, size_t thread G_GNUC_UNUSED)
{
    EdgeCollector *self = (EdgeCollector *)consumer;
    self->exact_from = tile->least_key;
    const Block *block = &tile->block;
    for (size_t row = 0; row < block->rows; row++) {
        const size_t first = block_first_column(block, row);
        const size_t at = row * block->columns + first;
        const size_t index = family_index(self->family, block->row + row, block->column + first);
        if (first < block->columns)
            memcpy(self->out + index, tile_strengths(tile, self->ranking) + at,
                   (block->columns - first) * sizeof(double));
    }
}

EdgeCollector collector_of(const EdgeSource *source, Ranking ranking, double least_key, double *out)
{
    return (EdgeCollector){ .consumer = { .digest = collect, .least_key = least_key },
                            .family = source->family,
                            .ranking = ranking,
                            .out = out };
}

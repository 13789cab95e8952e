#include "resample/replicates.h"

#include "base/numeric.h"

#include <string.h>

enum { BATCH_DOUBLES = 1 << 20, MOST_IN_A_BATCH = 128 }; /* for each thread */

static bool run_one(const Study *study, const Cohort *base, size_t number, double *out,
                    Progress *progress, Error *err)
{
    const Analysis *analysis = study->analysis;
    Settings settings = settings_without_resampling(&analysis->settings);
    Random random;
    random_seed(&random, (uint32_t)((settings.fit.seed * MOST_RESAMPLES + number) % INT32_MAX));
    g_autoptr(Analysis) replicate = analysis_new(&settings);
    replicate->dataset = dataset_ref(analysis->dataset);
    replicate->cohort = study->redraw->draw(analysis->fit, base, &random, err);
    /* What was taken as a factor stays one, however few of each level are drawn. */
    replicate->settings.fit.like = analysis->fit->covariates;
    replicate->settings.fit.seed = random_index(&random, INT32_MAX);
    return replicate->cohort && analysis_run(replicate, STAGE_FIT, 0, progress, err) &&
           study->measure(study, replicate, out, progress, err);
}

typedef struct {
    bool ok;
    Error cause;
} Outcome;

bool replicates_run(Study *study, size_t count, Attempts *attempts, Progress *progress, Error *err)
{
    /* Threads wait for each other only between batches, which matters when the cores are busy. */
    const size_t batch =
        threads_count() * CLAMP(BATCH_DOUBLES / study->doubles, 1, MOST_IN_A_BATCH);
    g_autofree double *space = NEW_LARGE(double, batch * study->doubles, err);
    g_autofree Outcome *outcomes = NEW(Outcome, batch);
    Cohort base = *study->analysis->cohort;
    g_autoptr(gsl_matrix) prepared =
        study->redraw->prepare ? matrix_new(base.values->size1, base.values->size2, err) : NULL;
    if (!space || (study->redraw->prepare && !prepared))
        return false;
    if (prepared) {
        gsl_matrix_memcpy(prepared, base.values);
        study->redraw->prepare(study->analysis, prepared);
        base.values = prepared;
    }
    *attempts = (Attempts){ .asked = count };
    progress_begin(progress, study->phase, count);
    for (size_t done = 0; done < count; done += batch) {
        const size_t size = MIN(batch, count - done);
#pragma omp parallel for schedule(dynamic)
        for (size_t i = 0; i < size; i++) {
            Progress own = { .parent = progress };
            outcomes[i].ok = progress_check(&own, &outcomes[i].cause) &&
                             run_one(study, &base, done + i + 1, space + i * study->doubles, &own,
                                     &outcomes[i].cause);
            progress_advance(progress, 1);
        }
        if (!progress_check(progress, err))
            return false;
        for (size_t i = 0; i < size; i++) {
            if (outcomes[i].ok)
                study->merge(study, done + i + 1, space + i * study->doubles);
            else if (attempts->failed++ == 0)
                g_strlcpy(attempts->first_failure, outcomes[i].cause.message,
                          sizeof attempts->first_failure);
        }
        if (5 * attempts->failed > count)
            return fail(err, "more than a fifth of the resamples failed; the first: %s",
                        attempts->first_failure);
    }
    return true;
}

static void collect(Consumer *consumer, const Tile *tile, size_t thread G_GNUC_UNUSED)
{
    const Collector *self = (const Collector *)consumer;
    const Block *block = &tile->block;
    for (size_t row = 0; row < block->rows; row++) {
        const size_t first = block_first_column(block, row);
        const size_t at = row * block->columns + first;
        const size_t index = pair_index(self->features, block->row + row, block->column + first);
        if (first < block->columns)
            memcpy(self->out + index, tile_strengths(tile, self->ranking) + at,
                   (block->columns - first) * sizeof(double));
    }
}

Collector collector_of(const EdgeSource *source, Ranking ranking, double *out)
{
    const double least_key = ranking == BY_SIZE ? ESTIMATES_ONLY : 0;
    return (
        Collector){ { .digest = collect, .least_key = least_key }, source->features, ranking, out };
}

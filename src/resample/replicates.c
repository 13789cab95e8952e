#include "resample/replicates.h"

#include "base/numeric.h"

#include <string.h>

static bool run_one(const Study *study, size_t number, double *out, Progress *progress, Error *err)
{
    const Analysis *analysis = study->analysis;
    Settings settings = settings_without_resampling(&analysis->settings);
    Random random;
    random_seed(&random, (uint32_t)((settings.fit.seed * MOST_RESAMPLES + number) % INT32_MAX));
    g_autoptr(Analysis) replicate = analysis_new(&settings);
    replicate->dataset = dataset_ref(analysis->dataset);
    replicate->cohort = study->redraw(analysis->fit, &random, err);
    /* What was taken as a factor stays one, however few of each level are drawn. */
    replicate->settings.fit.like = analysis->fit->covariates;
    replicate->settings.fit.seed = random_index(&random, INT32_MAX);
    return replicate->cohort && analysis_run(replicate, STAGE_FIT, 0, progress, err) &&
           study->measure(study, replicate, out, progress, err);
}

bool replicates_run(Study *study, size_t count, Attempts *attempts, Progress *progress, Error *err)
{
    const size_t threads = threads_count();
    g_autofree double *space = NEW_LARGE(double, threads * study->doubles, err);
    if (!space)
        return false;
    *attempts = (Attempts){ .asked = count };
    atomic_bool hopeless = false;
    progress_begin(progress, study->phase, count);
#pragma omp parallel for schedule(dynamic) ordered
    for (size_t number = 1; number <= count; number++) {
        if (hopeless || progress_cancelled(progress))
            continue;
        double *measured = space + threads_self() * study->doubles;
        Progress own = { .parent = progress };
        Error cause;
        const bool ok = run_one(study, number, measured, &own, &cause);
#pragma omp ordered
        {
            if (ok)
                study->merge(study, number, measured);
            else if (attempts->failed++ == 0)
                g_strlcpy(attempts->first_failure, cause.message, sizeof attempts->first_failure);
            hopeless = 5 * attempts->failed > count;
        }
        progress_advance(progress, 1);
    }
    return progress_check(progress, err) &&
           (!hopeless || fail(err, "more than a fifth of the resamples failed; the first: %s",
                              attempts->first_failure));
}

typedef struct {
    Consumer consumer;
    size_t features;
    bool keys;
    double *out;
    const Cut *cut;
    double *kept;
} Collector;

static void collect(Consumer *consumer, const Tile *tile, size_t thread G_GNUC_UNUSED)
{
    const Collector *self = (const Collector *)consumer;
    const Block *block = &tile->block;
    for (size_t row = 0; row < block->rows; row++) {
        const size_t first = block_first_column(block, row);
        const size_t at = row * block->columns + first;
        const size_t index = pair_index(self->features, block->row + row, block->column + first);
        if (first < block->columns)
            memcpy(self->out + index, (self->keys ? tile->key : tile->estimate) + at,
                   (block->columns - first) * sizeof(double));
        for (size_t c = 0; self->cut && first + c < block->columns; c++) {
            const Edge edge = tile_edge(tile, at + c);
            self->kept[index + c] = cut_keeps(self->cut, &edge);
        }
    }
}

bool replicates_collect(const EdgeSource *source, bool keys, double *out, const Cut *cut,
                        double *kept, Progress *progress, Error *err)
{
    Collector collector = { { .digest = collect }, source->features, keys, out, cut, kept };
    return sweep(source, &collector.consumer, NULL, "collecting edges", progress, err);
}

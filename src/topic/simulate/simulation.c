#include "topic/simulate/simulation.h"

#include "analysis/stages.h"
#include "base/numeric.h"
#include "words/wording.h"

#include <string.h>

enum { STEP_MICROSECONDS = 150000, MOST_STEP_GROWTH = 32, KEPT_PER_THREAD = 4 };

enum { FEWEST_TO_JUDGE = 10, FEW_EDGES = 64 /* which are judged with no further pass */ };
static const double rounding = 1e-9;

Simulation *simulation_new(const Experiment *experiment)
{
    Simulation *simulation = NEW(Simulation, 1);
    simulation->experiment = *experiment;
    simulation->steps = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    simulation->row_count = experiment->size_count * experiment->variant_count;
    for (size_t r = 0; r < simulation->row_count; r++) {
        SimulationRow *row = &simulation->rows[r];
        row->variant = r % experiment->variant_count;
        const Settings first =
            experiment_attempt(experiment, r / experiment->variant_count, row->variant, 1);
        row->n = first.analysis.subsample ? first.analysis.subsample
                                          : demo_size(first.analysis.demo, first.analysis.knobs);
        row->remainder = (MonteCarloMean){ .mean = NAN, .mcse = NAN };
        vector_fill(row->nominal, METRIC_COUNT, NAN);
        for (Metric metric = 0; metric < METRIC_COUNT; metric++)
            row->metrics[metric] = (MonteCarloMean){ .mean = NAN, .mcse = NAN };
    }
    return simulation;
}

void simulation_free(Simulation *simulation)
{
    if (!simulation)
        return;
    for (size_t r = 0; r < simulation->row_count; r++) {
        truth_free(simulation->rows[r].truth);
        g_clear_pointer(&simulation->rows[r].features, g_array_unref);
    }
    g_ptr_array_unref(simulation->steps);
    g_free(simulation);
}

static size_t all_datasets(const Experiment *experiment)
{
    return experiment->settings.simulation.replicates * experiment->size_count;
}

Simulation *simulation_resume(const Experiment *experiment, const Simulation *earlier)
{
    if (!earlier || !experiment_same(experiment, &earlier->experiment) ||
        earlier->datasets > all_datasets(experiment))
        return simulation_new(experiment);
    Simulation *simulation = g_memdup2(earlier, sizeof *earlier);
    simulation->experiment = *experiment;
    simulation->steps = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t s = 0; s < earlier->steps->len; s++)
        g_ptr_array_add(simulation->steps, g_array_ref(earlier->steps->pdata[s]));
    for (size_t r = 0; r < earlier->row_count; r++) {
        truth_ref(earlier->rows[r].truth);
        if (earlier->rows[r].features)
            g_array_ref(earlier->rows[r].features);
    }
    return simulation;
}

bool simulation_finished(const Simulation *simulation)
{
    return simulation->datasets == all_datasets(&simulation->experiment);
}

/* The update of Welford (1962). GSL's running statistics cannot be copied. */
static void average_add(MonteCarloMean *average, double value, const char *unknown)
{
    if (isnan(value)) {
        average->unknown = average->unknown ? average->unknown : unknown;
        return;
    }
    const double count = (double)++average->count;
    const double before = count > 1 ? average->mean : value;
    average->mean = before + (value - before) / count;
    average->squares += (value - before) * (value - average->mean);
    average->mcse = count > 1 ? sqrt(average->squares / (count - 1) / count) : NAN;
}

static void describe_row(SimulationRow *row, const Analysis *analysis)
{
    g_autofree char *estimand = wording_axis(analysis);
    const Threshold threshold = analysis->verdict->threshold;
    g_autofree char *covariates = wording_covariates(analysis->cohort);
    /* A basis that removes nothing is still judged by the adjusted truth. */
    g_autofree char *judged =
        analysis_removal(analysis) == REMOVES_CONSTANT
            ? g_strdup_printf("%s, against the truth given %s", estimand, covariates)
            : NULL;
    row->estimand = g_intern_string(judged ? judged : estimand);
    row->truth = truth_ref(analysis->truth);
    row->features = g_array_copy(analysis->cohort->scope->features);
    row->nominal[METRIC_BIAS] = 0;
    row->nominal[METRIC_COVERAGE] = analysis->settings.level;
    row->nominal[METRIC_FDR] = threshold.rule->takes == TAKES_LEVEL ? threshold.value : NAN;
}

static SimulationRow *row_of(Simulation *simulation, const Attempt *attempt)
{
    return &simulation
                ->rows[attempt->size * simulation->experiment.variant_count + attempt->variant];
}

static void add_attempt(SimulationRow *row, const Attempt *attempt, const Analysis *analysis)
{
    row->attempted++;
    row->failures += attempt->failure != NULL;
    if (attempt->failure)
        return;
    if (!row->estimand)
        describe_row(row, analysis);
    average_add(&row->remainder, attempt->remainder, NULL);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        average_add(&row->metrics[metric], attempt->values[metric], attempt->unknown[metric]);
}

static void release_analysis(gpointer analysis)
{
    if (analysis)
        analysis_unref(analysis);
}

/* The truth does not depend on the seed, but which features are analysed may. */
static void lend_truth(const SimulationRow *row, Analysis *analysis, Progress *progress)
{
    if (analysis->truth || !row->truth || !analysis_run(analysis, STAGE_COHORT, progress, NULL))
        return;
    const GArray *features = analysis->cohort->scope->features;
    if (features->len == row->features->len &&
        memcmp(features->data, row->features->data, features->len * sizeof(size_t)) == 0)
        analysis->truth = truth_ref(row->truth);
}

/* Tries every variant on one dataset; each takes over what it shares with the one before. An
 * analysis is put in `kept` only for the sink, or to describe a row that has had no success yet. */
static void run_dataset(Simulation *simulation, size_t dataset, bool has_sink, Attempt *attempts,
                        gpointer *kept, const Progress *progress)
{
    const Experiment *experiment = &simulation->experiment;
    const size_t size = dataset % experiment->size_count;
    const size_t replicate = dataset / experiment->size_count + 1;
    Progress own = { .parent = progress };
    Analysis *before = NULL;
    for (size_t v = 0; v < experiment->variant_count; v++) {
        const Settings settings = experiment_attempt(experiment, size, v, replicate);
        Analysis *analysis = analysis_new(&settings.analysis, (Demand){ .listed = FEW_EDGES });
        /* With no warm start, which would make a result depend on the order of the variants. */
        analysis_reuse(analysis, before);
        attempts[v] = (Attempt){ (uint32_t)size, (uint32_t)v, .replicate = replicate };
        const SimulationRow *row = row_of(simulation, &attempts[v]);
        lend_truth(row, analysis, &own);
        attempt_run(&attempts[v], experiment, analysis, &own);
        if (has_sink || (!attempts[v].failure && !row->estimand))
            kept[v] = analysis_ref(analysis);
        release_analysis(before);
        before = analysis;
    }
    release_analysis(before);
}

static size_t step_length(const Simulation *simulation, const AttemptSink *sink)
{
    const size_t least = MAX(threads_count(), simulation->experiment.size_count);
    const size_t most = sink ? KEPT_PER_THREAD * least : SIZE_MAX;
    return MIN(CLAMP(simulation->pace, least, most),
               all_datasets(&simulation->experiment) - simulation->datasets);
}

bool simulation_step(Simulation *simulation, AttemptSink *sink, Progress *progress, Error *err)
{
    const size_t variants = simulation->experiment.variant_count;
    const size_t count = step_length(simulation, sink);
    const gint64 start = g_get_monotonic_time();
    g_autoptr(GArray) step = g_array_new(FALSE, TRUE, sizeof(Attempt));
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(release_analysis);
    g_array_set_size(step, (guint)(count * variants));
    g_ptr_array_set_size(kept, (gint)step->len);
    Attempt *attempts = &g_array_index(step, Attempt, 0);
    progress_begin(progress, "simulating", all_datasets(&simulation->experiment));
    progress_advance(progress, simulation->datasets);
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < count; i++) {
        if (progress_cancelled(progress))
            continue;
        run_dataset(simulation, simulation->datasets + i, sink != NULL, attempts + i * variants,
                    kept->pdata + i * variants, progress);
        progress_advance(progress, 1);
    }
    if (!progress_check(progress, err))
        return false;
    for (size_t i = 0; i < step->len; i++) {
        add_attempt(row_of(simulation, &attempts[i]), &attempts[i], kept->pdata[i]);
        if (sink && !sink->see(sink, &attempts[i], kept->pdata[i], err))
            return false;
    }
    g_ptr_array_add(simulation->steps, g_steal_pointer(&step));
    simulation->datasets += count;
    const size_t taken = (size_t)(g_get_monotonic_time() - start);
    simulation->pace = MIN(count * STEP_MICROSECONDS / (taken + 1), count * MOST_STEP_GROWTH);
    return true;
}

Simulation *simulation_run(const Settings *settings, Progress *progress, Error *err)
{
    Experiment experiment;
    if (!experiment_read(settings, &experiment, err))
        return NULL;
    g_autoptr(Simulation) simulation = simulation_new(&experiment);
    while (!simulation_finished(simulation))
        if (!simulation_step(simulation, NULL, progress, err))
            return NULL;
    return g_steal_pointer(&simulation);
}

bool simulation_row_misses(const SimulationRow *row, Metric metric)
{
    const double excess = row->metrics[metric].mean - row->nominal[metric];
    const double harm =
        metric == METRIC_BIAS ? fabs(excess) : (metric == METRIC_COVERAGE ? -excess : excess);
    return row->metrics[metric].count >= FEWEST_TO_JUDGE &&
           harm > 3 * row->metrics[metric].mcse + rounding;
}

bool simulation_knows(const Simulation *simulation, Metric metric)
{
    for (size_t r = 0; r < simulation->row_count; r++)
        if (simulation->rows[r].metrics[metric].count > 0)
            return true;
    return false;
}

size_t simulation_known_metrics(const Simulation *simulation)
{
    size_t count = 0;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        count += simulation_knows(simulation, metric);
    return count;
}

bool simulation_knows_remainder(const Simulation *simulation)
{
    for (size_t r = 0; r < simulation->row_count; r++)
        if (simulation->rows[r].remainder.count > 0)
            return true;
    return false;
}

size_t simulation_failures(const Simulation *simulation)
{
    size_t failures = 0;
    for (size_t r = 0; r < simulation->row_count; r++)
        failures += simulation->rows[r].failures;
    return failures;
}

GPtrArray *simulation_attempts(const Simulation *simulation)
{
    GPtrArray *attempts = g_ptr_array_new();
    for (size_t s = 0; s < simulation->steps->len; s++) {
        const GArray *step = simulation->steps->pdata[s];
        for (size_t i = 0; i < step->len; i++)
            g_ptr_array_add(attempts, &g_array_index(step, Attempt, i));
    }
    return attempts;
}

#include "topic/simulate/simulation_wording.h"

#include "analysis/stages.h"
#include "settings/changes.h"

const char *const metric_labels[METRIC_COUNT] = { "bias", "coverage", "FDR", "power" };

static const char *pairing(const Experiment *experiment)
{
    const Stages stale = stages_stale(&experiment->variants[0].settings.analysis,
                                      &experiment->variants[1].settings.analysis);
    if (stale & STAGE_DATASET)
        return "from the same seeds";
    const AnalysisSettings *a = &experiment->variants[0].settings.analysis;
    const AnalysisSettings *b = &experiment->variants[1].settings.analysis;
    const bool same_folds = !(stale & STAGE_COHORT) && a->adjust &&
                            a->folds.scheme == FOLDS_RANDOM && !setting_differs(a, b, SET_FOLDS) &&
                            a->seed == b->seed;
    return same_folds ? "on the same data and folds" : "on the same data";
}

char *simulation_describe(const Simulation *simulation)
{
    const Experiment *experiment = &simulation->experiment;
    GString *text = g_string_new(NULL);
    if (!simulation_finished(simulation))
        g_string_printf(text, "%s of ",
                        text_count(simulation->datasets / experiment->size_count).text);
    g_string_append_printf(text, "%s datasets%s",
                           text_count(experiment->settings.simulation.replicates).text,
                           experiment->size_count > 1 ? " of each size" : "");
    if (experiment->variant_count > 1)
        g_string_append_printf(text, "; %s compared %s", experiment->compared, pairing(experiment));
    g_string_append_c(text, '.');
    return g_string_free(text, FALSE);
}

char *simulation_define(const Simulation *simulation, Metric metric)
{
    static const char *const meanings[METRIC_COUNT] = {
        [METRIC_COVERAGE] = "the share of all edges' intervals that hold their truth",
        [METRIC_FDR] = "the share of the kept edges whose truth is 0, or 0 if none is kept",
        [METRIC_POWER] = "the share of the true edges that are kept",
    };
    return metric == METRIC_BIAS ? g_strdup_printf("the estimate of %s less its truth",
                                                   simulation->experiment.sentinel)
                                 : g_strdup(meanings[metric]);
}

char *simulation_seeds(const Simulation *simulation)
{
    const AnalysisSettings *settings = &simulation->experiment.settings.analysis;
    return g_strdup_printf("Dataset b of size n is from seed %zu + 10000 n + b, and its folds from "
                           "%zu + b. Nearby seeds share datasets: for new ones, use --seed %zu.",
                           settings->seed, settings->seed,
                           settings->seed + simulation->experiment.settings.simulation.replicates);
}

static void note_failures(GPtrArray *notes, const Simulation *simulation)
{
    const size_t failures = simulation_failures(simulation);
    g_autoptr(GPtrArray) attempts = failures ? simulation_attempts(simulation) : NULL;
    for (size_t i = 0; attempts && i < attempts->len; i++) {
        const Attempt *attempt = attempts->pdata[i];
        if (attempt->failure) {
            strings_add(notes, WARNING "%s of %s attempts failed%s. The first: %s.",
                        text_count(failures).text, text_count(attempts->len).text,
                        failures < attempts->len ? ", and the figures are of the rest alone" : "",
                        attempt->failure);
            return;
        }
    }
}

static void note_nonrandom(GPtrArray *notes, const Experiment *experiment)
{
    const Demo *demo = experiment->settings.analysis.demo;
    bool is_nonrandom = false;
    for (size_t v = 0; demo->nonrandom_knob && v < experiment->variant_count; v++)
        is_nonrandom |= experiment->variants[v].settings.analysis.knobs[demo->nonrandom_knob] != 0;
    if (is_nonrandom)
        strings_add(notes,
                    WARNING "with the knob %s on, the samples are not random, so their figures "
                            "leave out sampling error.",
                    demo->knobs[demo->nonrandom_knob].name);
}

/* The attempts that ran but gave no value of a metric, in the rows with this reason. */
typedef struct {
    size_t attempts;
    bool partial; /* some of those rows have a value all the same */
    unsigned variants;
} Gap;

static Gap gap_of(const Simulation *simulation, Metric metric, const char *why)
{
    Gap gap = { 0 };
    for (size_t r = 0; r < simulation->row_count; r++) {
        const SimulationRow *row = &simulation->rows[r];
        if (!text_equal(row->metrics[metric].unknown, why))
            continue;
        gap.attempts += row->attempted - row->failures - row->metrics[metric].count;
        gap.partial |= row->metrics[metric].count > 0;
        gap.variants |= 1U << row->variant;
    }
    return gap;
}

static char *gap_place(const Experiment *experiment, unsigned variants)
{
    g_autoptr(GPtrArray) labels = strings_new();
    for (size_t v = 0; v < experiment->variant_count; v++)
        if (variants >> v & 1)
            strings_add(labels, "%s", experiment->variants[v].label);
    g_autofree char *list = text_list(labels, labels->len);
    return labels->len == experiment->variant_count
               ? g_strdup("")
               : g_strdup_printf(" with %s %s", experiment->compared, list);
}

/* Metrics that are unknown for one reason share a sentence. */
static void note_reason(GPtrArray *notes, const Simulation *simulation, const char *why)
{
    g_autoptr(GPtrArray) names = strings_new();
    Gap gap = { 0 };
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        const Gap own = gap_of(simulation, metric, why);
        if (own.attempts > 0) {
            strings_add(names, "%s", metric_labels[metric]);
            gap = own;
        }
    }
    g_autofree char *list = text_list(names, names->len);
    g_autofree char *place = gap_place(&simulation->experiment, gap.variants);
    if (gap.partial)
        strings_add(notes, "Left out of %s%s: %s attempt%s in which %s.", list, place,
                    text_count(gap.attempts).text, text_plural(gap.attempts), why);
    else
        strings_add(notes, "NA for %s%s: %s.", list, place, why);
}

GPtrArray *simulation_notes(const Simulation *simulation)
{
    GPtrArray *notes = strings_new();
    note_failures(notes, simulation);
    note_nonrandom(notes, &simulation->experiment);
    g_autoptr(Names) said = names_new();
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        for (size_t r = 0; r < simulation->row_count; r++) {
            const char *why = simulation->rows[r].metrics[metric].unknown;
            if (why && names_exact(said, why) == NOT_FOUND) {
                names_add(said, why);
                note_reason(notes, simulation, why);
            }
        }
    }
    return notes;
}

char *simulation_explain(const Simulation *simulation)
{
    g_autofree char *plan = simulation_describe(simulation);
    g_autofree char *seeds = simulation_seeds(simulation);
    GString *page = g_string_new(NULL);
    g_string_printf(page, "%s Each number is a mean over the datasets.\n", plan);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        g_autofree char *meaning = simulation_define(simulation, metric);
        g_string_append_printf(page, "%s\t%s\n", metric_labels[metric], meaning);
        if (metric == METRIC_BIAS && simulation_knows_remainder(simulation))
            g_string_append(page,
                            "E[eⱼeₖ]\tthe remainder: the mean product of the errors in that edge's "
                            "two fitted means, contrasted as the edge is. With cross-fitting and "
                            "classical inference, the bias tends to it as the replicates grow\n");
    }
    g_string_append_printf(
        page,
        "±\tthe Monte Carlo SE: how much that mean would vary between simulations. It falls with "
        "more replicates, and is not the SE of one study's estimate\n"
        "!\tmore than three of those on the wrong side of the nominal level: no bias, the "
        "intervals' level, or the threshold's error rate\n# Seeds\n%s\n",
        seeds);
    g_autoptr(GPtrArray) notes = simulation_notes(simulation);
    for (size_t i = 0; i < notes->len; i++)
        g_string_append_printf(page, "%s%s\n", i ? "" : "# Notes\n", (const char *)notes->pdata[i]);
    return g_string_free(page, FALSE);
}

static void list_failure(GString *page, const Experiment *experiment, const Attempt *attempt)
{
    const AnalysisSettings settings =
        experiment_attempt(experiment, attempt->size, attempt->variant, attempt->replicate)
            .analysis;
    g_string_append_printf(page, "# n = %zu, replicate %zu",
                           demo_size(settings.demo, settings.knobs), attempt->replicate);
    if (experiment->compared)
        g_string_append_printf(page, ", %s %s", experiment->compared,
                               experiment->variants[attempt->variant].label);
    g_string_append_printf(page, " (--knob seed=%.0f --seed %zu)\n%s\n", settings.knobs[KNOB_SEED],
                           settings.seed, attempt->failure);
}

char *simulation_list_failures(const Simulation *simulation)
{
    enum { MOST_LISTED = 200 };
    g_autoptr(GPtrArray) attempts = simulation_attempts(simulation);
    const size_t failures = simulation_failures(simulation);
    GString *page = g_string_new(NULL);
    g_string_printf(page,
                    "%s of %s attempts failed. The figures are of the rest, and so may flatter the "
                    "method.%s\n",
                    text_count(failures).text, text_count(attempts->len).text,
                    failures > MOST_LISTED
                        ? " These are the first; 'corrlens simulate --records DIR' writes them all."
                        : "");
    for (size_t i = 0, listed = 0; i < attempts->len && listed < MOST_LISTED; i++) {
        const Attempt *attempt = attempts->pdata[i];
        if (attempt->failure) {
            list_failure(page, &simulation->experiment, attempt);
            listed++;
        }
    }
    return g_string_free(page, FALSE);
}

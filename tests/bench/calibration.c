/* Measures the error rates, power and coverage that corrlens-methods(7) quotes. Run it in the build
 * folder, where it finds the samples. Every row has its own seed, so a part gives the same figures
 * as the whole, on any number of threads. */
#include "../unit/synthetic.h"
#include "base/numeric.h"

#include <stdio.h>
#include <string.h>

static const char usage[] =
    "usage: calibration [-n COUNT] [-e MEASURE,...] [-m TEXT] [PART [DATA...]]\n"
    "  PART  all, or one of these.  Pairs: single (with the coverage), contrast, power.\n"
    "        Whole analyses: awkward, defaults, permuted, shuffles,\n"
    "        groups (three or more), slopes, pooled\n"
    "  DATA  a file and its options, as one argument, to shuffle in place of the samples\n"
    "  -n    linked pairs for each row (110000), or studies or shuffles (200)\n"
    "  -e    only these measures\n"
    "  -m    only the rows whose label matches this pattern, such as '*t6*'\n";

enum { MOST_MEASURES = 16 };
static const double most_false[] = { 6.5, 0.3 };
static const double most_runs_with_discovery = 7;
static const double least_coverage = 92;

typedef struct {
    size_t pairs, runs;
    const char *measures, *pattern; /* NULL for all */
} Request;

/* The columns of a file are shuffled either after it is prepared, as by the verb, or before. */
typedef enum { SHUFFLE_COLUMNS, SHUFFLE_FILE, SHUFFLE_LABELS, SHUFFLE_COUNT } Shuffle;

/* One dataset's worth of rows. */
typedef struct Job Job;
struct Job {
    char *label;
    void (*run)(const Job *job, const Request *request, GString *out);
    Scenario scenario;
    const Measure *only; /* NULL for every measure that has a test */
    char *data;          /* to shuffle */
    Shuffle shuffle;
    Synthetic study;
    double least_power; /* the percentage of its real edges that a study must keep */
    size_t repeats;     /* how many times the usual number of runs it takes; 0 for once */
};

static bool is_wanted(const Job *job, const Request *request, const Measure *measure)
{
    const bool is_contrast =
        job->shuffle == SHUFFLE_LABELS || job->scenario.samples[1] > 0 || job->study.samples[1] > 0;
    return (!job->only || job->only == measure) && !(is_contrast && measure->depends_on_n) &&
           (!request->measures || strstr(request->measures, measure->name));
}

/* Graphical measures have data of their own. */
static size_t run_trials(const Job *job, const Request *request, Trial *trials)
{
    size_t count = 0;
    for (int graphical = 0; graphical < 2; graphical++) {
        const size_t first = count;
        for (const Measure *const *measure = measures; *measure; measure++)
            if ((*measure)->is_graphical == graphical && is_wanted(job, request, *measure))
                trials[count++] = (Trial){ .measure = *measure };
        if (count > first)
            trials_run(&job->scenario, request->pairs, g_str_hash(job->label), trials + first,
                       count - first);
    }
    return count;
}

static void print_level(const Job *job, const Trial *trial, const Tally *tally, GString *out)
{
    g_string_append_printf(out, "level\t%s\t%s\t%s\t%zu", trial->measure->name, job->label,
                           tally == &trial->linked ? "0.8" : "0", tally->tests);
    bool holds = true;
    for (size_t l = 0; l < G_N_ELEMENTS(most_false) && tally->tests > 0; l++) {
        g_string_append_printf(out, "\t%.3f", tally_percent(tally, tally->below[l]));
        holds &= tally_percent(tally, tally->below[l]) <= most_false[l];
    }
    g_string_append(out, holds ? "\n" : "\tMISSED\n");
}

static void print_coverage(const Job *job, const Trial *trial, const Tally *tally, GString *out)
{
    const double percent = tally_percent(tally, tally->covered);
    if (tally->covered > 0)
        g_string_append_printf(out, "coverage\t%s\t%s\t%s\t%zu\t%.2f%s\n", trial->measure->name,
                               job->label, tally == &trial->linked ? "0.8" : "0", tally->tests,
                               percent, percent < least_coverage ? "\tMISSED" : "");
}

static void run_nulls(const Job *job, const Request *request, GString *out)
{
    Trial trials[MOST_MEASURES];
    const size_t count = run_trials(job, request, trials);
    for (const Trial *trial = trials; trial < trials + count; trial++) {
        print_level(job, trial, &trial->unlinked, out);
        if (job->scenario.samples[1] > 0)
            print_level(job, trial, &trial->linked, out);
        print_coverage(job, trial, &trial->unlinked, out);
        print_coverage(job, trial, &trial->linked, out);
    }
}

static void run_power(const Job *job, const Request *request, GString *out)
{
    Trial trials[MOST_MEASURES];
    const size_t count = run_trials(job, request, trials);
    for (const Trial *trial = trials; trial < trials + count; trial++) {
        const Tally *tally = &trial->linked;
        g_string_append_printf(out, "power\t%s\t%s\t%g, %g\t%zu", trial->measure->name, job->label,
                               job->scenario.correlation[0], job->scenario.correlation[1],
                               tally->tests);
        for (size_t l = 0; l < LEVEL_COUNT; l++)
            g_string_append_printf(out, "\t%.2f", tally_percent(tally, tally->below[l]));
        g_string_append_c(out, '\n');
    }
}

/* Deals the samples into groups of the cohort's own sizes, or else into halves. */
static void shuffle_labels(Cohort *cohort, Random *random)
{
    const size_t n = cohort->values->size2;
    const size_t first = cohort->group_count > 1 ? cohort->groups[0].members->len : n / 2;
    cohort->group_count = 2;
    g_autofree size_t *order = NEW(size_t, n);
    for (size_t i = 0; i < n; i++)
        order[i] = i;
    random_shuffle(random, order, n);
    for (size_t g = 0; g < MOST_GROUPS; g++)
        g_array_set_size(cohort->groups[g].members, 0);
    for (size_t i = 0; i < n; i++)
        g_array_append_val(cohort->groups[i >= first].members, order[i]);
}

static void shuffle_row(gsl_matrix *values, size_t row, Random *random)
{
    double *x = matrix_row(values, row);
    for (size_t left = values->size2; left > 1; left--) {
        const size_t chosen = random_index(random, left);
        const double value = x[chosen];
        x[chosen] = x[left - 1];
        x[left - 1] = value;
    }
}

/* A run of `loaded`, with its data shuffled in place. */
static Analysis *shuffled(const Analysis *loaded, Shuffle shuffle, Random *random)
{
    Analysis *analysis = analysis_derive(loaded, &loaded->settings, loaded->demand);
    Dataset *dataset = analysis->dataset = dataset_ref(loaded->dataset);
    for (size_t v = 0; shuffle == SHUFFLE_FILE && v < dataset_variables(dataset); v++)
        if (dataset->variables[v].is_feature)
            shuffle_row(dataset->values, v, random);
    if (shuffle == SHUFFLE_FILE)
        return analysis;
    Cohort *cohort = analysis->cohort = cohort_ref(loaded->cohort);
    for (size_t f = 0; shuffle == SHUFFLE_COLUMNS && f < cohort_features(cohort); f++)
        shuffle_row(cohort->values, f, random);
    if (shuffle == SHUFFLE_LABELS)
        shuffle_labels(cohort, random);
    return analysis;
}

/* Where there are real edges, BY allows some false ones, so the runs that have one are not judged.
 */
static void print_outcome(const char *part, const Job *job, const Measure *measure,
                          const Outcome *outcome, GString *out)
{
    const Tally *nulls = &outcome->nulls;
    g_string_append_printf(out, "%s\t%s\t%s\t%zu stopped\t%zu", part, measure->name, job->label,
                           outcome->stopped, outcome->runs);
    if (nulls->tests == 0) {
        g_string_append(out, "\tno tests\n");
        return;
    }
    bool holds = true;
    for (size_t l = 0; l < G_N_ELEMENTS(most_false); l++) {
        g_string_append_printf(out, "\t%.3f", tally_percent(nulls, nulls->below[l]));
        holds &= tally_percent(nulls, nulls->below[l]) <= most_false[l];
    }
    const double percent = outcome->real
                               ? 100 * (double)outcome->real_kept / (double)outcome->real
                               : 100 * (double)outcome->with_false / (double)outcome->runs;
    holds &= outcome->real ? percent >= job->least_power : percent <= most_runs_with_discovery;
    g_string_append_printf(out, "\t%.1f%s\n", percent, holds ? "" : "\tMISSED");
}

static void run_shuffles(const Job *job, const Request *request, GString *out)
{
    for (const Measure *const *measure = measures; *measure; measure++) {
        if (!is_wanted(job, request, *measure))
            continue;
        g_autofree char *line =
            g_strconcat(job->data, " --edge ", (*measure)->name,
                        job->shuffle == SHUFFLE_LABELS ? "" : " --group none", NULL);
        g_autoptr(Analysis) loaded = analysis_of_line(line);
        Error err;
        if (!analysis_run(loaded, STAGE_COHORT, NULL, &err)) {
            g_string_append_printf(out, "shuffles\t%s\t%s\t%s\n", (*measure)->name, job->label,
                                   err.message);
            continue;
        }
        Random random;
        random_seed(&random, 1);
        Outcome outcome = { 0 };
        for (size_t run = 0; run < request->runs; run++) {
            g_autoptr(Analysis) analysis = shuffled(loaded, job->shuffle, &random);
            outcome_add(&outcome, analysis, NULL);
        }
        print_outcome("shuffles", job, *measure, &outcome, out);
    }
}

/* Unless a study says how many, partial correlations are of as many features as --penalty auto
 * would invert. That leaves few pairs, so they take more runs. */
static void run_study(const Job *job, const Request *request, GString *out)
{
    for (const Measure *const *measure = measures; *measure; measure++) {
        Synthetic study = job->study;
        const bool is_inverted = (*measure)->is_graphical && study.features == 0;
        if (is_inverted)
            study.features = MAX((study.samples[0] - 2) / 2, 3);
        /* Features that share a sample's noise are dependent, as dcor and mi rightly find. */
        if (!is_wanted(job, request, *measure) ||
            ((*measure)->depends_on_n && strstr(study.kind, "noisy")))
            continue;
        const size_t repeats = is_inverted ? 10 : MAX(job->repeats, 1);
        const Outcome outcome =
            synthetic_run(&study, *measure, request->runs * repeats, g_str_hash(job->label));
        print_outcome(outcome.real ? "found" : "study", job, *measure, &outcome, out);
    }
}

static void add_scenario(GArray *jobs, Job job)
{
    const Scenario *scenario = &job.scenario;
    GString *label = g_string_new(NULL);
    for (size_t g = 0; g < MOST_GROUPS && scenario->samples[g] > 0; g++)
        g_string_append_printf(label, "%s%zu%s", g ? "+" : "", scenario->samples[g],
                               scenario->doubled[g] ? "(SD 2)" : "");
    g_string_append_printf(label, " %s %s", shape_names[scenario->shape], scenario->options);
    job.label = g_strchomp(g_string_free(label, FALSE));
    g_array_append_val(jobs, job);
}

static void add_nulls(GArray *jobs, Scenario scenario)
{
    add_scenario(jobs, (Job){ .run = run_nulls, .scenario = scenario });
    const size_t ways = scenario.samples[0] == scenario.samples[1] ? 1 : 2;
    for (size_t g = 0; scenario.samples[1] > 0 && g < ways; g++) {
        Job job = { .run = run_nulls, .scenario = scenario, .only = &covariance_measure };
        job.scenario.doubled[g] = true;
        job.scenario.correlation[g] /= 4;
        add_scenario(jobs, job);
    }
}

static void add_grid(GArray *jobs, bool contrasts)
{
    static const size_t sizes[2][4][MOST_GROUPS] = {
        { { 20 }, { 40 }, { 80 }, { 150 } },
        { { 20, 20 }, { 20, 80 }, { 40, 40 }, { 150, 150 } },
    };
    for (size_t s = 0; s < G_N_ELEMENTS(*sizes); s++)
        for (Shape shape = 0; shape < SHAPE_COUNT; shape++)
            for (int adjusted = 0; adjusted < 2; adjusted++)
                add_nulls(jobs,
                          (Scenario){ .shape = shape,
                                      .samples = { sizes[contrasts][s][0], sizes[contrasts][s][1] },
                                      .correlation = { 0.8, 0.8 },
                                      .options = adjusted ? "--adjust z" : "" });
}

static void add_power(GArray *jobs)
{
    static const Scenario scenarios[] = {
        { NORMAL, { 150, 150 }, { 0.2, 0.5 }, { false }, "" },
        { NORMAL, { 150, 150 }, { 0.2, 0.5 }, { false }, "--inference classical" },
        { NORMAL, { 20, 80 }, { 0.2, 0.65 }, { false }, "--adjust z" },
        { NORMAL, { 20, 80 }, { 0.2, 0.65 }, { false }, "--adjust z --inference classical" },
        { NORMAL, { 40 }, { 0.8 }, { false }, "" },
        { NORMAL, { 40 }, { 0.8 }, { false }, "--inference classical" },
        /* What the classical test's power costs: here there is nothing to find. */
        { LOG_NORMAL, { 40 }, { 0 }, { false }, "--inference classical" },
    };
    for (size_t s = 0; s < G_N_ELEMENTS(scenarios); s++)
        add_scenario(jobs, (Job){ .run = run_power, .scenario = scenarios[s] });
}

static void add_study(GArray *jobs, Job job)
{
    const Synthetic *study = &job.study;
    GString *label = g_string_new(NULL);
    for (size_t g = 0; g < MOST_GROUPS && study->samples[g] > 0; g++)
        g_string_append_printf(label, "%s%zu(%g)", g ? "+" : "", study->samples[g],
                               study->correlation[g]);
    g_string_append_printf(label, " %s", study->kind);
    if (study->features)
        g_string_append_printf(label, " of %zu", study->features);
    if (study->missing > 0)
        g_string_append_printf(label, " %g%% missing", 100 * study->missing);
    if (study->shift != 0 || study->drift != 0)
        g_string_append_printf(label, " shift %g drift %g", study->shift, study->drift);
    if (study->design)
        g_string_append_printf(label, " %s", study->design);
    g_string_append_printf(label, " %s", study->options ? study->options : "");
    job.label = g_strchomp(g_string_free(label, FALSE));
    job.run = run_study;
    g_array_append_val(jobs, job);
}

/* Every measure must hold on these as they are, at any size. */
static void add_awkward_studies(GArray *jobs)
{
    static const char *const kinds[] = { "normal",     "log-normal", "binary",      "rare-binary",
                                         "five-point", "floored",    "mostly-zero", "blurred-floor",
                                         "few-noisy",  "all-noisy" };
    static const size_t sizes[][MOST_GROUPS] = { { 6 },      { 8 },      { 10 },
                                                 { 15 },     { 40 },     { 6, 6 },
                                                 { 10, 15 }, { 20, 80 }, { 40, 40 } };
    static const char *const options[] = { "--transform none", "--transform none --adjust z" };
    for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++) {
        for (size_t s = 0; s < G_N_ELEMENTS(sizes); s++) {
            const double shared = sizes[s][1] ? 0.8 : 0;
            for (size_t o = 0; o < G_N_ELEMENTS(options); o++) {
                Synthetic study = { kinds[k],
                                    { sizes[s][0], sizes[s][1] },
                                    options[o],
                                    .correlation = { shared, shared } };
                add_study(jobs, (Job){ .study = study });
                study.features = 60; /* too many to invert, so a contrast is debiased */
                if (sizes[s][1])
                    add_study(jobs, (Job){ .study = study, .only = &partial_measure });
            }
        }
    }
}

/* These rely on the automatic choices. */
static void add_default_studies(GArray *jobs)
{
    static const Synthetic studies[] = {
        { "log-normal", .samples = { 10 } },
        { "log-normal", .samples = { 15 } },
        { "log-normal", .samples = { 40 } },
        { "binary", .samples = { 15 } },
        { "floored", .samples = { 15 } },
        { "mostly-zero", .samples = { 60 } },
        { "counts", .samples = { 6 } },
        { "counts", .samples = { 40 } },
        { "counts", .samples = { 20, 20 } },
        { "one-abundant", .samples = { 40 } },
        { "sparse-counts", .samples = { 100 } },
        { "percentages", .samples = { 100 } },
        { "percentages", .samples = { 100 }, .features = 6 },
        { "normal", .samples = { 40 }, .missing = 0.02 },
        { "normal", .samples = { 40 }, "--adjust z", .missing = 0.02 },
        { "mostly-zero", .samples = { 40 }, "--adjust z --transform none", .missing = 0.02 },
        { "few-noisy", .samples = { 40 }, .missing = 0.02 },
        { "u-shaped", .samples = { 200 }, "--adjust z" },
        { "littermates", .samples = { 80 } },
        { "littermates", .samples = { 80 }, "--cluster litter" },
        { "few-noisy", .samples = { 40 } },
        { "all-noisy", .samples = { 40 } },
    };
    for (size_t s = 0; s < G_N_ELEMENTS(studies); s++)
        add_study(jobs, (Job){ .study = studies[s], .only = &pearson_measure });
}

/* `study` gives the sizes and the design. Its blocks are correlated alike in every group. */
static void add_design_studies(GArray *jobs, Synthetic study, const char *const *options)
{
    static const char *const kinds[] = { "normal",  "log-normal",  "binary",   "five-point",
                                         "floored", "mostly-zero", "all-noisy" };
    study.features = 60;
    for (size_t g = 0; g < MOST_GROUPS; g++)
        study.correlation[g] = study.drift == 0 ? 0.8 : 0.5;
    for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++) {
        study.kind = kinds[k];
        for (size_t o = 0; options[o]; o++) {
            study.options = options[o];
            add_study(jobs, (Job){ .study = study });
        }
    }
}

static void add_several_groups(GArray *jobs)
{
    static const Synthetic sizes[] = { { .samples = { 8, 8, 8 } },
                                       { .samples = { 10, 20, 80 } },
                                       { .samples = { 15, 15, 15, 15, 15 } },
                                       { .samples = { 40, 40, 40, 40 } },
                                       { .samples = { 30, 30, 30 }, .missing = 0.03 } };
    static const char *const options[] = { "--transform none", "--adjust z", NULL };
    for (size_t s = 0; s < G_N_ELEMENTS(sizes); s++)
        add_design_studies(jobs, sizes[s], options);
    add_study(jobs, (Job){ .study = { "littermates",
                                      { 40, 40, 40 },
                                      "--cluster litter",
                                      { 0.8, 0.8, 0.8 },
                                      .features = 60 } });
    add_study(
        jobs,
        (Job){
            .study = { "normal", { 40, 40, 40 }, .correlation = { 0, 0, 0.8 }, .features = 60 } });
}

static void add_slopes(GArray *jobs)
{
    static const Synthetic sizes[] = { { .samples = { 8, 7 } },
                                       { .samples = { 20, 20 } },
                                       { .samples = { 50, 50 } },
                                       { .samples = { 40, 40 }, .missing = 0.03 } };
    static const char *const options[] = { "--transform none", NULL };
    for (size_t s = 0; s < G_N_ELEMENTS(sizes); s++) {
        Synthetic study = sizes[s];
        study.design = "--along z";
        add_design_studies(jobs, study, options);
    }
    add_study(jobs, (Job){ .study = {
                               "u-shaped", { 100, 100 }, .features = 60, .design = "--along z" } });
    add_study(jobs, (Job){ .study = { "normal",
                                      { 100, 100 },
                                      .correlation = { 0.5, 0.5 },
                                      .features = 60,
                                      .design = "--along z",
                                      .drift = 0.5 } });
}

/* The edges change with z, alike in all groups, whose z differ. */
static void add_pooled_studies(GArray *jobs)
{
    static const Synthetic sizes[] = { { .samples = { 12, 12 }, .shift = 0.5 },
                                       { .samples = { 20, 80 }, .shift = 0.7 },
                                       { .samples = { 60, 60, 60 }, .shift = 0.5 },
                                       { .samples = { 200, 200 }, .shift = 1.5 } };
    static const char *const options[] = { "--transform none --adjust z --population pooled",
                                           NULL };
    for (size_t s = 0; s < G_N_ELEMENTS(sizes); s++) {
        Synthetic study = sizes[s];
        study.drift = 0.45;
        add_design_studies(jobs, study, options);
    }
}

static void add_permuted_studies(GArray *jobs)
{
    static const char *const kinds[] = { "few-noisy", "all-noisy" };
    for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++)
        for (size_t other = 0; other <= 40; other += 40)
            add_study(jobs, (Job){ .study = { kinds[k],
                                              { 40, other },
                                              "--inference permutation --resamples 199",
                                              .features = 30 } });
}

static void add_real_studies(GArray *jobs)
{
    static const Job studies[] = {
        { .study = { "normal", { 10 }, .correlation = { 0.9 } } },
        { .study = { "normal", { 20 }, .correlation = { 0.75 } }, .least_power = 32 },
        { .study = { "normal", { 40 }, .correlation = { 0.6 } }, .least_power = 50 },
        { .study = { "normal", { 100 }, .correlation = { 0.4 } }, .least_power = 53 },
        { .study = { "log-normal", { 20 }, .correlation = { 0.75 } }, .least_power = 22 },
        { .study = { "log-normal", { 40 }, .correlation = { 0.6 } }, .least_power = 42 },
        { .study = { "log-normal", { 100 }, .correlation = { 0.4 } }, .least_power = 48 },
        { .study = { "normal", { 40 }, .correlation = { 0.6 }, .missing = 0.03 },
          .least_power = 35 },
        { .study = { "normal", { 20, 80 }, .correlation = { 0, 0.9 }, .block = 2, .blocks = 1 },
          .least_power = 20,
          .repeats = 5 },
        { .study = { "normal", { 20, 80 }, .correlation = { 0.9, 0 }, .block = 2, .blocks = 1 },
          .least_power = 20,
          .repeats = 5 },
    };
    for (size_t s = 0; s < G_N_ELEMENTS(studies); s++) {
        Job job = studies[s];
        job.only = &pearson_measure;
        add_study(jobs, job);
    }
}

static void add_shuffles(GArray *jobs, const char *data)
{
    static const char *const names[SHUFFLE_COUNT] = { "columns", "file", "labels" };
    for (Shuffle shuffle = 0; shuffle < SHUFFLE_COUNT; shuffle++) {
        const Job job = { .label = g_strdup_printf("%s of %s", names[shuffle], data),
                          .run = run_shuffles,
                          .data = g_strdup(data),
                          .shuffle = shuffle };
        g_array_append_val(jobs, job);
    }
}

static void job_clear(gpointer item)
{
    Job *job = item;
    g_free(job->label);
    g_free(job->data);
}

static GArray *choose_jobs(const char *part, char *const *data)
{
    static const char *const samples[] = { "--example leukaemia --adjust none",
                                           "--example leukaemia", "--example bladder --adjust none",
                                           "--example bladder" };
    GArray *jobs = g_array_new(FALSE, FALSE, sizeof(Job));
    g_array_set_clear_func(jobs, job_clear);
    const bool all = text_equal(part, "all");
    if (all || text_equal(part, "single"))
        add_grid(jobs, false);
    if (all || text_equal(part, "contrast"))
        add_grid(jobs, true);
    if (all || text_equal(part, "power"))
        add_power(jobs);
    if (all || text_equal(part, "awkward"))
        add_awkward_studies(jobs);
    if (all || text_equal(part, "defaults")) {
        add_default_studies(jobs);
        add_real_studies(jobs);
    }
    if (all || text_equal(part, "groups"))
        add_several_groups(jobs);
    if (all || text_equal(part, "slopes"))
        add_slopes(jobs);
    if (all || text_equal(part, "pooled"))
        add_pooled_studies(jobs);
    if (all || text_equal(part, "permuted"))
        add_permuted_studies(jobs);
    if (!all && !text_equal(part, "shuffles"))
        return jobs;
    for (size_t s = 0; !*data && s < G_N_ELEMENTS(samples); s++)
        add_shuffles(jobs, samples[s]);
    for (; *data; data++)
        add_shuffles(jobs, *data);
    return jobs;
}

static void run_jobs(const GArray *jobs, const Request *request)
{
    g_auto(GStrv) rows = NEW(char *, jobs->len + 1);
#pragma omp parallel for schedule(dynamic)
    for (size_t j = 0; j < jobs->len; j++) {
        const Job *job = &g_array_index(jobs, Job, j);
        GString *out = g_string_new(NULL);
        if (!request->pattern || g_pattern_match_simple(request->pattern, job->label))
            job->run(job, request, out);
        rows[j] = g_string_free(out, FALSE);
    }
    puts("part\tmeasure\tdata\tr, or runs stopped\tcount\t% with p < 0.05 and 0.001; then % with p "
         "< "
         "1e-6, of runs with a false edge, or of real edges found");
    for (size_t j = 0; j < jobs->len; j++)
        fputs(rows[j], stdout);
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    Request request = { .pairs = 110000, .runs = 200 };
    char **word = argv + 1;
    for (; word[0] && word[1]; word += 2) {
        if (text_equal(word[0], "-n"))
            request.pairs = request.runs = g_ascii_strtoull(word[1], NULL, 10);
        else if (text_equal(word[0], "-e"))
            request.measures = word[1];
        else if (text_equal(word[0], "-m"))
            request.pattern = word[1];
        else
            break;
    }
    g_autoptr(GArray) jobs = *word ? choose_jobs(*word, word + 1) : choose_jobs("all", word);
    if (jobs->len == 0 || support_setup(NULL) != 0) {
        fputs(usage, stderr);
        return 2;
    }
    run_jobs(jobs, &request);
    return 0;
}

/* Measures the error rates, power and coverage that corrlens-methods(7) quotes. Run it in the build
 * folder, where it finds the samples. Every row has its own seed, so a part gives the same figures
 * as the whole, on any number of threads. */
#include "../unit/trial.h"
#include "base/numeric.h"

#include <stdio.h>
#include <string.h>

static const char usage[] =
    "usage: calibration [-n COUNT] [-e MEASURE,...] [-m TEXT] [PART [DATA...]]\n"
    "  PART  single, contrast, power, shuffles or all; single includes the coverage\n"
    "  DATA  a file and its options, as one argument, to shuffle in place of the samples\n"
    "  -n    linked pairs for each row (110000), or shuffles (1000)\n"
    "  -e    only these measures\n"
    "  -m    only the rows whose label matches this pattern, such as '*t6*'\n";

enum { MOST_MEASURES = 16 };
static const double most_false[] = { 6.5, 0.3 };
static const double most_shuffles_with_discovery = 7;
static const double least_coverage = 92;

typedef struct {
    size_t pairs, shuffles;
    const char *measures, *pattern; /* NULL for all */
} Request;

/* One dataset's worth of rows. */
typedef struct Job Job;
struct Job {
    char *label;
    void (*run)(const Job *job, const Request *request, GString *out);
    Scenario scenario;
    const Measure *only; /* NULL for every measure that has a test */
    char *data;          /* to shuffle */
    bool shuffles_labels;
};

static bool is_wanted(const Job *job, const Request *request, const Measure *measure)
{
    const bool is_contrast = job->shuffles_labels || job->scenario.samples[1] > 0;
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
    cohort->group_count = MOST_GROUPS;
    g_autofree size_t *order = NEW(size_t, n);
    for (size_t i = 0; i < n; i++)
        order[i] = i;
    random_shuffle(random, order, n);
    for (size_t g = 0; g < MOST_GROUPS; g++)
        g_array_set_size(cohort->groups[g].members, 0);
    for (size_t i = 0; i < n; i++)
        g_array_append_val(cohort->groups[i >= first].members, order[i]);
}

static void shuffle_columns(Cohort *cohort, Random *random)
{
    for (size_t f = 0; f < cohort->values->size1; f++) {
        double *x = matrix_row(cohort->values, f);
        for (size_t left = cohort->values->size2; left > 1; left--) {
            const size_t chosen = random_index(random, left);
            const double value = x[chosen];
            x[chosen] = x[left - 1];
            x[left - 1] = value;
        }
    }
}

/* Returns how many edges have a test, and puts the p-values below `level` in `small`. */
static size_t collect_p(const Test *test, double level, GArray *small)
{
    const double least = trial_critical_key(test, level);
    const size_t side = source_tile_side(&test->source);
    g_autoptr(Tile) tile = tile_new(&test->source);
    size_t family = 0;
    for (size_t row = 0; row < test->source.family.features; row += side) {
        for (size_t column = row; column < test->source.family.features; column += side) {
            tile_fill(tile, &test->source, row, column);
            for (size_t place = 0; place < block_size(&tile->block); place++) {
                family += isnan(tile->key[place]) ? 0U : 1U;
                if (tile->key[place] > least)
                    g_array_append_vals(
                        small,
                        &(double){ key_probability(test->null_distribution, tile->key[place]) }, 1);
            }
        }
    }
    return family;
}

/* BY's harmonic factor is above 5 in any family of 83 edges, so larger p-values are not needed. */
static void count_discovery(const Test *test, Tally *tally)
{
    const double level = trial_levels[0];
    g_autoptr(GArray) small = g_array_new(FALSE, FALSE, sizeof(double));
    const size_t family =
        collect_p(test, test->source.family.features > 50 ? level / 5 : level, small);
    double harmonic = 0;
    for (size_t rank = 1; rank <= family; rank++)
        harmonic += 1 / (double)rank;
    if (small->len > 0)
        vector_sort(&g_array_index(small, double, 0), small->len);
    bool any = false;
    for (size_t i = 0; i < small->len; i++)
        any |=
            g_array_index(small, double, i) * (double)family * harmonic <= level * (double)(i + 1);
    tally->tests += family > 0;
    tally->below[0] += any;
}

/* Partial correlations are of the first features, as many as --penalty auto would test. */
static size_t features_tested(const Fit *fit, const Measure *measure)
{
    size_t count = cohort_features(fit->cohort);
    for (size_t g = 0; measure->is_graphical && g < fit->cohort->group_count; g++)
        count = MIN(count, (fit->groups[g].members->len - residuals_terms(&fit->groups[g])) / 2);
    return count;
}

static Analysis *load(const Job *job)
{
    g_autofree char *line =
        g_strconcat(job->data, " --threads 1", job->shuffles_labels ? "" : " --group none", NULL);
    const Settings settings = settings_from(line);
    Analysis *analysis = test_analysis_new(&settings);
    Error err;
    if (!analysis_run(analysis, STAGE_COHORT, NULL, &err))
        give_up(err.message, __FILE__, __LINE__);
    return analysis;
}

static void count_shuffle(const Job *job, const Request *request, const Analysis *analysis,
                          Tally *tallies)
{
    Error err;
    const FitOptions options = settings_fit_options(&analysis->settings);
    g_autoptr(Fit) fit = fit_new(analysis->cohort, &options, NULL, &err);
    for (size_t m = 0; fit && measures[m]; m++) {
        if (!is_wanted(job, request, measures[m]))
            continue;
        g_autoptr(Test) test = trial_test(fit, measures[m], settings_inference(&analysis->settings),
                                          0, features_tested(fit, measures[m]));
        if (test && test_has_p(test))
            count_discovery(test, &tallies[m]);
    }
}

static void run_shuffles(const Job *job, const Request *request, GString *out)
{
    g_autoptr(Analysis) analysis = NULL;
#pragma omp critical
    analysis = load(job);
    Random random;
    random_seed(&random, 1);
    Tally tallies[MOST_MEASURES] = { 0 };
    for (size_t round = 0; round < request->shuffles; round++) {
        (job->shuffles_labels ? shuffle_labels : shuffle_columns)(analysis->cohort, &random);
        count_shuffle(job, request, analysis, tallies);
    }
    for (size_t m = 0; measures[m]; m++) {
        const double percent = tally_percent(&tallies[m], tallies[m].below[0]);
        if (is_wanted(job, request, measures[m]))
            g_string_append_printf(out, "shuffles\t%s\t%s\t\t%zu\t%.1f%s\n", measures[m]->name,
                                   job->label, tallies[m].tests, percent,
                                   percent > most_shuffles_with_discovery ? "\tMISSED" : "");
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

static void add_shuffles(GArray *jobs, const char *data)
{
    for (int labels = 0; labels < 2; labels++) {
        const Job job = { .label = g_strdup_printf("%s of %s", labels ? "labels" : "columns", data),
                          .run = run_shuffles,
                          .data = g_strdup(data),
                          .shuffles_labels = labels };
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
    puts("part\tmeasure\tdata\tr\tcount\t% with p < 0.05, 0.001 and 1e-6; covered; or with a BY "
         "edge");
    for (size_t j = 0; j < jobs->len; j++)
        fputs(rows[j], stdout);
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    Request request = { .pairs = 110000, .shuffles = 1000 };
    char **word = argv + 1;
    for (; word[0] && word[1]; word += 2) {
        if (text_equal(word[0], "-n"))
            request.pairs = request.shuffles = g_ascii_strtoull(word[1], NULL, 10);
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

/* Every truth that a demo states, against a very large sample. An argument sets its size. */
#include "settings/command_line.h"
#include "support.h"

#include "analysis/truth.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <stdlib.h>

enum { FEATURES_TRIED = 3 };

static size_t large = 30000;

typedef struct {
    const Demo *demo;
    Settings settings; /* the demo's knobs, and none of its own settings */
    Model *model;
    Dataset *dataset;
    size_t stated; /* analyses that had a truth */
} Trial;

static void set(Settings *settings, SettingId id, const char *text)
{
    Error err;
    require(settings_set(settings, id, text, &err));
}

/* `turned` moves each knob but the seed and the sizes two steps, to break any symmetry. */
static void trial_open(Trial *trial, const Demo *demo, bool turned)
{
    Error err;
    *trial = (Trial){ .demo = demo, .settings = settings_initial() };
    trial->settings.analysis.demo = demo;
    for (size_t k = 0; demo->knobs[k].name; k++) {
        const Knob *knob = &demo->knobs[k];
        const double step = turned && k != KNOB_SEED ? 2 * knob->step : 0;
        trial->settings.analysis.knobs[k] = knob->initial + step <= knob->most
                                                ? knob->initial + step
                                                : fmax(knob->initial - step, knob->least);
    }
    require(demo_set_size(demo, demo->knobs[KNOB_SIZE].most < 1e6 ? MIN(large, 100000) : large,
                          trial->settings.analysis.knobs, &err));
    trial->model = demo_model(demo, trial->settings.analysis.knobs);
    trial->dataset = demo_generate(demo, trial->settings.analysis.knobs, &err);
    require(trial->dataset);
    settings_take_data_as_given(&trial->settings.analysis);
    set(&trial->settings, SET_BASIS, "quadratic");
    set(&trial->settings, SET_THREADS, "1");
    set(&trial->settings, SET_THRESHOLD, "none");
    g_autoptr(GString) features = g_string_new(NULL);
    for (size_t v = 0; v < MIN(trial->model->features, FEATURES_TRIED); v++)
        g_string_append_printf(features, ",%s", names_at(trial->model->names, v));
    set(&trial->settings, SET_FEATURES, features->str + 1);
}

static void trial_close(Trial *trial)
{
    dataset_unref(trial->dataset);
    model_free(trial->model);
}

/* Five standard errors. Where a measure has none, those of a correlation stand in. */
static double allowance(const Analysis *analysis, const EdgeReport *report)
{
    double variance = 0;
    for (size_t g = 0; g < analysis->cohort->group_count; g++)
        variance += 1.0 / analysis->cohort->groups[g].members->len;
    const double se = report->uncertainty.se;
    const bool in_units = !analysis->settings.measure->within_one && !isnan(se);
    return 5 * (in_units ? se : fmax(se, sqrt(variance)));
}

/* Settings that the pipeline refuses have no truth to be wrong about. */
static void try_settings(Trial *trial, const Settings *settings)
{
    Error err;
    g_autoptr(Analysis) analysis = test_analysis_new(settings);
    analysis->dataset = dataset_ref(trial->dataset);
    if (!analysis_run(analysis, STAGE_COHORT, NULL, &err))
        return;
    analysis->truth =
        truth_new(&settings->analysis, analysis->cohort, settings->analysis.measure, true);
    if (!analysis->truth || !analysis_run(analysis, STAGE_VERDICT, NULL, &err))
        return;
    trial->stated++;
    const EdgeList *all = &analysis->scan->strongest;
    for (size_t e = 0; e < all->count; e++) {
        const EdgeReport report =
            analysis_report(analysis, analysis->verdict->correction, &all->edges[e]);
        if (fabs(report.edge.estimate - report.truth) <= allowance(analysis, &report))
            continue;
        g_autofree char *line = settings_command_line(settings);
        print_error("%s %s: edge %u-%u is %g, and the truth %g\n", trial->demo->name, line,
                    report.edge.from, report.edge.to, report.edge.estimate, report.truth);
        require(false);
    }
}

static void try_measures(Trial *trial, const Settings *base)
{
    for (size_t m = 0; measures[m]; m++) {
        Settings settings = *base;
        set(&settings, SET_EDGE, measures[m]->name);
        set(&settings, SET_BINS, measures[m] == &mi_measure ? "4" : "");
        try_settings(trial, &settings);
    }
}

/* None, each covariate, the last feature, and all those together; with fitted and true means. */
static void try_adjustments(Trial *trial, const Settings *base)
{
    const Model *model = trial->model;
    g_autoptr(GPtrArray) sets = strings_new();
    g_autoptr(GString) all = g_string_new(NULL);
    for (size_t v = model->features - (model->features > 2); v < names_count(model->names); v++) {
        if (v == model->stratum && base->analysis.group)
            continue;
        strings_add(sets, "%s", names_at(model->names, v));
        g_string_append_printf(all, ",%s", names_at(model->names, v));
    }
    try_measures(trial, base);
    for (size_t s = 0; s < sets->len; s++) {
        Settings settings = *base;
        set(&settings, SET_ADJUST, sets->pdata[s]);
        try_measures(trial, &settings);
        set(&settings, SET_EDGE, "covariance");
        set(&settings, SET_MEAN, "true");
        try_settings(trial, &settings);
    }
    /* No basis has products of covariates, so only the true means will do for several. */
    Settings together = *base;
    if (sets->len > 1) {
        set(&together, SET_ADJUST, all->str + 1);
        set(&together, SET_MEAN, "true");
        try_measures(trial, &together);
    }
}

TEST(each_demo_measure_and_adjustment)
{
    for (size_t d = 0; demos[d]; d++) {
        Trial trial;
        trial_open(&trial, demos[d], false);
        try_adjustments(&trial, &trial.settings);
        if (trial.model->stratum != NOT_FOUND) {
            Settings grouped = trial.settings;
            g_autofree char *levels =
                g_strconcat(names_at(trial.model->names, trial.model->stratum), "=0,1", NULL);
            set(&grouped, SET_GROUP, levels);
            try_adjustments(&trial, &grouped);
        }
        assert_true(trial.stated >= 7);
        trial_close(&trial);
    }
}

static void try_line(Trial *trial, const char *line)
{
    Error err;
    Settings settings = trial->settings;
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    require(settings_parse(&settings, words, &err));
    try_settings(trial, &settings);
}

TEST(other_knobs_and_fewer_samples)
{
    for (size_t d = 0; demos[d]; d++) {
        Trial trial;
        trial_open(&trial, demos[d], true);
        const Names *names = trial.model->names;
        Settings settings = trial.settings;
        set(&settings, SET_MISSING, "pairwise");
        try_measures(&trial, &settings);
        assert_true(trial.stated >= 5);
        g_autoptr(GPtrArray) lines = strings_new();
        strings_add(lines, "--edge partial --features *");
        strings_add(lines, "--edge covariance --exclude person_0*,person_???? --missing pairwise");
        strings_add(lines, "--edge spearman --rescale %s=-3", names_at(names, 0));
        strings_add(lines, "--edge covariance --rescale %s=-3", names_at(names, 0));
        if (trial.model->stratum != NOT_FOUND) {
            const char *stratum = names_at(names, trial.model->stratum);
            strings_add(lines, "--edge covariance --where %s=1", stratum);
            strings_add(lines, "--edge kendall --where %s=0", stratum);
        }
        for (size_t l = 0; l < lines->len; l++)
            try_line(&trial, lines->pdata[l]);
        trial_close(&trial);
    }
}

/* With unit variances Ω's corner is −r / (1 − r²). */
TEST(a_direct_difference_contrasts_precisions)
{
    g_autoptr(Analysis) analysis =
        analyse("--demo significance-gap --knob r0=0 --knob r1=0.6 --knob exact=yes "
                "--penalty difference --lambda 0.001",
                NULL);
    const EdgeReport report = report_of(analysis, 0, 1);
    assert_close(report.truth, -0.6 / 0.64, 1e-12);
    assert_close(report.edge.estimate, report.truth, 0.01);
}

TEST(no_truth_is_stated_outside_the_model)
{
    static const char *const lines[] = {
        "--demo mean-shift --transform rank-normal",
        "--demo mean-shift --knob skew=1 --edge dcor",
        "--demo mean-shift --knob skew=1 --edge kendall --adjust batch",
        "--demo universe --edge pearson --adjust pc:1",
        "--demo case-study --adjust F6",
        "--demo case-study --group none --adjust a --edge spearman",
        "--demo sparse-graph --penalty auto --lambda auto --edge bicor",
    };
    for (size_t l = 0; l < G_N_ELEMENTS(lines); l++) {
        g_autoptr(Analysis) analysis = analyse(lines[l], NULL);
        assert_null(analysis->truth);
    }
}

/* Each value follows from the generator by hand. */
TEST(truths_worked_out_on_paper)
{
    static const struct {
        const char *line;
        double truth;
    } cases[] = {
        { "--demo parabola", 0 },
        { "--demo parabola --edge kendall", 0 },
        { "--demo parabola --edge bicor --knob shift=3 --adjust half", 0 },
        { "--demo parabola --edge covariance --knob shift=3", 9.0 / 4 },
        { "--demo cancellation --edge spearman", 0 },
        { "--demo mean-shift", 2.25 / 3.25 },
        { "--demo mean-shift --edge dcor --adjust batch", 0 },
        { "--demo mean-shift --edge mi --adjust batch", 0 },
        { "--demo collider", -0.64 },
        { "--demo mediator", 0 },
        { "--demo mediator --adjust none --edge covariance --knob direct=0.2", 0.84 },
        /* Given C, A has the variance 0.36, and B is 0.5 A plus noise of that variance. */
        { "--demo mediator --knob direct=0.5", 0.4472135954999579 /* 1/√5 */ },
        { "--demo selection", 0 },
        { "--demo selection --edge spearman", 0 },
        /* (exp(ρ) − 1)/(e − 1), for a log-normal pair. */
        { "--demo mean-shift --knob shift=0 --knob r=0.5 --knob skew=1", 0.3775406687981454 },
        /* Kendall's tau is 2 asin(ρ)/π, whatever the skew. */
        { "--demo mean-shift --knob shift=0 --knob r=0.5 --knob skew=2 --edge kendall", 1.0 / 3 },
        { "--demo significance-gap --knob shape=heavy --group none --edge covariance",
          0.3 * (0.9 + 0.1 * 9) },
        { "--demo covariate-shift --population pooled", 0 },
        { "--demo noisy-proxy", 0.32 / 0.68 },
        { "--demo universe --knob others=0", 0.64 - 0.4 * 0.36 },
        { "--demo pairwise-deletion", 0.9 / 1.4 },
        { "--demo pairwise-deletion --missing drop-samples", 0.3 },
        { "--demo covariate-shift", 0.5 },
        { "--demo covariate-shift --knob shift=0", 0 },
        { "--demo lioness-artifact --knob spread=4", 0 },
        { "--demo unequal-n", 0 },
    };
    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++) {
        g_autoptr(Analysis) analysis = analyse(cases[c].line, NULL);
        assert_close(truth_edge(analysis->truth, 0, 1), cases[c].truth, 1e-10);
    }
}

/* Above a cut c with the share s, a standard normal has the variance 1 − k, where k = λ(λ − c) and
 * λ = φ(c)/s. Two causes that each have the correlation ρ with it lose ρ²k from their variances and
 * from their covariance of 0. */
TEST(selection_follows_the_truncated_normal)
{
    for (int tenths = 1; tenths < 10; tenths += 2) {
        const double share = tenths / 10.0;
        const double cut = gsl_cdf_ugaussian_Qinv(share);
        const double lambda = gsl_ran_ugaussian_pdf(cut) / share;
        const double loss = lambda * (lambda - cut) / 2.25;
        g_autofree char *line =
            g_strdup_printf("--demo selection --where selected=1 --knob share=%g", share);
        g_autoptr(Analysis) analysis = analyse(line, NULL);
        assert_close(truth_edge(analysis->truth, 0, 1), -loss / (1 - loss), 1e-6);
    }
}

/* A tree on p features has p − 1 edges, and three stars of ten have 27. */
TEST(graphs_have_their_shapes)
{
    static const struct {
        const char *name;
        size_t least, most;
    } graphs[] = { { "band", 29, 29 },
                   { "hub", 27, 27 },
                   { "cluster", 20, 60 },
                   { "random", 20, 70 },
                   { "scale-free", 29, 29 } };
    for (size_t g = 0; g < G_N_ELEMENTS(graphs); g++) {
        g_autofree char *line =
            g_strconcat("--demo sparse-graph --knob graph=", graphs[g].name, NULL);
        g_autoptr(Analysis) analysis = analyse(line, NULL);
        size_t edges = 0;
        for (size_t to = 0; to < cohort_features(analysis->cohort); to++)
            for (size_t from = 0; from < to; from++)
                edges += truth_is_edge(analysis->truth, from, to);
        assert_in_range(edges, graphs[g].least, graphs[g].most);
    }
}

/* For a normal pair the formulas are known, and two bins give a table of quadrants. */
TEST(quadrature_agrees_with_the_formulas)
{
    for (int tenths = -8; tenths < 10; tenths += 4) {
        const double r = tenths / 10.0;
        const Bivariate pair = { 1, { 3, -1 }, { 2, 5 }, 10 * r };
        for (size_t m = 0; measures[m]; m++) {
            double entries[] = { 1, r, r, 1 };
            gsl_matrix_view matrix = gsl_matrix_view_array(entries, 2, 2);
            if (!measures[m]->truth_needs_normal || !measures[m]->truth(&matrix.matrix))
                continue;
            const double found = joint_evaluate(measures[m]->truth_by_quadrature, &pair, 1, 2);
            assert_true(fabs(found - entries[1]) < 0.001);
        }
        const double alike = 0.5 + asin(r) / M_PI;
        const double information = alike * log(2 * alike) + (1 - alike) * log(2 - 2 * alike);
        assert_true(fabs(joint_evaluate(joint_mi, &pair, 1, 2) - information) < 0.001);
    }
    const Bivariate needles[] = { { 0.5, { 0, 0 }, { 0.02, 0.02 }, 0.0003 },
                                  { 0.5, { 4, 4 }, { 0.02, 0.02 }, 0.0003 } };
    assert_true(isnan(joint_evaluate(joint_kendall, needles, 2, 2)));
}

int main(int argc, char **argv)
{
    if (argc > 1)
        large = strtoul(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_demo_measure_and_adjustment),
        cmocka_unit_test(other_knobs_and_fewer_samples),
        cmocka_unit_test(a_direct_difference_contrasts_precisions),
        cmocka_unit_test(no_truth_is_stated_outside_the_model),
        cmocka_unit_test(truths_worked_out_on_paper),
        cmocka_unit_test(selection_follows_the_truncated_normal),
        cmocka_unit_test(graphs_have_their_shapes),
        cmocka_unit_test(quadrature_agrees_with_the_formulas),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}

/* How often true nulls are rejected, and how often real edges are found: the hardest cells of the
 * grid of tests/bench/calibration.c, with fewer tests. The rates are printed. */
#include "synthetic.h"

#include <string.h>

enum { PAIRS = 8000 };

static Trial run(const Measure *measure, Scenario scenario)
{
    Trial trial = { .measure = measure };
    trials_run(&scenario, PAIRS, 1, &trial, 1);
    print_message("%s, %zu + %zu %s %s\n", measure->name, scenario.samples[0], scenario.samples[1],
                  shape_names[scenario.shape], scenario.options);
    return trial;
}

static double percent_below(Tally tally, size_t level)
{
    const double percent = tally_percent(&tally, tally.below[level]);
    print_message("  %5.2f%% < %g of %zu\n", percent, trial_levels[level], tally.tests);
    return percent;
}

/* The targets are 6.5% and 0.3%; the second limit has room for the chance error of so few tests. */
static void check_level(Tally tally)
{
    assert_true(tally.tests > PAIRS * 9 / 10);
    assert_true(percent_below(tally, 0) < 6.5 && percent_below(tally, 1) < 0.4);
}

typedef struct {
    const Measure *measure;
    Scenario scenario;
} Cell;

TEST(one_group_tests_hold_their_level)
{
    static const Cell cells[] = {
        { &pearson_measure, { NORMAL, { 40 }, { 0 }, { false }, "" } },
        { &pearson_measure, { LOG_NORMAL, { 40 }, { 0 }, { false }, "--adjust z" } },
        { &covariance_measure, { ZERO_HEAVY, { 80 }, { 0 }, { false }, "" } },
        { &spearman_measure, { ZERO_HEAVY, { 40 }, { 0 }, { false }, "--adjust z" } },
        { &kendall_measure, { LOG_NORMAL, { 40 }, { 0 }, { false }, "" } },
        { &bicor_measure, { LOG_NORMAL, { 150 }, { 0 }, { false }, "" } },
        { &dcor_measure, { LOG_NORMAL, { 40 }, { 0 }, { false }, "" } },
        { &mi_measure, { LOG_NORMAL, { 40 }, { 0 }, { false }, "" } },
        { &partial_measure, { T6, { 80 }, { 0 }, { false }, "" } },
    };
    for (const Cell *cell = cells; cell < cells + G_N_ELEMENTS(cells); cell++)
        check_level(run(cell->measure, cell->scenario).unlinked);
}

static const Scenario five_folds = {
    NORMAL, { 20, 20 }, { 0 }, { false }, "--adjust z --basis quadratic --folds 5"
};

TEST(contrasts_hold_their_level)
{
    const Cell cells[] = {
        { &pearson_measure, { ZERO_HEAVY, { 20, 20 }, { 0.8, 0.8 }, { false }, "" } },
        { &covariance_measure, { ZERO_HEAVY, { 20, 80 }, { 0.2, 0.8 }, { true }, "" } },
        { &covariance_measure, five_folds },
        { &spearman_measure, { ZERO_HEAVY, { 20, 20 }, { 0.8, 0.8 }, { false }, "" } },
        { &kendall_measure, { ZERO_HEAVY, { 20, 20 }, { 0.8, 0.8 }, { false }, "" } },
        { &bicor_measure, { LOG_NORMAL, { 40, 40 }, { 0.8, 0.8 }, { false }, "" } },
        { &bicor_measure, { T6, { 40, 40 }, { 0.8, 0.8 }, { false }, "--adjust z" } },
        { &partial_measure, { LOG_NORMAL, { 40, 40 }, { 0.8, 0.8 }, { false }, "" } },
    };
    for (const Cell *cell = cells; cell < cells + G_N_ELEMENTS(cells); cell++) {
        const Trial trial = run(cell->measure, cell->scenario);
        check_level(trial.linked);
        check_level(trial.unlinked);
    }
}

TEST(classical_tests_do_not)
{
    Scenario scenario = { LOG_NORMAL, { 40 }, { 0 }, { false }, "--inference classical" };
    assert_true(percent_below(run(&pearson_measure, scenario).unlinked, 1) > 0.5);
    scenario = five_folds;
    scenario.options = "--adjust z --basis quadratic --folds 5 --inference classical";
    assert_true(percent_below(run(&covariance_measure, scenario).unlinked, 0) > 8);
}

TEST(calibrated_tests_keep_their_power)
{
    const Scenario strong = { NORMAL, { 40 }, { 0.8 }, { false }, "" };
    assert_true(percent_below(run(&pearson_measure, strong).linked, 2) > 85);
    const Scenario uneven = { NORMAL, { 20, 80 }, { 0.2, 0.65 }, { false }, "--adjust z" };
    assert_true(percent_below(run(&pearson_measure, uneven).linked, 0) > 35);
    assert_true(percent_below(run(&covariance_measure, uneven).linked, 0) > 20);
}

TEST(intervals_cover)
{
    static const Cell cells[] = {
        { &pearson_measure, { LOG_NORMAL, { 40 }, { 0.8 }, { false }, "" } },
        { &covariance_measure, { T6, { 40 }, { 0.8 }, { false }, "" } },
        { &covariance_measure, { LOG_NORMAL, { 150 }, { 0.8 }, { false }, "" } },
    };
    for (const Cell *cell = cells; cell < cells + G_N_ELEMENTS(cells); cell++) {
        const Tally tally = run(cell->measure, cell->scenario).linked;
        assert_true(tally_percent(&tally, tally.covered) > 92);
    }
}

/* Two features on a five-point scale. One sample more on the first's lower side moves its median.
 */
TEST(a_median_that_jumps_is_no_difference)
{
    enum { EACH = 1001 };
    Random random;
    random_seed(&random, 1);
    g_autoptr(Dataset) dataset = random_dataset(&random, 2, (size_t)2 * EACH, EACH);
    double *x = matrix_row(dataset->values, 0);
    double *y = matrix_row(dataset->values, 1);
    for (size_t i = 0; i < EACH; i++) {
        x[i] = x[EACH + i] = (double)(i < EACH / 2 ? i % 2 : 2 + i % 3);
        y[i] = y[EACH + i] = (double)(i % 7 < 4 ? i % 7 / 2 : i % 7 - 2);
    }
    x[EACH - 1] = 1;
    g_autoptr(Analysis) classical =
        analyse("--edge bicor --group g --inference classical", dataset);
    g_autoptr(Analysis) calibrated = analyse("--edge bicor --group g", dataset);
    assert_true(report_of(classical, 0, 1).uncertainty.p < 0.001);
    assert_true(report_of(calibrated, 0, 1).uncertainty.p > 0.01);
}

TEST(heavy_ties_leave_an_adjusted_spearman_contrast_untested)
{
    Random random;
    random_seed(&random, 1);
    g_autoptr(Dataset) dataset = random_dataset(&random, 3, 80, 40);
    for (size_t i = 0; i < 80; i++)
        matrix_row(dataset->values, 0)[i] *= i % 4 == 0;
    g_autoptr(Analysis) analysis = analyse("--edge spearman --group g --adjust z", dataset);
    const EdgeReport tied = report_of(analysis, 0, 1);
    assert_true(isfinite(tied.edge.estimate) && isnan(tied.uncertainty.p));
    assert_true(isfinite(report_of(analysis, 1, 2).uncertainty.p));
    assert_non_null(strstr(analysis->network->test->groups[0]->notes->pdata[0], "too tied"));
}

/* Each of the 20 × 19 placings of two values is as likely as the one that matches. */
TEST(two_shared_samples_of_twenty_are_no_rarer_than_their_placing)
{
    static const char *const edges[] = { "pearson", "spearman", "kendall", "bicor", "dcor", "mi" };
    for (size_t e = 0; e < G_N_ELEMENTS(edges); e++) {
        g_autofree char *line = g_strdup_printf("%s/tests/reference/data/two-of-twenty.csv "
                                                "--samples-in rows --transform none --edge %s",
                                                g_getenv("top_srcdir"), edges[e]);
        g_autoptr(Analysis) analysis = analyse(line, NULL);
        assert_true(report_of(analysis, 0, 1).uncertainty.p >= (1 - 1e-9) / 380);
    }
}

TEST(independent_rare_features_have_no_edges)
{
    g_autofree char *line = g_strdup_printf(
        "%s/tests/reference/data/rare-features.csv --samples-in rows --transform none",
        g_getenv("top_srcdir"));
    g_autoptr(Analysis) analysis = analysis_of_line(line);
    Outcome outcome = { 0 };
    outcome_add(&outcome, analysis, NULL);
    assert_true(outcome.nulls.tests > 700 && outcome.with_false == 0);
}

TEST(whole_analyses_hold_under_ties_and_unequal_noise)
{
    static const Synthetic studies[] = {
        { "binary", { 8 }, .options = "--transform none" },
        { "mostly-zero", { 40 }, .options = "--transform none --adjust z" },
        { "blurred-floor", { 15 }, .options = "--transform none" },
        { "few-noisy", { 40 }, .options = "--transform none" },
        { "mostly-zero", { 20, 20 }, "--transform none", .correlation = { 0.8, 0.8 } },
    };
    for (const Synthetic *study = studies; study < studies + G_N_ELEMENTS(studies); study++) {
        const Outcome outcome = synthetic_run(study, &pearson_measure, 10, 1);
        check_level(outcome.nulls);
        assert_true(outcome.stopped == 0 && outcome.with_false <= 1);
    }
}

TEST(adjusted_ranks_hold_on_a_blurred_floor)
{
    const Synthetic study = { "blurred-floor", { 10 }, .options = "--transform none --adjust z" };
    const Outcome outcome = synthetic_run(&study, &spearman_measure, 15, 7);
    check_level(outcome.nulls);
    assert_true(outcome.stopped == 0 && outcome.with_false <= 1);
}

TEST(adjusted_kendall_holds_where_samples_differ_in_noise)
{
    for (size_t n = 6; n <= 15; n += 9) {
        const Synthetic study = { "few-noisy", { n }, .options = "--transform none --adjust z" };
        assert_true(percent_below(synthetic_run(&study, &kendall_measure, 15, 1).nulls, 0) < 6.5);
    }
}

TEST(debiased_contrasts_hold_on_features_that_are_mostly_zero)
{
    const Synthetic study = { "mostly-zero",
                              { 40, 40 },
                              "--transform none --adjust z --penalty debiased",
                              { 0.8, 0.8 },
                              .features = 19 };
    const Outcome outcome = synthetic_run(&study, &partial_measure, 100, 1);
    assert_true(outcome.stopped == 0 && outcome.with_false <= 7);
    assert_true(percent_below(outcome.nulls, 1) < 0.3);
}

TEST(a_permutation_keeps_each_samples_noise)
{
    const Synthetic study = { "few-noisy",
                              { 40 },
                              "--transform none --inference permutation --resamples 199",
                              .features = 30 };
    assert_true(percent_below(synthetic_run(&study, &covariance_measure, 4, 1).nulls, 0) < 6.5);
}

TEST(whole_analyses_find_real_edges)
{
    const Synthetic blocks = { "normal", { 20 }, .correlation = { 0.75 } };
    const Outcome outcome = synthetic_run(&blocks, &pearson_measure, 30, 1);
    assert_true(100 * outcome.real_kept >= 32 * outcome.real);
}

TEST(adjusted_ratings_have_estimates_but_no_tests)
{
    static const char *const lines[] = { "--adjust z --edge kendall", "--adjust z --edge bicor",
                                         "--adjust z --edge dcor", "--adjust z --edge mi" };
    const Synthetic study = { "five-point", { 400 }, .correlation = { 0.7 }, .features = 3 };
    g_autoptr(Dataset) dataset = synthetic_dataset(&study, 1);
    for (size_t l = 0; l < G_N_ELEMENTS(lines); l++) {
        g_autoptr(Analysis) analysis = analyse(lines[l], dataset);
        const EdgeReport report = report_of(analysis, 0, 1);
        assert_true(report.edge.estimate > 0.1 && isnan(report.uncertainty.p));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_group_tests_hold_their_level),
        cmocka_unit_test(contrasts_hold_their_level),
        cmocka_unit_test(classical_tests_do_not),
        cmocka_unit_test(calibrated_tests_keep_their_power),
        cmocka_unit_test(intervals_cover),
        cmocka_unit_test(a_median_that_jumps_is_no_difference),
        cmocka_unit_test(heavy_ties_leave_an_adjusted_spearman_contrast_untested),
        cmocka_unit_test(two_shared_samples_of_twenty_are_no_rarer_than_their_placing),
        cmocka_unit_test(independent_rare_features_have_no_edges),
        cmocka_unit_test(whole_analyses_hold_under_ties_and_unequal_noise),
        cmocka_unit_test(adjusted_ranks_hold_on_a_blurred_floor),
        cmocka_unit_test(adjusted_kendall_holds_where_samples_differ_in_noise),
        cmocka_unit_test(debiased_contrasts_hold_on_features_that_are_mostly_zero),
        cmocka_unit_test(a_permutation_keeps_each_samples_noise),
        cmocka_unit_test(whole_analyses_find_real_edges),
        cmocka_unit_test(adjusted_ratings_have_estimates_but_no_tests),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}

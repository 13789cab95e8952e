/* Properties of the simulation. Its numbers are held to R's by tests/cli. */
#include "support.h"

#include "topic/simulate/simulation.h"

static Simulation *simulate(const char *line)
{
    const Settings settings = settings_from(line);
    Error err;
    Simulation *simulation = simulation_run(&settings, NULL, &err);
    require(simulation != NULL);
    return simulation;
}

static void assert_same(const SimulationRow *a, const SimulationRow *b)
{
    require(a && b && a->metrics[METRIC_BIAS].count > 1);
    assert_int_equal(a->attempted, b->attempted);
    assert_int_equal(a->failures, b->failures);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        assert_close(a->metrics[metric].mean, b->metrics[metric].mean, 0);
        assert_close(a->metrics[metric].mcse, b->metrics[metric].mcse, 0);
    }
}

TEST(threads_change_no_bit)
{
    static const char *const lines[] = {
        "--demo case-study --sizes 24,80 --compare basis=spline:5,linear --replicates 30",
        "--demo case-study --sizes 60 --inference bootstrap --resamples 40 --replicates 3",
        "--demo sparse-graph --compare lambda=0.3,0.15 --replicates 6",
    };
    for (size_t l = 0; l < G_N_ELEMENTS(lines); l++) {
        g_autofree char *alone = g_strconcat(lines[l], " --threads 1", NULL);
        g_autofree char *together = g_strconcat(lines[l], " --threads 3", NULL);
        g_autoptr(Simulation) one = simulate(alone);
        g_autoptr(Simulation) three = simulate(together);
        for (size_t r = 0; r < one->row_count; r++)
            assert_same(&one->rows[r], &three->rows[r]);
    }
}

TEST(a_variant_gives_what_it_gives_alone)
{
    static const char *const cases[][3] = {
        { "--demo case-study --compare threshold=by:0.05,bh:0.3", "bh:0.3",
          "--demo case-study --threshold bh:0.3" },
        { "--demo case-study --compare edge=covariance,spearman", "spearman",
          "--demo case-study --edge spearman" },
        { "--demo case-study --compare adjust=z,none", "none", "--demo case-study --adjust none" },
        { "--demo sparse-graph --compare lambda=0.4,0.1", "0.1",
          "--demo sparse-graph --lambda 0.1" },
        { "--demo sparse-graph --compare graph=band,hub", "hub",
          "--demo sparse-graph --knob graph=hub" },
    };
    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++) {
        g_autofree char *paired = g_strconcat(cases[c][0], " --replicates 8 --sizes 90,150", NULL);
        g_autofree char *single = g_strconcat(cases[c][2], " --replicates 8 --sizes 150", NULL);
        g_autoptr(Simulation) both = simulate(paired);
        g_autoptr(Simulation) alone = simulate(single);
        const SimulationRow *last = &both->rows[both->row_count - 1];
        assert_string_equal(both->experiment.variants[last->variant].label, cases[c][1]);
        assert_same(last, &alone->rows[0]);
    }
}

static Simulation *resume(const char *line, const Simulation *earlier)
{
    const Settings settings = settings_from(line);
    Experiment experiment;
    Error err;
    require(experiment_read(&settings, &experiment, &err));
    return simulation_resume(&experiment, earlier);
}

TEST(only_the_same_experiment_goes_on)
{
    static const char *const others[] = { "--seed 5",    "--pair F2,F3",   "--sizes 100",
                                          "--level 0.9", "--replicates 4", "--compare folds=3,4" };
    g_autoptr(Simulation) begun = simulate("--demo case-study --replicates 5");
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        g_autofree char *line = g_strconcat("--demo case-study ", others[i], NULL);
        g_autoptr(Simulation) other = resume(line, begun);
        assert_int_equal(other->datasets, 0);
    }
    g_autoptr(Simulation) longer = resume("--demo case-study --replicates 12", begun);
    assert_int_equal(longer->datasets, 5);
    Error err;
    while (!simulation_finished(longer))
        require(simulation_step(longer, NULL, NULL, &err));
    g_autoptr(Simulation) whole = simulate("--demo case-study --replicates 12");
    assert_same(&longer->rows[0], &whole->rows[0]);
    assert_int_equal(begun->rows[0].attempted, 5);
}

TEST(a_cancel_is_no_failed_attempt)
{
    g_autoptr(Simulation) simulation = resume("--demo case-study", NULL);
    Progress progress = { .cancelled = true };
    Error err;
    assert_false(simulation_step(simulation, NULL, &progress, &err));
    assert_int_equal(err.kind, ERROR_CANCELLED);
    assert_int_equal(simulation->rows[0].attempted, 0);
}

/* With only a constant removed, the covariance of F1 and F3 gains that of their means. Their slopes
 * in z are 1 and −0.7 in one group, and 2 and 0.2 in the other; z has variance 1/3. */
TEST(the_intercept_has_the_derived_bias)
{
    g_autoptr(Simulation) simulation = simulate(
        "--demo case-study --sizes 2000 --compare basis=quadratic,intercept --replicates 60");
    const MonteCarloMean *bias = &simulation->rows[1].metrics[METRIC_BIAS];
    assert_true(fabs(bias->mean - (2 * 0.2 + 0.7) / 3) < 3 * bias->mcse);
    assert_false(simulation_row_misses(&simulation->rows[0], METRIC_BIAS));
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        assert_int_equal(simulation_row_misses(&simulation->rows[1], metric),
                         metric != METRIC_POWER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_change_no_bit),
        cmocka_unit_test(a_variant_gives_what_it_gives_alone),
        cmocka_unit_test(only_the_same_experiment_goes_on),
        cmocka_unit_test(a_cancel_is_no_failed_attempt),
        cmocka_unit_test(the_intercept_has_the_derived_bias),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}

/* Repeated specimens hold their level; resampling is repeatable, stoppable and honest. */
#include "support.h"

#include "analysis/sampler.h"
#include "analysis/stages.h"
#include "base/numeric.h"

#include <gsl/gsl_statistics_double.h>

enum { FEATURES = 30, ROUNDS = 60 };

typedef struct {
    size_t people;
    bool paired; /* each person is in both groups */
    const char *line;
    bool skewed; /* log-normal, and more alike within a person */
} Sampling;

/* Features that are independent of each other, and mostly a person's own. Column z names people. */
static Dataset *specimens(const Sampling *study, Random *random)
{
    const size_t most = 4 * study->people;
    const double carried = study->skewed ? 0.96 : 0.8;
    Dataset *dataset = random_dataset(random, FEATURES, most, 0);
    for (size_t i = 0, person = 0, left = 0; i < most; i++, left--) {
        const bool first = left == 0;
        if (first) {
            left = study->paired ? 4 : 1 + random_index(random, 7);
            person++;
        }
        gsl_matrix_set(dataset->values, FEATURES, i, (double)((study->paired ? i : person) % 2));
        gsl_matrix_set(dataset->values, FEATURES + 1, i, (double)person);
        for (size_t f = 0; !first && f < FEATURES; f++) {
            double *x = matrix_row(dataset->values, f);
            x[i] = carried * x[i - 1] + sqrt(1 - carried * carried) * x[i];
        }
    }
    for (size_t f = 0; study->skewed && f < FEATURES; f++)
        for (double *x = matrix_row(dataset->values, f), *end = x + most; x < end; x++)
            *x = exp(*x);
    return dataset;
}

static double share_rejected(const Sampling *study, double level)
{
    Random random;
    random_seed(&random, 1);
    double rejected = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        g_autoptr(Dataset) dataset = specimens(study, &random);
        g_autoptr(Analysis) analysis = analyse(study->line, dataset);
        const EdgeList *all = &analysis->scan->strongest;
        for (const Edge *edge = all->edges; edge < all->edges + all->count; edge++)
            rejected +=
                analysis_report(analysis, analysis->verdict->correction, edge).uncertainty.p <
                level;
    }
    const double share = rejected / (double)(ROUNDS * family_size(family_all(FEATURES)));
    print_message("%5.2f%% < %g: %zu people, %s\n", 100 * share, level, study->people, study->line);
    return share;
}

TEST(clustered_tests_hold_their_level)
{
    static const Sampling studies[] = {
        { 20, false, "--threads 1 --cluster z", false },
        { 20, false, "--threads 1 --cluster z --edge covariance", false },
        { 40, false, "--threads 1 --cluster z --group g", false },
        { 40, false, "--threads 1 --cluster z --group g --edge covariance", false },
        { 20, true, "--threads 1 --cluster z --group g", false },
        { 20, true, "--threads 1 --cluster z --group g --edge covariance", false },
        { 20, false, "--threads 1 --cluster z", true },
        { 40, false, "--threads 1 --cluster z --group g", true },
        { 20, true, "--threads 1 --cluster z --group g", true },
    };
    for (size_t s = 0; s < G_N_ELEMENTS(studies); s++) {
        const double share = share_rejected(&studies[s], 0.05);
        assert_true(share > (studies[s].skewed ? 0 : 0.015) && share < 0.065);
        assert_true(share_rejected(&studies[s], 0.001) < 0.003);
    }
}

TEST(ignoring_the_people_does_not)
{
    assert_true(
        share_rejected(&(Sampling){ 20, false, "--threads 1 --cluster none", false }, 0.05) > 0.15);
}

TEST(threads_change_nothing)
{
    Random random;
    random_seed(&random, 2);
    g_autoptr(Dataset) dataset = random_dataset(&random, 6, 60, 25);
    static const char *const kinds[] = { "bootstrap", "permutation" };
    for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++) {
        Uncertainty found[2];
        for (size_t t = 0; t < 2; t++) {
            g_autofree char *line = g_strdup_printf(
                "--group g --adjust z --folds 3 --resamples 200 --inference %s --threads %zu",
                kinds[k], 1 + 2 * t);
            g_autoptr(Analysis) analysis = analyse(line, dataset);
            found[t] = report_of(analysis, 1, 4).uncertainty;
        }
        assert_close(found[1].p, found[0].p, 0);
        assert_close(found[1].se, found[0].se, 0);
        assert_close(found[1].lower, found[0].lower, 0);
    }
}

enum { DRAWS = 200 };

/* Each replicate as an analysis of its own, with all its edges and adjusted p-values. */
static void assert_bootstrap_true(const char *line, Dataset *dataset)
{
    g_autofree char *resampled =
        g_strdup_printf("%s --inference bootstrap --resamples %d", line, DRAWS);
    g_autoptr(Analysis) analysis = analyse(resampled, dataset);
    const Settings plain = settings_from(line);
    Error err;
    g_autoptr(Sampler) sampler = sampler_new(analysis, DRAW_WITH_REPLACEMENT, 0, &err);
    require(sampler);
    double estimates[3][DRAWS];
    double kept[3] = { 0 };
    for (size_t b = 0; b < DRAWS; b++) {
        Random random;
        random_seed(&random, (uint32_t)(plain.analysis.seed * MOST_RESAMPLES + b + 1));
        g_autoptr(Analysis) replicate = test_analysis_new(&plain);
        replicate->dataset = dataset_ref(dataset);
        replicate->cohort = sampler_draw(sampler, &random, &err);
        require(analysis_run(replicate, STAGE_VERDICT, NULL, &err));
        for (size_t e = 0; e < 3; e++) {
            const EdgeReport report = report_of(replicate, e / 2, MIN(e + 1, 2));
            estimates[e][b] = report.edge.estimate;
            kept[e] += report.kept;
        }
    }
    require(kept[0] > 0 && kept[1] < DRAWS);
    g_autoptr(Analysis) calibrated = test_analysis_new(&plain);
    calibrated->dataset = dataset_ref(dataset);
    require(analysis_run(calibrated, STAGE_VERDICT, NULL, &err));
    for (size_t e = 0; e < 3; e++) {
        const Uncertainty usual = report_of(calibrated, e / 2, MIN(e + 1, 2)).uncertainty;
        const EdgeReport report = report_of(analysis, e / 2, MIN(e + 1, 2));
        const double *x = estimates[e];
        vector_sort(estimates[e], DRAWS);
        assert_close(report.frequency, kept[e] / DRAWS, 0);
        assert_close(report.uncertainty.se, gsl_stats_sd(x, 1, DRAWS), 1e-10);
        assert_close(report.uncertainty.lower,
                     fmin(usual.lower, gsl_stats_quantile_from_sorted_data(x, 1, DRAWS, 0.025)),
                     1e-10);
        assert_close(report.uncertainty.upper,
                     fmax(usual.upper, gsl_stats_quantile_from_sorted_data(x, 1, DRAWS, 0.975)),
                     1e-10);
    }
}

/* Constant features make the family smaller than a replicate's first pass allows for. */
TEST(the_bootstrap_sums_up_whole_analyses)
{
    Random random;
    random_seed(&random, 3);
    g_autoptr(Dataset) dataset = random_dataset(&random, 12, 40, 20);
    for (size_t i = 0; i < 40; i++)
        matrix_row(dataset->values, 1)[i] += 0.6 * matrix_row(dataset->values, 0)[i];
    assert_bootstrap_true("--features f*", dataset);
    assert_bootstrap_true("--features f* --threshold holm:0.2", dataset);
    assert_bootstrap_true("--features f* --threshold top:9", dataset);
    assert_bootstrap_true("--features f* --group g --threshold bh:0.5", dataset);
    for (size_t f = 3; f < 12; f++)
        vector_fill(matrix_row(dataset->values, f), 40, 1);
    assert_bootstrap_true("--features f* --threshold by:0.9", dataset);
}

/* Where only the means differ, a p-value from 19 permutations is uniform on 1/20, ..., 1. */
TEST(whole_network_tests_are_uniform_under_the_null)
{
    enum { STUDIES = 200 };
    Random random;
    random_seed(&random, 3);
    double largest = 0;
    double squares = 0;
    for (size_t study = 0; study < STUDIES; study++) {
        g_autoptr(Dataset) dataset = random_dataset(&random, 5, 40, 15);
        for (size_t f = 0; f < 5; f++)
            for (size_t i = 0; i < 15; i++)
                matrix_row(dataset->values, f)[i] += 4;
        g_autoptr(Analysis) analysis = analyse(
            "--group g --adjust z --inference permutation --resamples 19 --threads 1", dataset);
        largest += analysis->network->permutations->largest_p / STUDIES;
        squares += analysis->network->permutations->squares_p / STUDIES;
    }
    /* Three standard errors, each sqrt(1/12 / STUDIES). */
    assert_true(fabs(largest - 0.525) < 0.062 && fabs(squares - 0.525) < 0.062);
}

TEST(a_cancelled_run_gives_nothing)
{
    const Settings settings = settings_from("--demo case-study --inference bootstrap");
    g_autoptr(Analysis) analysis = test_analysis_new(&settings);
    Error err;
    require(analysis_run(analysis, STAGE_VERDICT, NULL, &err));
    Progress progress = { .cancelled = true };
    assert_false(analysis_run(analysis, STAGES_OF_EDGES, &progress, &err));
    assert_int_equal(err.kind, ERROR_CANCELLED);
    assert_null(analysis->bootstrap);
}

/* Some relabellings leave a group in which a binary feature is constant, and its edges undefined.
 */
TEST(the_maximum_never_adjusts_a_permutation_p_downwards)
{
    enum { RARE = 3, N = 12 };
    static const char *const ones[RARE + 1] = { "100100111011", "000100100000", "001101001000",
                                                "010101010101" };
    Random random;
    random_seed(&random, 4);
    g_autoptr(Dataset) dataset = random_dataset(&random, RARE, N, 0);
    for (size_t v = 0; v <= RARE; v++)
        for (size_t i = 0; i < N; i++)
            matrix_row(dataset->values, v)[i] = ones[v][i] == '1';
    g_autoptr(Analysis) analysis = analyse(
        "--group g --edge spearman --transform none --threshold max --resamples 100", dataset);
    size_t tested = 0;
    for (FamilyPair pair = { 0 }; family_next(family_all(RARE), &pair);) {
        const EdgeReport report = report_of(analysis, pair.from, pair.to);
        tested += isnan(report.uncertainty.p) ? 0U : 1U;
        require(!(report.p_adjusted < report.uncertainty.p - 1e-9));
    }
    assert_true(tested > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clustered_tests_hold_their_level),
        cmocka_unit_test(ignoring_the_people_does_not),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(the_bootstrap_sums_up_whole_analyses),
        cmocka_unit_test(whole_network_tests_are_uniform_under_the_null),
        cmocka_unit_test(a_cancelled_run_gives_nothing),
        cmocka_unit_test(the_maximum_never_adjusts_a_permutation_p_downwards),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}

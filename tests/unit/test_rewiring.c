/* How two networks differ: the whole networks, the features, and the edges under --threshold fdr.
 */
#include "analysis/rewiring.h"
#include "base/numeric.h"
#include "differing.h"
#include "infer/change.h"
#include "infer/stacked.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>
#include <gsl/gsl_statistics_double.h>

enum { FEATURES = 40, SAMPLES = 24, BASELINE = 9 };

/* The edge by GSL's own routines. */
static double edge_by_gsl(const Analysis *analysis, size_t a, size_t b, size_t first, size_t n)
{
    const double *x = matrix_row(analysis->cohort->values, a) + first;
    const double *y = matrix_row(analysis->cohort->values, b) + first;
    double work[2 * SAMPLES];
    if (analysis->settings.measure == &spearman_measure)
        return gsl_stats_spearman(x, 1, y, 1, n, work);
    return (analysis->settings.measure->in_units ? gsl_stats_covariance
                                                 : gsl_stats_correlation)(x, 1, y, 1, n);
}

static double mean_square_by_gsl(const Analysis *analysis, size_t f)
{
    double sum = 0;
    double count = 0;
    for (size_t g = 0; g < FEATURES; g++) {
        if (!family_has(family_of(analysis->cohort), MIN(f, g), MAX(f, g)))
            continue;
        sum += pow(edge_by_gsl(analysis, f, g, BASELINE, SAMPLES - BASELINE) -
                       edge_by_gsl(analysis, f, g, 0, BASELINE),
                   2);
        count++;
    }
    return sum / count;
}

TEST(both_routes_give_the_mean_squared_change)
{
    static const char *const options[] = {
        "",
        "--edge covariance",
        "--edge spearman",
        "--from f3,f7,f9",
        "--edge covariance --from f1* --to f1?,f2*,f3*,f0,f4,f5,f6,f7,f8,f9",
        "--adjust z"
    };
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        Random random;
        random_seed(&random, 1);
        g_autofree char *line = g_strconcat("--group g --transform none ", options[i], NULL);
        g_autoptr(Dataset) dataset = random_dataset(&random, FEATURES, SAMPLES, BASELINE);
        g_autoptr(Analysis) analysis = analyse(line, dataset);
        double by_gram[FEATURES];
        double by_pass[FEATURES];
        require(change_by_gram(analysis->settings.measure, analysis->fit, INFERENCE_CALIBRATED,
                               false, by_gram, NULL, NULL));
        require(change_by_pass(analysis->network->test, false, by_pass, NULL, NULL));
        for (size_t f = 0; f < FEATURES; f++) {
            assert_close(by_gram[f], by_pass[f], 1e-9);
            if (!analysis->settings.adjust)
                assert_close(by_gram[f], mean_square_by_gsl(analysis, f), 1e-9);
        }
    }
}

TEST(a_planted_block_is_found)
{
    const Synthetic study = { "normal", { 50, 50 }, "--threshold fdr --adjust z", { 0, 0.8 }, 60,
                              15,       .blocks = 1 };
    const Differing sums = differing_run(&study, 4, 1);
    assert_int_equal(sums.differing, 4);
    assert_true(10 * sums.features.real_kept >= 9 * sums.features.real);
    assert_true(10 * sums.edges.real_kept >= 9 * sums.edges.real);
    assert_true(sums.features.false_share < 4 * 0.1 && sums.edges.false_share < 4 * 0.1);
}

/* Unstudentised sums fail on the first study, and their plain total on the second. At a rate of 5%,
 * more than 4 of 20 runs has a chance of 0.3%. */
TEST(nothing_is_found_where_nothing_differs)
{
    static const Synthetic studies[] = {
        { "all-noisy", { 10, 40 }, "", { 0.5, 0.5 }, .features = 200 },
        { "normal", { 8, 8 }, "--resamples 40 --threshold top:1", { 0, 0 }, .features = 2000 },
        { "normal", { 10, 20 }, "--threshold fdr", { 0.5, 0.5 }, .features = 30 },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(studies); i++) {
        const Differing sums = differing_run(&studies[i], 20, 1);
        assert_int_equal(sums.runs, 20);
        assert_true(sums.differing <= 4 && sums.features.with_false <= 4 &&
                    sums.edges.with_false <= 4);
        assert_true((double)sums.below_5 <= 0.09 * (double)sums.nulls);
    }
}

/* With no allowance for it, 10% of the other features are below 0.05. */
TEST(a_block_in_the_small_group_does_not_rewire_the_rest)
{
    const Synthetic study = { "normal", { 20, 80 }, "", { 0.6, 0 }, 200, 20, .blocks = 2 };
    const Differing sums = differing_run(&study, 10, 1);
    assert_true(sums.nulls > 0 && (double)sums.below_5 <= 0.08 * (double)sums.nulls);
}

/* With no allowance for the noise, the whole networks differ in 18 of these runs. */
TEST(a_noisy_small_group_does_not_make_the_networks_differ)
{
    const Synthetic study = {
        "first-noisy", { 10, 30 }, "--resamples 39 --threshold top:1", { 0, 0 }, .features = 600
    };
    const Differing sums = differing_run(&study, 40, 1);
    assert_true(sums.runs == 40 && sums.differing <= 4);
}

/* The definition, dᵀ(R + λI)⁻¹d, by a matrix of features × features. */
static void whiten_directly(const gsl_matrix *z, double *out)
{
    double cells[2][FEATURES * FEATURES] = { 0 };
    gsl_matrix_view ridge = gsl_matrix_view_array(cells[0], FEATURES, FEATURES);
    gsl_matrix_view change = gsl_matrix_view_array(cells[1], FEATURES, FEATURES);
    for (size_t at = 0; at < G_N_ELEMENTS(cells[0]); at++) {
        const double *x = matrix_row(z, at / FEATURES);
        const double *y = matrix_row(z, at % FEATURES);
        const double first = vector_dot(x, y, BASELINE);
        const double second = vector_dot(x, y, SAMPLES) - first;
        cells[0][at] =
            (BASELINE * first + (SAMPLES - BASELINE) * second + FEATURES * (x == y)) / SAMPLES;
        cells[1][at] = second - first;
    }
    gsl_linalg_cholesky_decomp1(&ridge.matrix);
    gsl_blas_dtrsm(CblasRight, CblasLower, CblasTrans, CblasNonUnit, 1, &ridge.matrix,
                   &change.matrix);
    for (size_t f = 0; f < FEATURES; f++) {
        out[f] = vector_dot(cells[1] + f * FEATURES, cells[1] + f * FEATURES, FEATURES);
        double variances = 0;
        for (size_t i = 0; i < SAMPLES; i++) {
            double sample[FEATURES];
            gsl_vector_view column = gsl_vector_view_array(sample, FEATURES);
            gsl_matrix_get_col(&column.vector, z, i);
            gsl_blas_dtrsv(CblasLower, CblasNoTrans, CblasNonUnit, &ridge.matrix, &column.vector);
            variances += pow(matrix_row(z, f)[i], 2) * vector_dot(sample, sample, FEATURES);
        }
        out[f] /= variances;
    }
}

TEST(the_whitened_sum_is_hotellings_with_a_ridge)
{
    Random random;
    random_seed(&random, 2);
    g_autoptr(Dataset) dataset = random_dataset(&random, FEATURES, SAMPLES, BASELINE);
    g_autoptr(Analysis) analysis = analyse("--group g --transform none", dataset);
    double plain[FEATURES];
    double whitened[FEATURES];
    double expected[FEATURES];
    g_autoptr(gsl_matrix) z =
        stacked_scores(&pearson_measure, analysis->fit, INFERENCE_CALIBRATED, plain, NULL);
    whiten_directly(z, expected);
    require(change_by_gram(&pearson_measure, analysis->fit, INFERENCE_CALIBRATED, true, plain,
                           whitened, NULL));
    for (size_t f = 0; f < FEATURES; f++)
        assert_close(whitened[f], expected[f], 1e-9);
}

/* Each permutation counts only half of these two million pairs. */
TEST(a_large_family_is_counted_in_shares)
{
    const Synthetic study = { "normal",   { 25, 25 }, "--threshold fdr --resamples 40",
                              { 0, 0.9 }, 2100,       100,
                              .blocks = 1 };
    const Differing sums = differing_run(&study, 1, 1);
    assert_true(2 * sums.edges.real_kept > sums.edges.real);
    assert_true(sums.edges.false_share > 0.01 && sums.edges.false_share < 0.1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_routes_give_the_mean_squared_change),
        cmocka_unit_test(a_planted_block_is_found),
        cmocka_unit_test(nothing_is_found_where_nothing_differs),
        cmocka_unit_test(a_block_in_the_small_group_does_not_rewire_the_rest),
        cmocka_unit_test(a_noisy_small_group_does_not_make_the_networks_differ),
        cmocka_unit_test(the_whitened_sum_is_hotellings_with_a_ridge),
        cmocka_unit_test(a_large_family_is_counted_in_shares),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}

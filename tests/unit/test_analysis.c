/* Properties that the whole pipeline must have, on seeded random data. */
#include "support.h"

#include "base/numeric.h"
#include "topic/pair/pair.h"
#include "words/wording.h"

#include <string.h>

static const char *const lines[] = {
    "",
    "--edge covariance --adjust z --basis spline:3",
    "--group g --adjust z --basis quadratic",
    "--group g --edge covariance --inference classical --adjust z --folds none",
    "--edge spearman --group g --adjust z",
    "--edge kendall --adjust z",
    "--edge bicor --group g",
    "--edge dcor",
    "--edge mi --adjust z",
};

TEST(threads_change_no_bit)
{
    Random random;
    random_seed(&random, 1);
    g_autoptr(Dataset) dataset = random_dataset(&random, 330, 40, 17);
    for (size_t l = 0; l < G_N_ELEMENTS(lines); l++) {
        g_autofree char *alone = g_strconcat(lines[l], " --threads 1", NULL);
        g_autofree char *together = g_strconcat(lines[l], " --threads 5", NULL);
        g_autoptr(Analysis) one = analyse(alone, dataset);
        g_autoptr(Analysis) five = analyse(together, dataset);
        assert_int_equal(one->scan->strongest.count, family_size(family_all(330)));
        assert_memory_equal(one->scan->strongest.edges, five->scan->strongest.edges,
                            family_size(family_all(330)) * sizeof(Edge));
    }
}

TEST(order_and_units_change_no_test)
{
    enum { P = 60, N = 45 };
    Random random;
    random_seed(&random, 2);
    g_autoptr(Dataset) dataset = random_dataset(&random, P, N, 20);
    g_autoptr(Dataset) changed = random_dataset(&random, P, N, 20);
    size_t order[N];
    for (size_t i = 0; i < N; i++)
        order[i] = i;
    random_shuffle(&random, order, N);
    for (size_t v = 0; v < P + 2; v++) {
        const double unit = v == P ? 1 : pow(10, 40 * random_uniform(&random) - 20);
        for (size_t i = 0; i < N; i++)
            matrix_row(changed->values, v < P ? P - 1 - v : v)[i] =
                unit * (matrix_row(dataset->values, v)[order[i]] + 1000);
    }
    for (size_t l = 0; l < G_N_ELEMENTS(lines); l++) {
        g_autoptr(Analysis) before = analyse(lines[l], dataset);
        g_autoptr(Analysis) after = analyse(lines[l], changed);
        for (size_t trial = 0; trial < 30; trial++) {
            const size_t to = 1 + random_index(&random, P - 1);
            const size_t from = random_index(&random, to);
            assert_close(report_of(after, P - 1 - to, P - 1 - from).uncertainty.p,
                         report_of(before, from, to).uncertainty.p, 1e-8);
        }
    }
}

static bool has_note(const Analysis *analysis, const char *text)
{
    g_autoptr(GPtrArray) notes = wording_notes(analysis);
    for (size_t i = 0; i < notes->len; i++)
        if (strstr(notes->pdata[i], text))
            return true;
    return false;
}

TEST(features_with_no_variance_are_named_and_leave_the_family)
{
    Random random;
    random_seed(&random, 3);
    g_autoptr(Dataset) dataset = random_dataset(&random, 6, 30, 15);
    vector_fill(matrix_row(dataset->values, 0), 30, 0.42);
    vector_fill(matrix_row(dataset->values, 1), 30, 1.81);
    for (size_t i = 0; i < 30; i++)
        matrix_row(dataset->values, 2)[i] = 7 + 3 * matrix_row(dataset->values, 7)[i];
    g_autoptr(Analysis) analysis = analyse("--adjust z", dataset);
    assert_int_equal(analysis_family_size(analysis), 3);
    assert_close(report_of(analysis, 0, 1).edge.estimate, NAN, 0);
    assert_close(report_of(analysis, 2, 3).kept, NAN, 0);
    assert_true(has_note(analysis, "constant, with NA edges: f0, f1."));
    assert_true(has_note(analysis, "no variance left, and NA edges: f2."));
}

static const char *const every_edge[] = {
    "--edge pearson",
    "--edge spearman",
    "--edge kendall",
    "--edge bicor",
    "--edge dcor",
    "--edge mi",
    "--penalty none",
    "--penalty shrinkage",
    "--penalty glasso --lambda 0.05",
    "--penalty nodewise --lambda 0.05",
};

TEST(constants_give_na_and_units_change_nothing)
{
    enum { P = 30, N = 90 };
    Random random;
    random_seed(&random, 7);
    g_autoptr(Dataset) plain = random_dataset(&random, P, N, 0);
    g_autoptr(Dataset) scaled = random_dataset(&random, P, N, 0);
    vector_fill(matrix_row(plain->values, 3), N, 0.42);
    vector_fill(matrix_row(plain->values, 25), N, 1.81);
    gsl_matrix_memcpy(scaled->values, plain->values);
    for (size_t i = 0; i < N; i++)
        matrix_row(scaled->values, 4)[i] *= 1e9;
    for (size_t e = 0; e < G_N_ELEMENTS(every_edge); e++) {
        g_autofree char *without = g_strconcat(every_edge[e],
                                               " --features f0,f1,f2,f4,f5,f6,f7,f8,f9,f1?,"
                                               "f20,f21,f22,f23,f24,f26,f27,f28,f29",
                                               NULL);
        g_autoptr(Analysis) expected = analyse(without, plain);
        g_autoptr(Analysis) actual = analyse(every_edge[e], scaled);
        assert_close(report_of(actual, 3, 25).edge.estimate, NAN, 0);
        assert_close(report_of(actual, 3, 4).edge.estimate, NAN, 0);
        assert_int_equal(analysis_family_size(actual), family_size(family_all(P - 2)));
        for (size_t to = 26; to < P; to++)
            assert_close(1 + report_of(actual, 4, to).edge.estimate,
                         1 + report_of(expected, 3, to - 2).edge.estimate, 1e-7);
    }
}

TEST(reversed_ranks_give_exactly_minus_one)
{
    enum { N = 70000 };
    Random random;
    random_seed(&random, 8);
    g_autoptr(Dataset) dataset = random_dataset(&random, 3, N, 0);
    for (size_t i = 0; i < N; i++)
        matrix_row(dataset->values, 1)[i] = exp(-matrix_row(dataset->values, 0)[i]);
    for (size_t e = 1; e <= 2; e++) {
        g_autoptr(Analysis) analysis = analyse(every_edge[e], dataset);
        const EdgeReport report = report_of(analysis, 0, 1);
        assert_true(report.edge.estimate == -1 && isfinite(report.uncertainty.statistic));
    }
}

/* R 4.2: 2 * pt(-0.9 * sqrt(48 / 0.19), 48). */
TEST(a_strong_correlation_keeps_its_tiny_p)
{
    enum { N = 50 };
    Random random;
    random_seed(&random, 9);
    g_autoptr(Dataset) dataset = random_dataset(&random, 2, N, 0);
    for (size_t i = 0; i < N; i++) {
        const double angle = 2 * G_PI * (double)i / N;
        matrix_row(dataset->values, 0)[i] = cos(angle);
        matrix_row(dataset->values, 1)[i] = 0.9 * cos(angle) + sqrt(0.19) * sin(angle);
    }
    g_autoptr(Analysis) analysis = analyse("--inference classical", dataset);
    assert_close(report_of(analysis, 0, 1).uncertainty.p, 6.207e-19, 1e-4);
}

TEST(adjusting_tied_features_makes_no_edges)
{
    enum { P = 30, N = 200 };
    Random random;
    random_seed(&random, 10);
    g_autoptr(Dataset) dataset = random_dataset(&random, P, N, 0);
    for (size_t at = 0; at < (size_t)P * N; at++)
        dataset->values->data[at] = fmax(dataset->values->data[at] - 0.52, 0);
    for (size_t e = 0; e <= 5; e++) {
        g_autofree char *line = g_strconcat(every_edge[e], " --adjust z", NULL);
        g_autoptr(Analysis) analysis = analyse(line, dataset);
        assert_int_equal(analysis->verdict->decision.kept, 0);
        assert_true(e <= 1 ? analysis_family_size(analysis) == family_size(family_all(P))
                           : has_note(analysis, "too tied"));
    }
}

/* A network and a lone pair take different routes: comparing or counting, products or a tree. */
TEST(a_pairwise_edge_is_the_edge_of_its_own_samples)
{
    enum { P = 12, N = 150 };
    Random random;
    random_seed(&random, 11);
    g_autoptr(Dataset) dataset = random_dataset(&random, P, N, 70);
    for (size_t at = 0; at < (size_t)P * N; at++)
        dataset->values->data[at] = round(4 * dataset->values->data[at]);
    for (size_t gap = 0; gap < 20; gap++)
        matrix_row(dataset->values, 2)[random_index(&random, N)] = NAN;
    for (size_t c = 0; c < 14; c++) {
        const char *edge = c / 2 < 6 ? every_edge[c / 2] : "--edge covariance";
        g_autofree char *common =
            g_strconcat(edge, " --missing drop-samples", c % 2 ? " --group g" : "", NULL);
        g_autofree char *line = g_strconcat(common, " --missing pairwise", NULL);
        g_autoptr(Analysis) dropped = analyse(common, dataset);
        g_autoptr(Analysis) pairwise = analyse(line, dataset);
        const EdgeReport expected = report_of(dropped, 2, 9);
        const EdgeReport actual = report_of(pairwise, 2, 9);
        assert_close(actual.edge.estimate, expected.edge.estimate, 1e-9);
        assert_close(actual.uncertainty.p, expected.uncertainty.p, 1e-9);
        assert_close(actual.uncertainty.lower, expected.uncertainty.lower, 1e-9);
        assert_close(actual.uncertainty.statistic, expected.uncertainty.statistic, 1e-9);
        assert_true(actual.samples == expected.samples && report_of(pairwise, 1, 9).samples == N);
    }
}

TEST(a_perfect_correlation_gives_no_infinity)
{
    Random random;
    random_seed(&random, 4);
    g_autoptr(Dataset) dataset = random_dataset(&random, 3, 40, 20);
    for (size_t i = 0; i < 20; i++)
        matrix_row(dataset->values, 1)[i] = -matrix_row(dataset->values, 0)[i];
    for (size_t e = 0; e <= 3; e++) {
        g_autofree char *two = g_strconcat(every_edge[e], " --group g", NULL);
        g_autofree char *one = g_strconcat(every_edge[e], " --where g=0", NULL);
        g_autoptr(Analysis) contrast = analyse(two, dataset);
        assert_close(report_of(contrast, 0, 1).uncertainty.statistic, NAN, 0);
        g_autoptr(Analysis) single = analyse(one, dataset);
        const EdgeReport report = report_of(single, 0, 1);
        assert_true(report.edge.estimate == -1 && isfinite(report.uncertainty.statistic));
        assert_true(report.kept == 1);
    }
}

/* By chance alone, two features' only counts fall in the same one of 40 samples 1 time in 40. */
TEST(one_shared_sample_is_no_discovery)
{
    Random random;
    random_seed(&random, 5);
    g_autoptr(Dataset) dataset = random_dataset(&random, 2, 40, 20);
    for (size_t f = 0; f < 2; f++) {
        vector_fill(matrix_row(dataset->values, f), 40, 0);
        matrix_row(dataset->values, f)[7] = 3;
    }
    g_autoptr(Analysis) analysis = analyse("", dataset);
    assert_true(report_of(analysis, 0, 1).uncertainty.p >= 1.0 / 40);
}

TEST(a_sample_alone_in_its_level_is_dropped_and_named)
{
    Random random;
    random_seed(&random, 6);
    g_autoptr(Dataset) dataset = random_dataset(&random, 3, 30, 1);
    g_autoptr(Analysis) adjusted = analyse("--adjust g", dataset);
    g_autoptr(Analysis) without = analyse("--exclude person_0001", dataset);
    assert_true(has_note(adjusted, "person_0001"));
    assert_close(report_of(adjusted, 0, 1).uncertainty.p, report_of(without, 0, 1).uncertainty.p,
                 1e-10);
}

TEST(a_pairs_raw_edge_is_the_unadjusted_one)
{
    g_autoptr(Analysis) adjusted = analyse("--demo case-study", NULL);
    g_autoptr(Analysis) marginal = analyse("--demo case-study --adjust none", NULL);
    EdgeReport raw;
    Error err;
    require(pair_marginal(adjusted, 0, 2, &raw, &err));
    assert_close(raw.uncertainty.p, report_of(marginal, 0, 2).uncertainty.p, 1e-10);
    /* (b₁ + e₁)(b₃ + e₃)/3 − b₁b₃/3, with Var z = 1/3. */
    assert_close(raw.truth, (2 * 0.2 + 0.7) / 3, 1e-12);
}

TEST(a_large_sample_finds_each_stated_truth)
{
    static const char *const demo_lines[] = {
        "--demo shared-driver --adjust none",
        "--demo shared-driver --knob covariance=0.2 --knob loading=-1.5",
        "--demo shared-driver --adjust A --edge covariance --mean true",
        "--demo shared-driver --adjust none --edge spearman",
        "--demo shared-driver --adjust none --edge kendall",
        "--demo shared-driver --adjust none --edge partial --knob covariance=0.1",
        "--demo case-study --edge pearson",
        "--demo case-study --adjust none",
        "--demo case-study --adjust none --group none",
        "--demo case-study --adjust z --group none --mean true",
        "--demo case-study --adjust a --group none",
    };
    for (size_t l = 0; l < G_N_ELEMENTS(demo_lines); l++) {
        g_autofree char *line = g_strconcat(demo_lines[l], " --knob n=50000", NULL);
        g_autoptr(Analysis) analysis = analyse(line, NULL);
        const EdgeList *all = &analysis->scan->strongest;
        require(all->count > 0);
        for (size_t i = 0; i < all->count; i++) {
            const EdgeReport report =
                analysis_report(analysis, analysis->verdict->correction, &all->edges[i]);
            assert_true(fabs(report.edge.estimate - report.truth) < 4 * report.uncertainty.se);
        }
    }
    g_autoptr(Analysis) distance =
        analyse("--demo shared-driver --adjust none --edge dcor --knob n=50000", NULL);
    assert_close(report_of(distance, 0, 1).edge.estimate, report_of(distance, 0, 1).truth, 0.02);
    g_autoptr(Analysis) ranked = analyse("--demo shared-driver --transform rank-normal", NULL);
    assert_null(ranked->truth);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_change_no_bit),
        cmocka_unit_test(order_and_units_change_no_test),
        cmocka_unit_test(features_with_no_variance_are_named_and_leave_the_family),
        cmocka_unit_test(constants_give_na_and_units_change_nothing),
        cmocka_unit_test(reversed_ranks_give_exactly_minus_one),
        cmocka_unit_test(a_strong_correlation_keeps_its_tiny_p),
        cmocka_unit_test(adjusting_tied_features_makes_no_edges),
        cmocka_unit_test(a_pairwise_edge_is_the_edge_of_its_own_samples),
        cmocka_unit_test(a_perfect_correlation_gives_no_infinity),
        cmocka_unit_test(one_shared_sample_is_no_discovery),
        cmocka_unit_test(a_sample_alone_in_its_level_is_dropped_and_named),
        cmocka_unit_test(a_pairs_raw_edge_is_the_unadjusted_one),
        cmocka_unit_test(a_large_sample_finds_each_stated_truth),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}

/* The worked formulas, the influence contributions and the remainder. */
#include "support.h"

#include "topic/pair/steps.h"
#include "topic/pair/worked.h"

#include <string.h>

/* With plain spaces. */
static char *worked(const char *line, size_t from, size_t to, const char *column)
{
    g_autoptr(Analysis) analysis = analyse(line, NULL);
    const EdgeReport report = report_of(analysis, from, to);
    g_autofree char *formulas = worked_formulas(analysis, &report, column);
    GString *text = g_string_new(formulas);
    g_string_replace(text, "\u00a0", " ", 0);
    return g_string_free(text, FALSE);
}

static void assert_says(const char *text, const char *part)
{
    if (!strstr(text, part))
        print_error("no \"%s\" in\n%s", part, text);
    require(strstr(text, part));
}

/* In R, (atanh(0.6) - atanh(0.2)) / sqrt(1/37 + 1/57) is 2.3229, and its p-value 0.0202. */
TEST(fishers_test_of_two_correlations)
{
    g_autofree char *text = worked("--demo significance-gap --knob exact=yes --knob n0=60 "
                                   "--knob r0=0.2 --knob n1=40 --knob r1=0.6",
                                   0, 1, "estimate");
    assert_says(text, "0.693 − 0.203 = 0.490");
    assert_says(text, "√(1/37 + 1/57) = 0.211");
    assert_says(text, "0.490/0.211 = 2.32");
    assert_says(text, "= 0.020");
}

/* The matrices are R's cov and solve, on the shared driver of tests/reference/demos.R. */
TEST(a_partial_correlation_from_the_inverse)
{
    g_autofree char *text =
        worked("--demo shared-driver --edge partial --adjust none", 0, 1, "estimate");
    assert_says(text, "A │  1.004  0.678  0.829 │ │  2.792 −0.007 −2.166 │");
    assert_says(text, "−(−0.007)/√(2.792 × 2.973) = 0.003");
    g_autofree char *penalised = worked("--demo sparse-graph", 0, 1, "estimate");
    assert_null(strstr(penalised, "Ω"));
}

/* The published table keeps two edges, and F2–F3 comes next. */
TEST(the_step_up_of_the_case_study)
{
    g_autofree char *text = worked("--demo case-study", 1, 2, "p_adjusted");
    assert_true(g_str_has_prefix(text, "# The BY step-up"));
    assert_says(text, "H₁₅ = 1 + 1/2 + … + 1/15 = 3.32");
    assert_true(g_regex_match_simple(
        "k = 2 .* ≤ 0.00201 +kept +F1–F2\n  › k = 3 .* > 0.00301 +not kept +F2–F3", text, 0, 0));
    g_autofree char *plain = worked("--demo case-study --threshold bh:0.05", 1, 2, "p_adjusted");
    assert_says(plain, "k × 0.05/15 = k × 0.00333");
}

/* A test is left out unless its formula gives the pipeline's statistic. */
TEST(each_textbook_test_arrives_where_the_pipeline_does)
{
    static const char *const measures_tried[] = { "pearson", "covariance", "partial" };
    static const char *const ways[] = { "", "--group none", "--adjust none", "--folds none",
                                        "--group none --adjust none --rescale F1=1e6" };
    for (size_t i = 0; i < G_N_ELEMENTS(measures_tried) * G_N_ELEMENTS(ways); i++) {
        g_autofree char *line =
            g_strdup_printf("--demo case-study --edge %s %s", measures_tried[i % 3], ways[i / 3]);
        g_autofree char *text = worked(line, 0, 3, "estimate");
        assert_says(text, "# The estimate");
        assert_says(text, "test, for");
        g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
        for (char **each = lines; *each; each++)
            assert_true(**each != ' ' || text_width(*each) <= 76);
    }
}

/* Leaving a sample out moves an estimate by −D/n, up to terms in 1/n². */
TEST(a_contribution_is_the_derivative_of_the_estimate)
{
    enum { N = 4000 };
    static const char *const ways[] = { "--edge covariance", "--edge pearson",
                                        "--edge covariance --group none",
                                        "--edge pearson --group none" };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(ways); i++) {
        const bool is_last = i % 2;
        g_autofree char *line =
            g_strdup_printf("--demo lioness-artifact --knob n=%d %s", N, ways[i / 2]);
        g_autofree char *less = g_strdup_printf("%s --exclude person_%04d", line, is_last ? N : 1);
        g_autoptr(Analysis) whole = analyse(line, NULL);
        g_autoptr(Analysis) without = analyse(less, NULL);
        const Edge edge = report_of(whole, 0, 1).edge;
        g_autoptr(Steps) steps = steps_new(whole, &edge, 0, NULL);
        require(steps);
        const size_t group = is_last ? whole->cohort->group_count - 1 : 0;
        assert_close(
            steps_contribution(steps, group, is_last ? steps->groups[group].samples - 1 : 0),
            N * (edge.estimate - report_of(without, 0, 1).edge.estimate), 0.02);
    }
}

/* With only an intercept, the errors are the true means' own variation. z has the variance 1/3, and
 * the slopes of F1 and F3 are 1 and −0.7 in group 0 and 2 and 0.2 in group 1. Their curvature is
 * the same in both, so the remainder is (2 × 0.2 + 0.7)/3. */
TEST(the_remainder_of_a_wrong_basis)
{
    g_autoptr(Analysis) wrong = analyse("--demo case-study --knob n=40000 --basis intercept", NULL);
    assert_close(truth_remainder(&wrong->settings, wrong->fit, 0, 2), 1.1 / 3, 0.03);
    g_autoptr(Analysis) right = analyse("--demo case-study --knob n=40000", NULL);
    assert_true(fabs(truth_remainder(&right->settings, right->fit, 0, 2)) < 0.002);
    g_autoptr(Analysis) known = analyse("--demo case-study --mean true", NULL);
    assert_true(isnan(truth_remainder(&known->settings, known->fit, 0, 2)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fishers_test_of_two_correlations),
        cmocka_unit_test(a_partial_correlation_from_the_inverse),
        cmocka_unit_test(the_step_up_of_the_case_study),
        cmocka_unit_test(each_textbook_test_arrives_where_the_pipeline_does),
        cmocka_unit_test(a_contribution_is_the_derivative_of_the_estimate),
        cmocka_unit_test(the_remainder_of_a_wrong_basis),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}

/* The short chi-squared tail, the pivots of a factor, and sorting. */
#include "support.h"

#include "base/numeric.h"
#include "base/tail.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <string.h>

TEST(tails_match_gsl)
{
    const double dfs[] = { 1, 2, 3, 7.5, 16, 25, 126, 1998.5 };
    for (size_t d = 0; d < G_N_ELEMENTS(dfs); d++) {
        const double df = dfs[d];
        for (int tenths = 1; tenths < 60; tenths++) {
            const double t = tenths / 10.0;
            assert_close(exp(-tail_chi_square_surprisal(t * t, df)), gsl_cdf_chisq_Q(t * t, df),
                         1e-10);
        }
    }
}

TEST(a_singular_matrix_names_a_feature)
{
    Random random;
    random_seed(&random, 3);
    const Settings settings = settings_from("--penalty none");
    g_autoptr(Analysis) analysis = test_analysis_new(&settings);
    analysis->dataset = random_dataset(&random, 6, 40, 20);
    const gsl_matrix *values = analysis->dataset->values;
    for (size_t i = 0; i < values->size2; i++) {
        matrix_row(values, 0)[i] = 1;
        matrix_row(values, 4)[i] = matrix_row(values, 1)[i] - 2 * matrix_row(values, 3)[i];
    }
    Error err;
    require(!analysis_run(analysis, STAGE_NETWORK, NULL, &err));
    assert_non_null(strstr(err.message, "singular: f4 is"));
}

/* Of every size and sign; near one value; or few, with both zeros and both infinities. */
static double awkward_number(Random *random, int kind)
{
    static const double few[] = { -INFINITY, -1, -0.0, 0, 5e-324, 2, INFINITY };
    const double z = random_normal(random);
    if (kind == 0)
        return z * exp(100 * random_normal(random));
    return kind == 1 ? 1 + 1e-14 * z : few[(size_t)(1000 * fabs(z)) % G_N_ELEMENTS(few)];
}

TEST(an_order_rises_and_keeps_ties_in_place)
{
    Random random;
    random_seed(&random, 4);
    for (size_t n = 1; n < 20000; n = 2 * n + 1) {
        for (int kind = 0; kind < 3; kind++) {
            g_autofree double *x = NEW(double, n);
            g_autofree uint32_t *order = NEW(uint32_t, n);
            for (size_t i = 0; i < n; i++)
                x[i] = awkward_number(&random, kind);
            vector_order(x, n, order);
            for (size_t i = 1; i < n; i++)
                assert_true(x[order[i - 1]] < x[order[i]] ||
                            (x[order[i - 1]] == x[order[i]] && order[i - 1] < order[i]));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tails_match_gsl),
        cmocka_unit_test(a_singular_matrix_names_a_feature),
        cmocka_unit_test(an_order_rises_and_keeps_ties_in_place),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}

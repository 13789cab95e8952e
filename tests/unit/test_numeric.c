/* The short chi-squared tail, and the pivots of a factor. */
#include "support.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tails_match_gsl),
        cmocka_unit_test(a_singular_matrix_names_a_feature),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}

/* Fitted means along a covariate. */
#include "support.h"

#include "adjust/curve.h"

enum { FEATURES = 4, SAMPLES = 60, G = FEATURES, Z };

static MeanCurve *curve_of(const Analysis *analysis, CurveOptions options)
{
    Error err;
    MeanCurve *curve = mean_curve_new(analysis->fit, &options, &err);
    require(curve != NULL);
    return curve;
}

TEST(an_exact_parabola_is_found_at_the_average_of_the_rest)
{
    Random random;
    random_seed(&random, 1);
    g_autoptr(Dataset) dataset = random_dataset(&random, FEATURES, SAMPLES, 15);
    const double *g = matrix_row(dataset->values, G);
    const double *z = matrix_row(dataset->values, Z);
    for (size_t i = 0; i < SAMPLES; i++)
        matrix_row(dataset->values, 0)[i] = 2 + 3 * z[i] - z[i] * z[i] + 8 * g[i];
    g_autoptr(Analysis) analysis = analyse("--adjust g,z --basis quadratic", dataset);
    g_autoptr(MeanCurve) along_z = curve_of(analysis, (CurveOptions){ 0, 0, 1, ALL_SAMPLES });
    require(along_z->count > 20);
    for (size_t k = 0; k < along_z->count; k++) {
        const double x = along_z->x[k];
        assert_close(along_z->mean[k], 2 + 3 * x - x * x + 8 * 0.75, 1e-9);
    }
    g_autoptr(MeanCurve) along_g = curve_of(analysis, (CurveOptions){ 0, 0, 0, ALL_SAMPLES });
    assert_int_equal(along_g->count, 2);
    assert_close(along_g->mean[1] - along_g->mean[0], 8, 1e-9);
}

/* The grid ends on samples, where no interpolation is needed. */
static void check_ends(const Analysis *analysis, size_t covariate)
{
    const Residuals *residuals = &analysis->fit->groups[0];
    size_t checked = 0;
    for (size_t i = 0; i < residuals->members->len && checked < 3; i++) {
        const size_t fold = crossfit_fold_of(residuals->crossfit, i);
        g_autoptr(MeanCurve) curve = curve_of(analysis, (CurveOptions){ 0, 1, covariate, fold });
        if (curve->at[i] != curve->x[0])
            continue;
        assert_close(curve->values[i] - curve->mean[0], matrix_row(residuals->values, 1)[i], 1e-8);
        checked++;
    }
    assert_true(checked > 0);
}

TEST(a_sample_lies_its_residual_from_the_curve_that_never_saw_it)
{
    static const char *const lines[] = {
        "--adjust z --group g --basis spline:3 --folds 4",
        "--adjust z,g --basis cubic",
        "--adjust z,g --folds none",
        "--adjust z,pc:1 --folds 3",
        "--adjust z --basis intercept --folds 5",
        "--example pbcseq --adjust day,sex --basis quadratic --group none",
    };
    Random random;
    random_seed(&random, 2);
    g_autoptr(Dataset) dataset = random_dataset(&random, FEATURES, SAMPLES, 25);
    for (size_t l = 0; l < G_N_ELEMENTS(lines); l++) {
        const bool own = !g_str_has_prefix(lines[l], "--example");
        g_autoptr(Analysis) analysis = analyse(lines[l], own ? dataset : NULL);
        for (size_t c = 0; c < (own ? cohort_covariates(analysis->cohort) : 1); c++)
            check_ends(analysis, c);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exact_parabola_is_found_at_the_average_of_the_rest),
        cmocka_unit_test(a_sample_lies_its_residual_from_the_curve_that_never_saw_it),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}

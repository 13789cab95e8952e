/* Six features whose means are quadratic in a covariate z and differ by group a. Three pairs have
 * correlated noise, and two of those differ between the groups. */
#include "base/random.h"
#include "demo/demo.h"

#include <math.h>

enum { FEATURES = 6, GROUP = FEATURES, Z, GROUPS = 2 };

static double feature_mean(size_t j, double a, double z)
{
    static const double intercept[FEATURES] = { 5, 5.4, 5.8, 6.2, 6.6, 7 };
    static const double linear[FEATURES] = { 1, 0.8, -0.7, 0.5, 0.6, -0.4 };
    static const double quadratic[FEATURES] = { 0.5, -0.5, 0.5, -0.5, 0.5, -0.5 };
    static const double shift[FEATURES] = { 0, 0.1, 0.2, 0.3, 0.4, 0.5 };
    static const double interaction[FEATURES] = { 1, 0.4, 0.9, -0.5, 0, 0.6 };
    return intercept[j] + linear[j] * z + quadratic[j] * (z * z - 1.0 / 3) + shift[j] * a +
           interaction[j] * a * z;
}

static double noise_covariance(size_t j, size_t k, size_t group)
{
    static const double of_pair[GROUPS][FEATURES / 2] = { { 0.2, 0.2, 0.2 }, { 0.65, -0.35, 0.2 } };
    if (j == k)
        return 1;
    return j / 2 == k / 2 ? of_pair[group][j / 2] : 0;
}

/* Draws a group's noise feature by feature. The second of each pair is r times the first, plus
 * independent noise of variance 1 − r². */
static void draw_noise(Random *random, size_t group, gsl_matrix *values)
{
    const double *a = matrix_row(values, GROUP);
    for (size_t j = 0; j < FEATURES; j++) {
        const double r = j % 2 ? noise_covariance(j - 1, j, group) : 0;
        double *noise = matrix_row(values, j);
        for (size_t i = 0; i < values->size2; i++) {
            if (a[i] != (double)group)
                continue;
            noise[i] = sqrt(1 - r * r) * random_normal(random);
            if (j % 2)
                noise[i] += r * matrix_row(values, j - 1)[i];
        }
    }
}

static void draw(const Model *model G_GNUC_UNUSED, uint32_t seed, gsl_matrix *values)
{
    const size_t n = values->size2;
    Random random;
    random_seed(&random, seed);
    double *a = matrix_row(values, GROUP);
    double *z = matrix_row(values, Z);
    for (size_t i = 0; i < n; i++)
        a[i] = random_coin(&random);
    for (size_t i = 0; i < n; i++)
        z[i] = 2 * random_uniform(&random) - 1;
    for (size_t group = 0; group < GROUPS; group++)
        draw_noise(&random, group, values);
    for (size_t j = 0; j < FEATURES; j++)
        for (size_t i = 0; i < n; i++)
            matrix_row(values, j)[i] += feature_mean(j, a[i], z[i]);
}

static void law(const Model *model G_GNUC_UNUSED, Normal *normal)
{
    for (size_t j = 0; j < FEATURES; j++) {
        normal->mean[j] = feature_mean(j, (double)normal->level, normal->z);
        for (size_t k = 0; k <= j; k++)
            normal_set_covariance(normal, j, k, noise_covariance(j, k, normal->level));
    }
}

static void describe(Model *model)
{
    model_add_features(model, "F1 F2 F3 F4 F5 F6");
    model_add_strata(model, "a", GROUPS);
    model_add_covariates(model, "z");
    model->has_random_levels = true;
    model->uniform_variable = Z;
    model->reach = 1;
    model->law = law;
}

const Demo case_study_demo = {
    .name = "case-study",
    .means = "two groups, a curved covariate, two edges that differ",
    .arrows = "a, z → F1, …, F6",
    .equations = "each F = m(z, a) + U\n"
                 "m is quadratic in z\n"
                 "U ~ N(0, 1)\n"
                 "Cov(U₁, U₂) = 0.2 + 0.45 a\n"
                 "Cov(U₃, U₄) = 0.2 − 0.55 a\n"
                 "Cov(U₅, U₆) = 0.2",
    .look_for = "Only F1–F2 and F3–F4 truly differ. With the intercept basis z stays in the "
                "residuals, and estimates leave their truth.",
    .settings = CASE_STUDY_SETTINGS,
    .sentinel = "F1,F3",
    .knobs = {
        SEED_KNOB(2801),
        { "n", "people", 600, 20, 1e6, 0, true, NULL },
    },
    .figure_plan = {
        .panels = { PANEL_ERRORS, PANEL_CASES },
        .cases = {
            { "quadratic", "--basis quadratic" },
            { "linear", "--basis linear" },
            { "intercept", "--basis intercept" },
        },
    },
    .describe = describe,
    .draw = draw,
};

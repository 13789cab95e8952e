/* Six features whose means are quadratic in a covariate z and differ by group a. Three pairs have
 * correlated noise, and two of those differ between the groups. */
#include "base/random.h"
#include "generate/demo.h"

#include <math.h>

enum { SIZE = KNOB_SEED + 1 };
enum { FEATURES = 6, GROUP = FEATURES, Z, GROUPS = 2, NODES = 3 };

static double feature_mean(size_t j, double a, double z)
{
    static const double level[FEATURES] = { 5, 5.4, 5.8, 6.2, 6.6, 7 };
    static const double linear[FEATURES] = { 1, 0.8, -0.7, 0.5, 0.6, -0.4 };
    static const double curve[FEATURES] = { 0.5, -0.5, 0.5, -0.5, 0.5, -0.5 };
    static const double shift[FEATURES] = { 0, 0.1, 0.2, 0.3, 0.4, 0.5 };
    static const double tilt[FEATURES] = { 1, 0.4, 0.9, -0.5, 0, 0.6 };
    return level[j] + linear[j] * z + curve[j] * (z * z - 1.0 / 3) + shift[j] * a + tilt[j] * a * z;
}

static double noise_covariance(size_t j, size_t k, size_t group)
{
    static const double of_pair[GROUPS][FEATURES / 2] = { { 0.2, 0.2, 0.2 }, { 0.65, -0.35, 0.2 } };
    if (j == k)
        return 1;
    return j / 2 == k / 2 ? of_pair[group][j / 2] : 0;
}

/* Draws a group's noise feature by feature; the second of each pair leans on the first. */
static void draw_noise(Random *random, size_t group, gsl_matrix *values)
{
    const double *a = matrix_row(values, GROUP);
    for (size_t j = 0; j < FEATURES; j++) {
        const double lean = j % 2 ? noise_covariance(j - 1, j, group) : 0;
        double *noise = matrix_row(values, j);
        for (size_t i = 0; i < values->size2; i++) {
            if (a[i] != (double)group)
                continue;
            noise[i] = sqrt(1 - lean * lean) * random_normal(random);
            if (j % 2)
                noise[i] += lean * matrix_row(values, j - 1)[i];
        }
    }
}

static Dataset *generate(const double *knobs, Error *err)
{
    const size_t n = (size_t)knobs[SIZE];
    Dataset *dataset = demo_dataset("F1 F2 F3 F4 F5 F6 a z", FEATURES, n, err);
    if (!dataset)
        return NULL;
    Random random;
    random_seed(&random, (uint32_t)knobs[KNOB_SEED]);
    double *a = matrix_row(dataset->values, GROUP);
    double *z = matrix_row(dataset->values, Z);
    for (size_t i = 0; i < n; i++)
        a[i] = random_coin(&random);
    for (size_t i = 0; i < n; i++)
        z[i] = 2 * random_uniform(&random) - 1;
    for (size_t group = 0; group < GROUPS; group++)
        draw_noise(&random, group, dataset->values);
    for (size_t j = 0; j < FEATURES; j++)
        for (size_t i = 0; i < n; i++)
            matrix_row(dataset->values, j)[i] += feature_mean(j, a[i], z[i]);
    return dataset;
}

/* The law of (a, z) as six weighted points. Three Gauss-Legendre nodes are exact for z up to its
 * fifth power, and a product of two means reaches only the fourth. */
typedef struct {
    double a, z, weight;
} Point;

static Point point_at(size_t index, const Population *population)
{
    static const double node[NODES] = { -1, 0, 1 };
    static const double weight[NODES] = { 5.0 / 36, 8.0 / 36, 5.0 / 36 };
    const double a = population->group == GROUP ? population->level : (index >= NODES ? 1 : 0);
    return (Point){ a, node[index % NODES] * sqrt(0.6), weight[index % NODES] };
}

static double mean_given(size_t j, const Population *population, double a, double z)
{
    double mean = 0;
    for (size_t index = 0; index < (size_t)GROUPS * NODES; index++) {
        const Point point = point_at(index, population);
        mean += point.weight * feature_mean(j, population->given[GROUP] ? a : point.a,
                                            population->given[Z] ? z : point.z);
    }
    return mean;
}

static double residual_covariance(size_t j, size_t k, const Population *population)
{
    double sum = 0;
    for (size_t index = 0; index < (size_t)GROUPS * NODES; index++) {
        const Point at = point_at(index, population);
        const double left = feature_mean(j, at.a, at.z) - mean_given(j, population, at.a, at.z);
        const double right = feature_mean(k, at.a, at.z) - mean_given(k, population, at.a, at.z);
        sum += at.weight * (noise_covariance(j, k, (size_t)at.a) + left * right);
    }
    return sum;
}

static Law covariance(const double *knobs G_GNUC_UNUSED, const Population *population,
                      gsl_matrix *out)
{
    if (population->group != NOT_FOUND && population->group != GROUP)
        return LAW_UNKNOWN;
    for (size_t j = 0; j < FEATURES; j++) {
        if (population->given[j])
            return LAW_UNKNOWN;
        for (size_t k = 0; k < FEATURES; k++)
            gsl_matrix_set(out, j, k, residual_covariance(j, k, population));
    }
    return population->given[Z] && population->group == GROUP ? LAW_NORMAL : LAW_MOMENTS;
}

static void means_given(const double *knobs G_GNUC_UNUSED, const Population *population,
                        const double *sample, double *out)
{
    for (size_t j = 0; j < FEATURES; j++)
        out[j] = mean_given(j, population, sample[GROUP], sample[Z]);
}

const Demo case_study_demo = {
    .name = "case-study",
    .means = "two groups, a curved covariate, two edges that differ",
    .look_for = "Only F1–F2 and F3–F4 truly differ. With the intercept basis z stays in the "
                "residuals, and estimates leave their truth.",
    .settings = CASE_STUDY_SETTINGS,
    .sentinel = "F1,F3",
    .knobs = {
        { "seed", "which sample is drawn", 2801, 0, INT32_MAX, 1, true, NULL },
        { "n", "people", 600, 20, 1e6, 0, true, NULL },
    },
    .generate = generate,
    .covariance = covariance,
    .means_given = means_given,
};

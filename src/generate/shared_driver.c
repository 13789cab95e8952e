/* A and B are each `loading` times C plus noise, and C is standard normal. */
#include "base/random.h"
#include "generate/demo.h"

#include <math.h>

enum { SIZE = KNOB_SEED + 1, LOADING, NOISE, NOISE_COVARIANCE };
enum { A, B, C, VARIABLES };

static Dataset *generate(const double *knobs, Error *err)
{
    const double sd = knobs[NOISE];
    const double shared = knobs[NOISE_COVARIANCE] / sd;
    if (fabs(shared) >= sd) {
        fail_usage(err, "two noises with SD %g need a covariance between -%g and %g", sd, sd * sd,
                   sd * sd);
        return NULL;
    }
    const size_t n = (size_t)knobs[SIZE];
    Dataset *dataset = demo_dataset("A B C", VARIABLES, n, err);
    if (!dataset)
        return NULL;
    Random random;
    random_seed(&random, (uint32_t)knobs[KNOB_SEED]);
    double *a = matrix_row(dataset->values, A);
    double *b = matrix_row(dataset->values, B);
    double *c = matrix_row(dataset->values, C);
    for (size_t i = 0; i < n; i++)
        c[i] = random_normal(&random);
    for (size_t i = 0; i < n; i++)
        a[i] = random_normal(&random);
    const double own = sqrt(sd * sd - shared * shared);
    for (size_t i = 0; i < n; i++) {
        b[i] = knobs[LOADING] * c[i] + shared * a[i] + own * random_normal(&random);
        a[i] = knobs[LOADING] * c[i] + sd * a[i];
    }
    return dataset;
}

static double joint_covariance(const double *knobs, size_t j, size_t k)
{
    const double driven = (j == C ? 1 : knobs[LOADING]) * (k == C ? 1 : knobs[LOADING]);
    if (j == C || k == C)
        return driven;
    return driven + (j == k ? knobs[NOISE] * knobs[NOISE] : knobs[NOISE_COVARIANCE]);
}

/* Two of the three variables must be left as features, so at most one is given. */
static size_t given_variable(const Population *population)
{
    for (size_t v = 0; v < VARIABLES; v++)
        if (population->given[v])
            return v;
    return NOT_FOUND;
}

static double slope(const double *knobs, size_t v, size_t given)
{
    return joint_covariance(knobs, v, given) / joint_covariance(knobs, given, given);
}

static Law covariance(const double *knobs, const Population *population, gsl_matrix *out)
{
    const size_t given = given_variable(population);
    for (size_t j = 0; j < VARIABLES; j++) {
        for (size_t k = 0; k < VARIABLES; k++) {
            const double explained =
                given == NOT_FOUND ? 0 : slope(knobs, j, given) * joint_covariance(knobs, k, given);
            gsl_matrix_set(out, j, k, joint_covariance(knobs, j, k) - explained);
        }
    }
    return population->group == NOT_FOUND ? LAW_NORMAL : LAW_UNKNOWN;
}

static void means_given(const double *knobs, const Population *population, const double *sample,
                        double *out)
{
    const size_t given = given_variable(population);
    for (size_t v = 0; v < VARIABLES; v++)
        out[v] = given == NOT_FOUND ? 0 : slope(knobs, v, given) * sample[given];
}

const Demo shared_driver_demo = {
    .name = "shared-driver",
    .means = "A and B move together only because C drives both",
    .look_for = "C drives both A and B, so they correlate. Take away C's part and only the link "
                "between their noises is left.",
    .settings = "--adjust C --pair A,B --view pair",
    .sentinel = "A,B",
    .knobs = {
        { "seed", "which sample is drawn", 2, 0, INT32_MAX, 1, true, NULL },
        { "n", "samples", 500, 10, 1e6, 0, true, NULL },
        { "loading", "how strongly C drives A and B", 0.8, -10, 10, 0.1, false, NULL },
        { "noise", "the SD of each feature's own noise", 0.6, 0.01, 10, 0.1, false, NULL },
        { "covariance", "of the two noises: a direct link", 0, -100, 100, 0.05, false, NULL },
    },
    .first_knob = LOADING,
    .generate = generate,
    .covariance = covariance,
    .means_given = means_given,
};

/* A and B are each `loading` times C plus noise, and C is standard normal. */
#include "base/random.h"
#include "demo/demo.h"

#include <math.h>

enum { LOADING = KNOB_SIZE + 1, NOISE, NOISE_COVARIANCE };
enum { A, B, C, VARIABLES };

static bool check(const double *knobs, Error *err)
{
    const double sd = knobs[NOISE];
    return fabs(knobs[NOISE_COVARIANCE] / sd) < sd ||
           fail_usage(err, "two noises with SD %g need a covariance between -%g and %g", sd,
                      sd * sd, sd * sd);
}

/* Draws all of C first, then A's noise, then B's. */
static void draw(const Model *model, uint32_t seed, gsl_matrix *values)
{
    const double *knobs = model->knobs;
    const size_t n = values->size2;
    Random random;
    random_seed(&random, seed);
    double *a = matrix_row(values, A);
    double *b = matrix_row(values, B);
    double *c = matrix_row(values, C);
    for (size_t i = 0; i < n; i++)
        c[i] = random_normal(&random);
    for (size_t i = 0; i < n; i++)
        a[i] = random_normal(&random);
    const double sd = knobs[NOISE];
    const double shared = knobs[NOISE_COVARIANCE] / sd;
    const double own = sqrt(sd * sd - shared * shared);
    for (size_t i = 0; i < n; i++) {
        b[i] = knobs[LOADING] * c[i] + shared * a[i] + own * random_normal(&random);
        a[i] = knobs[LOADING] * c[i] + sd * a[i];
    }
}

static void law(const Model *model, Normal *normal)
{
    const double *knobs = model->knobs;
    normal_set_covariance(normal, A, A, knobs[NOISE] * knobs[NOISE]);
    normal_set_covariance(normal, B, B, knobs[NOISE] * knobs[NOISE]);
    normal_set_covariance(normal, A, B, knobs[NOISE_COVARIANCE]);
    normal_add_factor(normal, (const double[]){ knobs[LOADING], knobs[LOADING], 1 }, VARIABLES);
}

static void describe(Model *model)
{
    model_add_features(model, "A B C");
    model->law = law;
}

const Demo shared_driver_demo = {
    .name = "shared-driver",
    .means = "A and B move together only because C drives both",
    .arrows = "A ← C → B",
    .equations = "A = {loading} C + {noise} ε₁\n"
                 "B = {loading} C + {noise} ε₂\n"
                 "C, ε ~ N(0, 1)\n"
                 "?Cov(A, B | C) = {covariance}",
    .look_for = "C drives both A and B, so they correlate. Take away C's part and only the link "
                "between their noises is left.",
    .settings = "--adjust C --pair A,B --view pair",
    .sentinel = "A,B",
    .knobs = {
        SEED_KNOB(2),
        SIZE_KNOB("n", "samples", 500),
        { "loading", "how strongly C drives A and B", 0.8, -10, 10, 0.1, false, NULL },
        { "noise", "the SD of each feature's own noise", 0.6, 0.01, 10, 0.1, false, NULL },
        { "covariance", "of the two noises: a direct link", 0, -100, 100, 0.05, false, NULL },
    },
    .slider_knob = LOADING,
    .figure_plan = {
        .panels = { PANEL_SAMPLES, PANEL_CASES },
        .cases = {
            { "unadjusted", "--adjust none" },
            { "given C", "--adjust C" },
        },
        .held = "C",
    },
    .check = check,
    .describe = describe,
    .draw = draw,
};

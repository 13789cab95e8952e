/* X and Y are each z plus standard normal noise, and the noises' covariance is `slope` times z in
 * both groups. z is uniform, 2 wide, and `shift` higher in group 1. So the contrast is their
 * product. */
#include "demo/demo.h"

enum { SHIFT = KNOB_SIZE + 1, SLOPE };
enum { X, Y, GROUP, Z };

static void law(const Model *model, Normal *normal)
{
    normal_correlate(normal, model->knobs[SLOPE] * normal->z);
    normal->mean[X] = normal->mean[Y] = normal->z;
}

static void describe(Model *model)
{
    model_add_features(model, "X Y");
    model_add_strata(model, "a", 2);
    model_add_covariates(model, "z");
    model->uniform_variable = Z;
    model->centres[0] = -model->knobs[SHIFT] / 2;
    model->centres[1] = model->knobs[SHIFT] / 2;
    model->reach = 1;
    model->law = law;
}

const Demo covariate_shift_demo = {
    .name = "covariate-shift",
    .means = "groups alike at each z, yet a contrast: their z differs",
    .arrows = "a → z → X, Y",
    .equations = "X = z + ε₁\n"
                 "Y = z + ε₂\n"
                 "Cov(ε₁, ε₂ | z) = {slope} z\n"
                 "z = {shift} × (a − 0.5) + U(−1, 1)\n"
                 "ε ~ N(0, 1)",
    .look_for = "At any z both groups have the same covariance. Each averages it over its own z, "
                "so they differ. Averaged over everyone’s z, the pooled population, they do not.",
    .settings = "--edge covariance --group a --adjust z --pair X,Y --view demo",
    .sentinel = "X,Y",
    .knobs = {
        SEED_KNOB(1),
        SIZE_KNOB("n", "samples", 1000),
        { "shift", "how much higher z is in group 1", 1, -2, 2, 0.25, false, NULL },
        { "slope", "of the covariance on z", 0.5, -0.5, 0.5, 0.1, false, NULL },
    },
    .slider_knob = SHIFT,
    .figure_plan = {
        .panels = { PANEL_PRODUCTS, PANEL_CASES },
        .cases = {
            { "own z", "--population own" },
            { "pooled z", "--population pooled" },
        },
    },
    .describe = describe,
};

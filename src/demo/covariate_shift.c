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
    .means = "one law in both groups, yet a contrast: their z differs",
    .look_for = "At any z the two groups have the same covariance. Each averages it over its own z, so the contrast is real, and says only that z differs. With no shift it is 0.",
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
        .panels = { PANEL_PRODUCTS, PANEL_GROUPS },
    },
    .describe = describe,
};

/* A and B are independent and standard normal. The score is their sum plus noise, scaled to be
 * standard normal too, and the samples with the highest scores are selected. */
#include "demo/demo.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

enum { SHARE = KNOB_SIZE + 1, NOISE };
enum { A, B, SELECTED, SCORE };

/* A and B each have the correlation ρ with the score. Given that, their means are ρ z, and their
 * covariance matrix is I − ρ² 11ᵀ. */
static void law(const Model *model, Normal *normal)
{
    const double rho = 1 / sqrt(2 + model->knobs[NOISE] * model->knobs[NOISE]);
    normal->mean[A] = normal->mean[B] = rho * normal->z;
    normal_set_covariance(normal, A, A, 1 - rho * rho);
    normal_set_covariance(normal, B, B, 1 - rho * rho);
    normal_set_covariance(normal, A, B, -rho * rho);
}

static void describe(Model *model)
{
    const size_t n = model_samples(model);
    const size_t selected = (size_t)round(model->knobs[SHARE] * (double)n);
    model_add_features(model, "A B");
    model_add_groups(model, "selected", n - selected, selected);
    model_add_covariates(model, "score");
    model->uniform_variable = SCORE;
    model->is_z_normal = true;
    /* Each level runs 9 SDs from the cut-off, which is all but the whole tail. */
    model->reach = 4.5;
    const double cut = gsl_cdf_ugaussian_Qinv((double)selected / (double)n);
    model->centres[0] = cut - model->reach;
    model->centres[1] = cut + model->reach;
    model->law = law;
}

const Demo selection_demo = {
    .name = "selection",
    .means = "choosing who is studied makes an edge",
    .arrows = "A → selected ← B",
    .equations = "selected = the top {share} of A + B + {noise} ε\n"
                 "A, B, ε ~ N(0, 1)",
    .look_for = "A and B are independent, but either helps to be selected. Among the selected, a "
                "low A needs a high B. Choosing the samples has adjusted for a collider.",
    .settings = "--colour selected --pair A,B --view demo",
    .sentinel = "A,B",
    .knobs = {
        SEED_KNOB(1),
        SIZE_KNOB("n", "samples, selected or not", 400),
        { "share", "of the samples that is selected", 0.3, 0.1, 0.9, 0.1, false, NULL },
        { "noise", "the SD of the luck in being selected", 0.5, 0.25, 10, 0.25, false, NULL },
    },
    .slider_knob = SHARE,
    .adjusting_harms = true,
    .figure_plan = {
        .panels = { PANEL_SAMPLES, PANEL_CASES },
        .cases = {
            { "everyone", "--where=" },
            { "the selected", "--where selected=1" },
        },
    },
    .describe = describe,
};

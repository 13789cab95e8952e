/* X is uniform on (−2, 2) and Y is its square plus noise. `shift` is then added to both in the
 * second half of the samples. */
#include "demo/demo.h"

enum { NOISE = KNOB_SIZE + 1, SHIFT };
enum { X, Y };

static void law(const Model *model, Normal *normal)
{
    const double shift = model->centres[normal->level];
    normal->mean[Y] = (normal->z - shift) * (normal->z - shift) + shift;
    normal_set_covariance(normal, Y, Y, model->knobs[NOISE] * model->knobs[NOISE]);
}

static void describe(Model *model)
{
    model_add_features(model, "X Y");
    model_add_strata(model, "half", 2);
    model->uniform_variable = X;
    model->centres[1] = model->knobs[SHIFT];
    model->reach = 2;
    model->law = law;
}

const Demo parabola_demo = {
    .name = "parabola",
    .means = "Y depends on X, and their correlation is zero",
    .arrows = "X → Y",
    .equations = "Y = X² + {noise} ε\n"
                 "X ~ U(−2, 2)\n"
                 "ε ~ N(0, 1)\n"
                 "?then X + {shift}, Y + {shift} in half 1",
    .look_for = "Y is X², yet Pearson and Spearman look only for a rise or a fall. Distance "
                "correlation and mutual information (MI) see the curve. A shift misleads all.",
    .settings = "--colour half --pair X,Y --view demo",
    .sentinel = "X,Y",
    .knobs = {
        SEED_KNOB(1),
        SIZE_KNOB("n", "samples", 200),
        { "noise", "the SD of Y's noise", 0.3, 0, 10, 0.1, false, NULL },
        { "shift", "added to X and Y in one half", 0, -10, 10, 1, false, NULL },
    },
    .slider_knob = SHIFT,
    .figure_plan = {
        .panels = { PANEL_SAMPLES, PANEL_CASES },
        .cases = {
            { "Pearson", "--edge pearson" },
            { "Spearman", "--edge spearman" },
            { "distance", "--edge dcor" },
            { "MI", "--edge mi" },
        },
    },
    .describe = describe,
};

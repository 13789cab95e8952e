/* A is standard normal. C is `first` times A plus noise, and B is `second` times C plus `direct`
 * times A plus noise. Both noises have SD 0.6. */
#include "demo/demo.h"

enum { FIRST = KNOB_SIZE + 1, SECOND, DIRECT };
enum { A, B, C, VARIABLES };

static const double noise = 0.6;

static void law(const Model *model, Normal *normal)
{
    const double *knobs = model->knobs;
    const double total = knobs[FIRST] * knobs[SECOND] + knobs[DIRECT];
    normal_set_covariance(normal, B, B, noise * noise);
    normal_add_factor(normal, (const double[]){ 1, total, knobs[FIRST] }, VARIABLES);
    normal_add_factor(normal, (const double[]){ 0, knobs[SECOND] * noise, noise }, VARIABLES);
}

static void describe(Model *model)
{
    model_add_features(model, "A B C");
    model->law = law;
}

const Demo mediator_demo = {
    .name = "mediator",
    .means = "adjusting for a go-between hides a real effect",
    .arrows = "A → C → B",
    .equations = "C = {first} A + 0.6 ε₁\n"
                 "B = {second} C + {direct} A + 0.6 ε₂\n"
                 "A, ε ~ N(0, 1)",
    .look_for = "A does change B, by way of C. Given C only the direct effect is left. A shared "
                "driver can give the same numbers, so the data cannot say which edge is wanted.",
    .settings = "--adjust C --pair A,B --view demo",
    .sentinel = "A,B",
    .knobs = {
        SEED_KNOB(1),
        SIZE_KNOB("n", "samples", 500),
        { "first", "the effect of A on C", 0.8, -10, 10, 0.1, false, NULL },
        { "second", "the effect of C on B", 0.8, -10, 10, 0.1, false, NULL },
        { "direct", "A's direct effect on B", 0, -10, 10, 0.1, false, NULL },
    },
    .slider_knob = DIRECT,
    .adjusting_harms = true,
    .figure_plan = {
        .panels = { PANEL_SAMPLES, PANEL_CASES },
        .cases = {
            { "unadjusted", "--adjust none" },
            { "given C", "--adjust C" },
        },
        .held = "C",
    },
    .describe = describe,
};

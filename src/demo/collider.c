/* A and B are standard normal with correlation r, and C is `effect` times their sum plus noise. */
#include "demo/demo.h"

enum { EFFECT = KNOB_SIZE + 1, NOISE, R };
enum { A, B, C };

static void law(const Model *model, Normal *normal)
{
    const double *knobs = model->knobs;
    const double with_each = knobs[EFFECT] * (1 + knobs[R]);
    normal_correlate(normal, knobs[R]);
    normal_set_covariance(normal, A, C, with_each);
    normal_set_covariance(normal, B, C, with_each);
    normal_set_covariance(normal, C, C,
                          2 * knobs[EFFECT] * with_each + knobs[NOISE] * knobs[NOISE]);
}

static void describe(Model *model)
{
    model_add_features(model, "A B C");
    model->law = law;
}

const Demo collider_demo = {
    .name = "collider",
    .means = "adjusting for a common effect makes an edge",
    .arrows = "A → C ← B",
    .equations = "C = {effect} (A + B) + {noise} ε\n"
                 "A, B, ε ~ N(0, 1)\n"
                 "?Corr(A, B) = {r}",
    .look_for = "A and B both cause C. Hold C fixed and a high A needs a low B, so adjusting "
                "makes an edge that no mechanism put there. Here the raw edge is the right one.",
    .settings = "--adjust C --pair A,B --view demo",
    .sentinel = "A,B",
    .knobs = {
        SEED_KNOB(1),
        SIZE_KNOB("n", "samples", 500),
        { "effect", "of A and of B on C", 0.8, -10, 10, 0.1, false, NULL },
        { "noise", "the SD of C's own noise", 0.6, 0.01, 10, 0.1, false, NULL },
        { "r", "the correlation of A and B", 0, -0.99, 0.99, 0.1, false, NULL },
    },
    .slider_knob = EFFECT,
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

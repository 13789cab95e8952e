/* A and B are each `loading` times a standard normal driver plus noise with SD 0.6. The proxy is
 * the driver plus an error. */
#include "demo/demo.h"

enum { ERROR = KNOB_SIZE + 1, LOADING };
enum { A, B, DRIVER, PROXY, VARIABLES };

static void law(const Model *model, Normal *normal)
{
    const double *knobs = model->knobs;
    normal_set_covariance(normal, A, A, 0.36);
    normal_set_covariance(normal, B, B, 0.36);
    normal_set_covariance(normal, PROXY, PROXY, knobs[ERROR] * knobs[ERROR]);
    normal_add_factor(normal, (const double[]){ knobs[LOADING], knobs[LOADING], 1, 1 }, VARIABLES);
}

static void describe(Model *model)
{
    model_add_features(model, "A B");
    model_add_covariates(model, "driver proxy");
    model->law = law;
}

const Demo noisy_proxy_demo = {
    .name = "noisy-proxy",
    .means = "adjusting for a noisy measure leaves part of the edge",
    .arrows = "A ← driver → B   driver → proxy",
    .equations = "proxy = driver + {error} × ε₃\n"
                 "driver, ε ~ N(0, 1)\n"
                 "A = {loading} driver + 0.6 ε₁\n"
                 "B = {loading} driver + 0.6 ε₂",
    .look_for = "Only the driver links A and B, but a study has just a noisy proxy of it. That "
                "leaves part of the edge, and more samples only make it more significant.",
    .settings = "--adjust proxy --pair A,B --view demo",
    .sentinel = "A,B",
    .knobs = {
        SEED_KNOB(1),
        SIZE_KNOB("n", "samples", 500),
        { "error", "the SD of the proxy's error", 1, 0, 10, 0.25, false, NULL },
        { "loading", "how strongly A and B are driven", 0.8, -10, 10, 0.1, false, NULL },
    },
    .slider_knob = ERROR,
    .figure_plan = {
        .panels = { PANEL_SAMPLES, PANEL_CASES },
        .cases = {
            { "unadjusted", "--adjust none" },
            { "given proxy", "--adjust proxy" },
            { "given driver", "--adjust driver" },
        },
        .held = "proxy",
    },
    .describe = describe,
};

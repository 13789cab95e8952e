/* X and Y are standard normal in two strata of equal size, with the correlations r0 and r1. */
#include "demo/demo.h"

enum { R0 = KNOB_SIZE + 1, R1 };

static void law(const Model *model, Normal *normal)
{
    normal_correlate(normal, model->knobs[R0 + normal->level]);
}

static void describe(Model *model)
{
    model_add_features(model, "X Y");
    model_add_strata(model, "stratum", 2);
    model->law = law;
}

const Demo cancellation_demo = {
    .name = "cancellation",
    .means = "opposite links in two strata average to zero",
    .arrows = "X ↔ Y",
    .equations = "X, Y ~ N(0, 1)\n"
                 "ρ = {r0} in stratum 0\n"
                 "ρ = {r1} in stratum 1",
    .look_for = "X and Y rise together in one stratum and oppose in the other. The average is "
                "zero even after adjusting, so a zero edge does not show independence.",
    .settings = "--adjust stratum --colour stratum --pair X,Y --view demo",
    .sentinel = "X,Y",
    .knobs = {
        SEED_KNOB(1),
        SIZE_KNOB("n", "samples", 400),
        { "r0", "the correlation in stratum 0", 0.8, -0.99, 0.99, 0.1, false, NULL },
        { "r1", "the correlation in stratum 1", -0.8, -0.99, 0.99, 0.1, false, NULL },
    },
    .slider_knob = R1,
    .figure_plan = {
        .panels = { PANEL_SAMPLES, PANEL_CASES },
        .cases = {
            { "both strata", "--adjust stratum --where=" },
            { "stratum 0", "--adjust none --where stratum=0" },
            { "stratum 1", "--adjust none --where stratum=1" },
        },
    },
    .describe = describe,
};

/* X and Y are standard normal with correlation r in two batches of equal size, and `shift` is added
 * to both in the second. */
#include "demo/demo.h"

enum { SHIFT = KNOB_SIZE + 1, R };
enum { X, Y };

static void law(const Model *model, Normal *normal)
{
    normal_correlate(normal, model->knobs[R]);
    normal->mean[X] = normal->mean[Y] = model->knobs[SHIFT] * (double)normal->level;
}

static void describe(Model *model)
{
    model_add_features(model, "X Y");
    model_add_strata(model, "batch", 2);
    model->law = law;
}

const Demo mean_shift_demo = {
    .name = "mean-shift",
    .means = "a shifted batch makes an edge under every measure",
    .look_for = "One batch is higher in both X and Y, and every measure reports an edge: ranks "
                "do not guard against a shift. Given the batch, only r is left.",
    .settings = "--colour batch --pair X,Y --view demo",
    .sentinel = "X,Y",
    .knobs = {
        SEED_KNOB(1),
        SIZE_KNOB("n", "samples", 200),
        { "shift", "added to X and Y in batch 1", 3, -10, 10, 0.5, false, NULL },
        { "r", "the correlation within a batch", 0, -0.99, 0.99, 0.1, false, NULL },
    },
    .slider_knob = SHIFT,
    .figure_plan = {
        .panels = { PANEL_SAMPLES, PANEL_MEASURES },
        .cases = {
            { "pooled", "--adjust none" },
            { "given batch", "--adjust batch" },
        },
    },
    .describe = describe,
};

/* X and Y are standard normal with correlation r in two batches of equal size, and `shift` is added
 * to both in the second. `skew` then bends both scales. */
#include "demo/demo.h"

enum { SHIFT = KNOB_SIZE + 1, R, SKEW };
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
    model->skew = model->knobs[SKEW];
    model->law = law;
}

const Demo mean_shift_demo = {
    .name = "mean-shift",
    .means = "a shifted batch makes an edge under every measure",
    .arrows = "X ← batch → Y",
    .equations = "X = {shift} batch + ε₁\n"
                 "Y = {shift} batch + ε₂\n"
                 "ε ~ N(0, 1)\n"
                 "?Corr(ε₁, ε₂) = {r}",
    .look_for = "Ranks do not guard against a shift in one batch: only adjusting does. They do "
                "ignore a skew, which bends all values alike: it moves Pearson, and not Spearman.",
    .settings = "--colour batch --pair X,Y --view demo",
    .sentinel = "X,Y",
    .knobs = {
        SEED_KNOB(1),
        SIZE_KNOB("n", "samples", 200),
        { "shift", "added to X and Y in batch 1", 3, -10, 10, 0.5, false, NULL },
        { "r", "the correlation within a batch", 0, -0.99, 0.99, 0.1, false, NULL },
        { "skew", "bends X and Y, keeping their ranks", 0, 0, 2, 0.25, false, NULL },
    },
    .slider_knob = SHIFT,
    .figure_plan = {
        .panels = { PANEL_SAMPLES, PANEL_CASES },
        .cases = {
            { "Pearson", "--edge pearson --adjust none" },
            { "Spearman", "--edge spearman --adjust none" },
            { "given batch", "--edge pearson --adjust batch" },
        },
    },
    .describe = describe,
};

/* X and Y have the correlation r in both groups. In group 1, X is multiplied by `spread` and then
 * moved by `shift`. The groups differ in size, since in equal ones a shift would move both groups'
 * pseudo-values alike. */
#include "demo/demo.h"

#include <math.h>

enum { SHIFT = KNOB_SIZE + 1, SPREAD, R, SHARE };
enum { X, Y };

static void law(const Model *model, Normal *normal)
{
    const double *knobs = model->knobs;
    const double sd = normal->level ? knobs[SPREAD] : 1;
    normal_correlate(normal, knobs[R] * sd);
    normal_set_covariance(normal, X, X, sd * sd);
    normal->mean[X] = normal->level ? knobs[SHIFT] : 0;
}

static void describe(Model *model)
{
    const size_t n = model_samples(model);
    const size_t second = (size_t)round(model->knobs[SHARE] * (double)n);
    model_add_features(model, "X Y");
    model_add_groups(model, "a", n - second, second);
    model->law = law;
}

const Demo lioness_artifact_demo = {
    .name = "lioness-artifact",
    .means = "LIONESS finds a group difference where edges are equal",
    .arrows = "a → X ↔ Y",
    .equations = "X, Y ~ N(0, 1)\n"
                 "ρ = {r}\n"
                 "then X ↦ {spread} × X + {shift} where a = 1",
    .look_for = "Both groups have the same correlation, yet a shift in X sets their "
                "pseudo-values apart. Centring cures that, but only scaling cures unequal spreads.",
    .settings = "--group a --pair X,Y --view demo",
    .sentinel = "X,Y",
    .knobs = {
        SEED_KNOB(1),
        SIZE_KNOB("n", "samples", 1000),
        { "shift", "added to X in group 1", 3, -10, 10, 0.5, false, NULL },
        { "spread", "X's SD in group 1", 1, 0.1, 10, 1, false, NULL },
        { "r", "the correlation in each group", 0.7, -0.99, 0.99, 0.1, false, NULL },
        { "share", "of the samples in group 1", 0.75, 0.1, 0.9, 0.05, false, NULL },
    },
    .slider_knob = SHIFT,
    .figure_plan = {
        .panels = { PANEL_SAMPLES, PANEL_PSEUDO_VALUES },
        .cases = {
            { "pooled", "--within-groups none" },
            { "centred", "--within-groups centre" },
            { "scaled", "--within-groups scale" },
        },
    },
    .describe = describe,
};

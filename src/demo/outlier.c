/* Y is `slope` times X plus noise, and both X and the noise are standard normal. The first sample
 * is then overwritten. It is no part of the population, so the truth is that of the others. */
#include "demo/demo.h"

enum { SLOPE = KNOB_SIZE + 1, OUTLIER };
enum { X, Y, FEATURES };

static void law(const Model *model, Normal *normal)
{
    normal_set_covariance(normal, Y, Y, 1);
    normal_add_factor(normal, (const double[]){ 1, model->knobs[SLOPE] }, FEATURES);
}

static void describe(Model *model)
{
    model_add_features(model, "X Y");
    model->law = law;
}

static void draw(const Model *model, uint32_t seed, gsl_matrix *values)
{
    model_draw(model, seed, values);
    matrix_row(values, X)[0] = matrix_row(values, Y)[0] = model->knobs[OUTLIER];
}

const Demo outlier_demo = {
    .name = "outlier",
    .means = "one wild sample makes an edge for the textbook test",
    .arrows = "X → Y",
    .equations = "Y = {slope} X + ε\n"
                 "X, ε ~ N(0, 1)\n"
                 "then X₁ = Y₁ = {outlier}",
    .look_for = "One sample was overwritten, and the textbook test of Pearson’s r is sure of an "
                "edge. The calibrated test sees that it rests on one sample; ranks hardly move.",
    .settings = "--inference classical --pair X,Y --view demo",
    .sentinel = "X,Y",
    .knobs = {
        SEED_KNOB(1),
        SIZE_KNOB("n", "samples", 50),
        { "slope", "of Y on X", 0.3, -10, 10, 0.1, false, NULL },
        { "outlier", "the first sample's X and Y", 6, -1000, 1000, 2, false, NULL },
    },
    .slider_knob = OUTLIER,
    .figure_plan = {
        .panels = { PANEL_SAMPLES, PANEL_CASES },
        .cases = {
            { "textbook test", "--edge pearson --inference classical --exclude=" },
            { "calibrated test", "--edge pearson --inference calibrated --exclude=" },
            { "Spearman", "--edge spearman --inference classical --exclude=" },
            { "without it", "--edge pearson --inference classical --exclude person_0001" },
        },
        .shows_p = true,
        .marks_first_sample = true,
    },
    .describe = describe,
    .draw = draw,
};

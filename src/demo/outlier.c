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
    .means = "one wild sample moves Pearson, and hardly the ranks",
    .look_for = "One sample was overwritten; the truth is that of the rest. The further out it lies, the nearer Pearson comes to 1, while the ranks and bicor stay put.",
    .settings = "--pair X,Y --view demo",
    .sentinel = "X,Y",
    .knobs = {
        SEED_KNOB(1),
        SIZE_KNOB("n", "samples", 50),
        { "slope", "of Y on X", 0.3, -10, 10, 0.1, false, NULL },
        { "outlier", "the first sample's X and Y", 6, -1000, 1000, 2, false, NULL },
    },
    .slider_knob = OUTLIER,
    .figure_plan = {
        .panels = { PANEL_SAMPLES, PANEL_MEASURES },
        .cases = {
            { "all samples", "--exclude=" },
            { "without it", "--exclude person_0001" },
        },
        .marks_first_sample = true,
    },
    .describe = describe,
    .draw = draw,
};

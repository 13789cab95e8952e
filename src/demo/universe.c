/* Every feature is 0.8 times one hidden standard normal plus noise with SD 0.6. Only the noises of
 * A and B are correlated, by `link`. */
#include "demo/demo.h"

enum { OTHERS = KNOB_SIZE + 1, LINK };
enum { A, B };

static void law(const Model *model, Normal *normal)
{
    gsl_matrix_set_all(normal->covariance, 0.64);
    for (size_t j = 0; j < model->features; j++)
        normal_set_covariance(normal, j, j, 1);
    normal_set_covariance(normal, A, B, 0.64 + 0.36 * model->knobs[LINK]);
}

static void describe(Model *model)
{
    model_add_features(model, "A B");
    model_add_numbered(model, "G", (size_t)model->knobs[OTHERS]);
    model->law = law;
}

const Demo universe_demo = {
    .name = "universe",
    .means = "a partial correlation changes as features are added",
    .arrows = "hidden H → A, B, G1, …",
    .equations = "each = 0.8 H + 0.6 ε\n"
                 "H, ε ~ N(0, 1)\n"
                 "Corr(A, B | H) = {link}",
    .look_for = "A and B stay the same; only the other features change. Each one tells more "
                "about a hidden driver of them all, so the true edge moves, and even changes "
                "sign.",
    .settings = "--edge partial --pair A,B --view demo",
    .sentinel = "A,B",
    .knobs = {
        SEED_KNOB(1),
        SIZE_KNOB("n", "samples", 500),
        { "others", "features besides A and B", 10, 0, 50, 1, true, NULL },
        { "link", "the correlation of A's and B's noises", -0.4, -0.9, 0.9, 0.1, false, NULL },
    },
    .slider_knob = OTHERS,
    .figure_plan = {
        .panels = { PANEL_UNIVERSE },
    },
    .describe = describe,
};

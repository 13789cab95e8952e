/* Two groups of different sizes from one population, whose partial correlations form a sparse
 * graph. */
#include "demo/demo.h"
#include "demo/graph_shape.h"

enum { N0 = KNOB_SIZE, N1, P, GRAPH };

static void law(const Model *model, Normal *normal)
{
    graph_shape_correlations((size_t)model->knobs[GRAPH], model->features, 0.3, normal->covariance);
}

static void describe(Model *model)
{
    model_add_numbered(model, "G", (size_t)model->knobs[P]);
    model_add_groups(model, "a", (size_t)model->knobs[N0], (size_t)model->knobs[N1]);
    model->law = law;
}

const Demo unequal_n_demo = {
    .name = "unequal-n",
    .means = "one network and one lambda, but two sample sizes",
    .arrows = "Gj ─ Gk only where Ωⱼₖ ≠ 0",
    .equations = "(G1, …, G{p}) ~ N(0, Ω⁻¹) in both groups",
    .look_for = "Both groups have the same true network and the same lambda. The smaller one "
                "gets many more false edges, so every difference between the two is an "
                "artifact.",
    .settings = "--group a --penalty glasso --lambda 0.2 --view demo",
    .sentinel = "G1,G2",
    .knobs = {
        SEED_KNOB(1),
        { "n0", "samples in group 0", 500, 10, 1e5, 0, true, NULL },
        { "n1", "samples in group 1", 50, 10, 1e5, 0, true, NULL },
        { "p", "features", 30, 4, MOST_GRAPH_FEATURES, 10, true, NULL },
        { "graph", "the shape of the true network", 0, 0, GRAPH_SHAPES - 1, 1, true, GRAPH_SHAPE_NAMES },
    },
    .figure_plan = {
        .panels = { PANEL_GROUP_GRAPHS },
    },
    .describe = describe,
};

/* Normal features whose partial correlations form a sparse graph. */
#include "demo/demo.h"
#include "demo/graph_shape.h"

enum { P = KNOB_SIZE + 1, GRAPH, STRENGTH };

static void law(const Model *model, Normal *normal)
{
    graph_shape_correlations((size_t)model->knobs[GRAPH], model->features, model->knobs[STRENGTH],
                             normal->covariance);
}

static void describe(Model *model)
{
    model_add_numbered(model, "G", (size_t)model->knobs[P]);
    model->law = law;
}

const Demo sparse_graph_demo = {
    .name = "sparse-graph",
    .means = "true and false edges of a lasso, along lambda",
    .arrows = "Gj ─ Gk only where Ωⱼₖ ≠ 0",
    .equations = "(G1, …, G{p}) ~ N(0, Ω⁻¹)\n"
                 "a {graph} graph",
    .look_for = "As lambda falls the true edges come in first, and then mostly false ones. With "
                "few samples or many features, no lambda separates the two.",
    .settings = "--penalty glasso --lambda 0.3 --view demo",
    .sentinel = "G1,G2",
    .knobs = {
        SEED_KNOB(1),
        { "n", "samples", 100, 10, 1e5, 0, true, NULL },
        { "p", "features", 30, 4, MOST_GRAPH_FEATURES, 10, true, NULL },
        { "graph", "the shape of the true network", 0, 0, GRAPH_SHAPES - 1, 1, true, GRAPH_SHAPE_NAMES },
        { "strength", "of the links", 0.3, 0.01, 1, 0.05, false, NULL },
    },
    .figure_plan = {
        .panels = { PANEL_RECOVERY, PANEL_GROUP_GRAPHS },
    },
    .describe = describe,
};

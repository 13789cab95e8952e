#include "plot/figures.h"

static Figure *heatmap_figure(const Subject *subject G_GNUC_UNUSED, Error *err)
{
    fail(err, "TODO");
    return NULL;
}

const FigureKind heatmap_kind = {
    .name = "heatmap",
    .means = "all edges, with the features clustered",
    .view = VIEW_MATRIX,
    .needs = STAGE_VERDICT,
    .build = heatmap_figure,
    .of_edge = true,
};

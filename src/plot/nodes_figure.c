#include "plot/figures.h"

static Figure *nodes_figure(const Subject *subject G_GNUC_UNUSED, Error *err)
{
    fail(err, "TODO");
    return NULL;
}

const FigureKind nodes_kind = {
    .name = "nodes",
    .means = "the features' degree and strength",
    .view = VIEW_NODES,
    .needs = STAGE_VERDICT,
    .build = nodes_figure,
};

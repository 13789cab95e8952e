#include "plot/figures.h"

static Figure *network_figure(const Subject *subject G_GNUC_UNUSED, Error *err)
{
    fail(err, "TODO");
    return NULL;
}

const FigureKind network_kind = {
    .name = "network",
    .means = "the kept edges, or one feature's neighbourhood",
    .view = VIEW_GRAPH,
    .needs = STAGE_VERDICT,
    .build = network_figure,
};

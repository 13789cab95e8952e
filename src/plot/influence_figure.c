#include "plot/figures.h"

static Figure *influence_figure(const Subject *subject G_GNUC_UNUSED, Error *err)
{
    fail(err, "TODO");
    return NULL;
}

const FigureKind influence_kind = {
    .name = "influence",
    .means = "the samples that move one edge most",
    .view = VIEW_INFLUENCE,
    .needs = STAGE_VERDICT,
    .build = influence_figure,
    .of_edge = true,
};

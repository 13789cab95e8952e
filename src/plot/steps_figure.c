#include "plot/figures.h"

static Figure *steps_figure(const Subject *subject G_GNUC_UNUSED, Error *err)
{
    fail(err, "TODO");
    return NULL;
}

const FigureKind steps_kind = {
    .name = "steps",
    .means = "a step in one edge's cross-fitting",
    .view = VIEW_STEPS,
    .needs = STAGE_VERDICT,
    .build = steps_figure,
    .of_edge = true,
};

#include "plot/figures.h"

static Figure *demo_figure(const Subject *subject G_GNUC_UNUSED, Error *err)
{
    fail(err, "TODO");
    return NULL;
}

const FigureKind demo_kind = {
    .name = "demo",
    .means = "the figure that makes a demo's point",
    .view = VIEW_DEMO,
    .needs = STAGE_VERDICT,
    .build = demo_figure,
};

#include "plot/figures.h"

static Figure *drivers_figure(const Subject *subject G_GNUC_UNUSED, Error *err)
{
    fail(err, "TODO");
    return NULL;
}

const FigureKind drivers_kind = {
    .name = "drivers",
    .means = "how far adjusting for each candidate moves one edge",
    .view = VIEW_DRIVERS,
    .needs = STAGE_VERDICT,
    .build = drivers_figure,
    .of_edge = true,
};

#include "plot/figures.h"

static Figure *lab_figure(const Subject *subject G_GNUC_UNUSED, Error *err)
{
    fail(err, "TODO");
    return NULL;
}

const FigureKind lab_kind = {
    .name = "lab",
    .means = "bias, coverage, FDR and power in a simulation",
    .view = VIEW_LAB,
    .needs = STAGE_VERDICT,
    .build = lab_figure,
};

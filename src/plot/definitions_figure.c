#include "plot/figures.h"

static Figure *definitions_figure(const Subject *subject G_GNUC_UNUSED, Error *err)
{
    fail(err, "TODO");
    return NULL;
}

const FigureKind definitions_kind = {
    .name = "definitions",
    .means = "one edge under every definition, with intervals",
    .view = VIEW_DEFINITIONS,
    .needs = STAGE_VERDICT,
    .build = definitions_figure,
    .of_edge = true,
};

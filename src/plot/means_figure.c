#include "plot/figures.h"

static Figure *means_figure(const Subject *subject G_GNUC_UNUSED, Error *err)
{
    fail(err, "TODO");
    return NULL;
}

const FigureKind means_kind = {
    .name = "means",
    .means = "one edge's features against a covariate, with the fitted means",
    .view = VIEW_MEANS,
    .needs = STAGE_VERDICT,
    .build = means_figure,
    .of_edge = true,
};

#include "plot/figures.h"

static Figure *compare_figure(const Subject *subject G_GNUC_UNUSED, Error *err)
{
    fail(err, "TODO");
    return NULL;
}

const FigureKind compare_kind = {
    .name = "compare",
    .means = "each edge in the pinned analysis against this one",
    .view = VIEW_COMPARE,
    .needs = STAGE_VERDICT,
    .build = compare_figure,
};

#include "topic/pair/alternatives_figure.h"
#include "topic/pair/drivers.h"

static const RowStyle styles[] = {
    [DRIVER_COVARIATE] = { { MARK_TRIANGLE, INK_ORANGE }, "covariate" },
    [DRIVER_COMPONENTS] = { { MARK_DIAMOND, INK_GREEN }, "components" },
    [DRIVER_FEATURE] = { { MARK_CIRCLE, INK_BLUE }, "feature" },
    [DRIVER_KINDS] = { { MARK_SQUARE, INK_PURPLE }, "if dropped" },
};

static Figure *drivers_figure(const FigureInput *input, Error *err G_GNUC_UNUSED)
{
    const Drivers *drivers = (const Drivers *)input->inquiry;
    Figure *figure = alternatives_figure_new(&drivers_alternatives, input,
                                             "the adjusted edge (dashed: as it is now)", styles,
                                             G_N_ELEMENTS(styles));
    Panel *panel = &figure->panels[0];
    panel->guide = input->edge.estimate;
    range_include(&panel->x, panel->guide);
    const RowRange rows = alternatives_rows_shown(&drivers_alternatives, input);
    for (size_t row = rows.first; row < rows.first + rows.count; row++) {
        const Driver *own = drivers_at(drivers, row);
        alternatives_figure_add(figure,
                                g_strconcat(own->is_adjusted ? "without " : "", own->name, NULL),
                                &own->report, own->is_adjusted ? DRIVER_KINDS : own->kind);
    }
    return figure;
}

const FigureKind drivers_kind = {
    .name = "drivers",
    .means = "how far adjusting for each candidate moves one edge",
    .build = drivers_figure,
    .about = ABOUT_EDGE,
    .of_edge = true,
    .inquiry = &drivers_inquiry,
};

/* What moves the selected edge when it is adjusted for. */
#include "settings/lists.h"
#include "topic/pair/drivers.h"
#include "tui/pair_page.h"

static void draw(Ui *ui, Rect *area)
{
    const Answer *answer = pair_page_answer(ui, *area);
    if (!answer)
        return;
    g_autofree char *legend = g_strconcat(
        "┊ the edge now, ",
        alternatives_number(&drivers_alternatives, answer, answer->query.edge.estimate).text, NULL);
    pair_page_forest(ui, area, &drivers_alternatives, NOT_FOUND, legend);
}

static void adjust(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    Session *session = ui->session;
    const Drivers *drivers = (const Drivers *)pair_page_shown(ui);
    if (!drivers)
        return;
    const Driver *row = drivers_at(drivers, MIN(session->cursor, drivers->rows->len - 1));
    g_autofree char *name = list_start(row->name);
    if (row->obstacle) {
        session_say(session, "%s cannot be chosen: %s.", row->name, row->obstacle);
        return;
    }
    if (row->is_adjusted || row->kind == DRIVER_COMPONENTS)
        ui_run_with(ui, row->adjustment, "adjust");
    else
        ui_run_with(ui, name, "adjust-also");
    session->cursor = 0;
}

static const Key own_keys[] = {
    { { KEY_RETURN },
      "Enter",
      "adjust every edge for this as well, or no longer",
      adjust,
      NULL,
      "adjust",
      .urgency = 9,
      .section = "Among an edge's drivers" },
    OTHER_EDGE_KEY(NULL),
    { .keys = { 0 } },
};

const ViewKind drivers_view = { draw,
                                pair_page_move,
                                "drivers.png",
                                own_keys,
                                .urgencies = { { 'u', 8 } },
                                .click = pair_page_click_list,
                                .caption = pair_page_caption,
                                .finds = "a candidate",
                                .find = pair_page_find,
                                .alternatives = &drivers_alternatives };

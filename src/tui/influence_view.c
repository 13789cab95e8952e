/* The samples that move the selected edge most, beside its scatterplot. */
#include "topic/pair/influence.h"
#include "topic/pair/pair_table.h"
#include "topic/pair/scatter.h"
#include "tui/pair_page.h"

enum { NARROWEST_SCATTER = 44, NARROWEST_LIST = 28 };

static void draw(Ui *ui, Rect *room)
{
    const Session *session = ui->session;
    const Answer *answer = pair_page_answer(ui, *room);
    if (!answer)
        return;
    Rect area = rect_take_top(room, TALLEST_PLOT);
    pair_page_words(ui, &area, &influence_alternatives);
    list_scroll(ui, influence_alternatives.count(answer), area.height - 1);
    const int width = MAX(area.width - MAX(NARROWEST_SCATTER, area.width / 2), NARROWEST_LIST);
    g_autoptr(GPtrArray) lines =
        pair_table_lines(&influence_alternatives, answer, session->first, session->visible, width);
    Rect list = rect_take_left(&area, width + 3);
    pair_page_list(ui, &list, lines, NOT_FOUND);
    ui->scatter_visible = true;
    const FigureInput input = pair_page_figure_input(ui);
    ui_plot(ui, &influence_kind, false, area, &input);
}

static void click(Ui *ui, int x, int y)
{
    const Influence *influence = (const Influence *)pair_page_shown(ui);
    Spot spot;
    if (!influence || list_select(ui, x, y) ||
        !plot_pane_locate(ui_pane(ui, &influence_kind, false), x, y, &spot))
        return;
    double nearest = CLICK_REACH;
    for (size_t row = 0; row < influence->rows->len; row++) {
        const LeftOut *own = influence_at(influence, row);
        for (size_t s = own->first; s < own->first + own->count; s++) {
            const double distance = pair_page_distance(
                &spot, scatter_point(influence->points, indices_at(influence->samples, s)));
            ui->session->cursor = distance < nearest ? row : ui->session->cursor;
            nearest = fmin(nearest, distance);
        }
    }
}

static void leave_out(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    const Influence *influence = (const Influence *)pair_page_shown(ui);
    if (!influence)
        return;
    const size_t row = MIN(ui->session->cursor, influence->rows->len - 1);
    g_autofree char *ids = influence_ids(influence, row);
    g_autofree char *name = influence_name(influence, row);
    pair_page_leave_out(ui, ids, name);
}

static const Key own_keys[] = {
    { { 'X' },
      "X",
      "leave this sample or person out of the analysis; u brings it back",
      leave_out,
      NULL,
      "leave out",
      .urgency = 9,
      .section = "Among an edge's samples" },
    OTHER_EDGE_KEY(NULL),
    { .keys = { 0 } },
};

const ViewKind influence_view = { draw,
                                  pair_page_move,
                                  "influence.png",
                                  own_keys,
                                  .urgencies = { { 'u', 8 } },
                                  .click = click,
                                  .caption = pair_page_caption,
                                  .finds = "a sample",
                                  .find = pair_page_find,
                                  .alternatives = &influence_alternatives };

#include "tui/screen.h"

#include "topic/edges/edge_columns.h"
#include "tui/card.h"
#include "tui/header.h"
#include "tui/hints.h"
#include "tui/side_panel.h"
#include "tui/status.h"
#include "tui/tab_bar.h"
#include "tui/views.h"
#include "words/wording.h"

#include <string.h>

enum { ROWS_OF_BARS = 6, RULE_FROM_ROWS = 28 };

static void draw_look_for(const Ui *ui, Rect area)
{
    const char *text = wording_look_for(&session_analysis(ui->session)->settings);
    if (text && paragraph_height(text, area.width) < area.height) {
        rect_take_top(&area, 1);
        draw_paragraph(&area, INK_FAINT, text);
    }
}

static void draw_view(Ui *ui, Rect area)
{
    const bool has_side = area.width >= SIDE_FROM_COLUMNS;
    if (has_side) {
        side_panel_draw(ui, rect_take_right(&area, SIDE_WIDTH));
        rect_take_right(&area, 1);
    }
    view_kind(ui)->draw(ui, &area);
    if (!has_side && !ui->tutor && !view_kind(ui)->omits_advice)
        draw_look_for(ui, area);
}

static void draw_body(Ui *ui, Rect area)
{
    const Analysis *analysis = session_analysis(ui->session);
    if (ui->dialog && ui->dialog->covers_view) {
        ui->dialog->draw(ui->dialog, area);
        return;
    }
    if (analysis)
        header_draw(ui, &area);
    if (ui->dialog)
        ui->dialog->draw(ui->dialog, rect_take_bottom(&area, ui->dialog->height(ui->dialog, area)));
    card_draw(ui, &area);
    if (card_hides_view(ui)) {
        card_draw_in_place_of_view(ui, area);
    } else if (analysis) {
        const int height = area.height;
        tab_bar_draw_pages(ui, &area);
        draw_rule(rect_take_top(&area, area.height == height && height > RULE_FROM_ROWS), NULL);
        draw_view(ui, area);
    } else {
        g_autofree char *source =
            settings_have_source(&ui->session->wanted.analysis) && !card_hides_source(ui)
                ? wording_source(&ui->session->wanted.analysis)
                : NULL;
        Rect line = rect_take_top(&area, 1);
        draw_text(&line, STYLE_BOLD, "corrlens  %s", source ? source : "");
        data_view.draw(ui, &area);
    }
}

size_t screen_view_cells(void)
{
    Rect area = draw_screen();
    rect_take_top(&area, ROWS_OF_BARS);
    rect_take_right(&area, area.width >= SIDE_FROM_COLUMNS ? SIDE_WIDTH : 0);
    return (size_t)MAX(area.width * area.height, 1);
}

/* Green is most of a colour's brightness. */
static Background background_of(const TerminalInfo *info)
{
    if (!info->knows_background)
        return BACKGROUND_UNKNOWN;
    return info->background.part[1] < 128 ? BACKGROUND_DARK : BACKGROUND_LIGHT;
}

static void draw_frame(Ui *ui)
{
    draw_set_background(background_of(terminal_info()));
    draw_begin();
    Rect area = draw_screen();
    ui->plots_ready = true;
    ui->scatter_visible = ui->numbers_visible = false;
    ui->list_rows = (Rect){ 0 };
    memset(ui->links, 0, sizeof ui->links);
    const Analysis *analysis = session_analysis(ui->session);
    ui->column = analysis ? (size_t)edge_screen_column(analysis, ui->column).shown.place : 0;
    const Rect foot = rect_take_bottom(&area, 1);
    status_draw(ui, &area);
    draw_body(ui, area);
    hints_draw(ui, foot);
    if (!ui->numbers_visible)
        inquirer_ask(ui->session->numbers, NULL, NULL);
}

/* A dialog takes rows from the view only while it is open. A figure that is written from it has
 * the rows that were on screen before. */
void screen_draw(Ui *ui)
{
    Session *session = ui->session;
    const Session before = *session;
    draw_frame(ui);
    if (!ui->dialog)
        return;
    session->first_row = before.first_row;
    session->visible_rows = before.visible_rows;
    session->first = before.first;
    session->visible = before.visible;
}

void screen_lay_out(Ui *ui)
{
    Dialog *dialog = g_steal_pointer(&ui->dialog);
    ui->hides_messages = true;
    draw_frame(ui);
    ui->hides_messages = false;
    ui->dialog = dialog;
}

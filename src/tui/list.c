#include "tui/list.h"

#include "tui/keys.h"

bool list_select(Ui *ui, int x, int y)
{
    if (!rect_holds(ui->edge_rows, x, y))
        return false;
    ui->session->cursor = ui->session->first + (size_t)(y - ui->edge_rows.y);
    return true;
}

void list_click(Ui *ui, int x, int y)
{
    const size_t before = ui->session->cursor;
    if (list_select(ui, x, y) && ui->session->cursor == before)
        keys_press(ui, KEY_RETURN);
}

void list_draw_position(const Session *session, size_t count, Rect *line)
{
    draw_text(line, INK_FAINT, "%s–%s of %s", text_count(session->first + 1).text,
              text_count(session->first + session->visible).text, text_count(count).text);
}

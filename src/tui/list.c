#include "tui/list.h"

void list_move(Ui *ui, gunichar key, size_t count)
{
    Session *session = ui->session;
    const long target = (long)session->cursor + ui_movement(key, (long)session->visible);
    session->cursor = (size_t)MAX(MIN(target, (long)count - 1), 0);
}

void list_scroll(Ui *ui, size_t count, int rows)
{
    Session *session = ui->session;
    session->cursor = MIN(session->cursor, MAX(count, 1) - 1);
    session->visible = MIN((size_t)MAX(rows, 1), count);
    session->first = ui_scroll(session->first, session->cursor, count, session->visible);
}

bool list_select(Ui *ui, int x, int y)
{
    if (!rect_holds(ui->list_rows, x, y))
        return false;
    ui->session->cursor = ui->session->first + (size_t)(y - ui->list_rows.y);
    return true;
}

void list_click(Ui *ui, int x, int y)
{
    const size_t before = ui->session->cursor;
    if (list_select(ui, x, y) && ui->session->cursor == before)
        ui->passed_key = KEY_RETURN;
}

void list_draw_position(const Session *session, size_t count, Rect *line)
{
    draw_text(line, INK_FAINT, "%s–%s of %s", text_count(session->first + 1).text,
              text_count(session->first + session->visible).text, text_count(count).text);
}

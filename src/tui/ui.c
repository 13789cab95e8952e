#include "tui/ui.h"

#include "state/command.h"

void ui_set_dialog(Ui *ui, Dialog *dialog)
{
    if (ui->closed)
        ui->closed->free(ui->closed);
    ui->closed = ui->dialog;
    ui->dialog = dialog;
}

void ui_run(Ui *ui, const char *line)
{
    Error err;
    if (!command_run(ui->session, line, &err))
        session_complain(ui->session, &err);
}

size_t ui_scroll(size_t first, size_t selected, size_t count, size_t rows)
{
    if (selected < first)
        first = selected;
    if (selected < count && selected >= first + rows)
        first = selected + 1 - MAX(rows, 1);
    return MIN(first, count - MIN(rows, count));
}

long ui_movement(gunichar key, long page)
{
    if (key == 'j' || key == KEY_ARROW_DOWN)
        return 1;
    if (key == 'k' || key == KEY_ARROW_UP)
        return -1;
    if (key == KEY_PAGE_DOWN || key == KEY_PAGE_UP)
        return key == KEY_PAGE_DOWN ? MAX(page, 1) : -MAX(page, 1);
    if (key == 'G' || key == KEY_LAST)
        return INT32_MAX;
    return key == 'g' || key == KEY_FIRST ? -INT32_MAX : 0;
}

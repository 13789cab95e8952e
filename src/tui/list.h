/* A view's own list: its rows are in ui->list_rows, and its cursor is the session's. */
#ifndef CORRLENS_TUI_LIST_H
#define CORRLENS_TUI_LIST_H

#include "tui/ui.h"

void list_move(Ui *ui, gunichar key, size_t count);

/* Keeps the cursor within the list, and on screen among `rows` lines of it. */
void list_scroll(Ui *ui, size_t count, int rows);

/* Puts the cursor on the row at a cell; false if there is none. */
bool list_select(Ui *ui, int x, int y);

/* The same, but a click on the cursor's row acts as Enter. */
void list_click(Ui *ui, int x, int y);

/* Says which rows are on screen: "1–10 of 12". */
void list_draw_position(const Session *session, size_t count, Rect *line);

#endif

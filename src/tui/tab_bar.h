/* The lines that show the tabs, and the pages of the open one. */
#ifndef CORRLENS_TUI_TAB_BAR_H
#define CORRLENS_TUI_TAB_BAR_H

#include "tui/ui.h"

/* Each takes what it uses from its area. Pages need a line only where there are several. */
void tab_bar_draw(Ui *ui, Rect *line, int room);
void tab_bar_draw_pages(Ui *ui, Rect *area);

#endif

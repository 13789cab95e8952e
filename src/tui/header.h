/* The top of the screen: the tabs, the source, the choices, and what an edge means. */
#ifndef CORRLENS_TUI_HEADER_H
#define CORRLENS_TUI_HEADER_H

#include "tui/ui.h"

/* Takes the rows that it needs. There must be a shown analysis. */
void header_draw(Ui *ui, Rect *area);

#endif

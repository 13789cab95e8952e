/* The settings, the explanation and the notes, beside the view on a large screen. */
#ifndef CORRLENS_TUI_SIDE_PANEL_H
#define CORRLENS_TUI_SIDE_PANEL_H

#include "tui/ui.h"

enum { SIDE_FROM_COLUMNS = 136, SIDE_WIDTH = 38 };

void side_panel_draw(const Ui *ui, Rect area);

#endif

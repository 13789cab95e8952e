/* The bar of hints at the foot of the screen. */
#ifndef CORRLENS_TUI_HINTS_H
#define CORRLENS_TUI_HINTS_H

#include "tui/ui.h"

/* The dialog's; or the most urgent keys that work now, as many as fit. */
void hints_draw(const Ui *ui, Rect line);

#endif

/* The line above the hints: progress, else a message, else the result's summary. */
#ifndef CORRLENS_TUI_STATUS_H
#define CORRLENS_TUI_STATUS_H

#include "tui/ui.h"

/* Takes the rows that it needs from the foot of `area`. */
void status_draw(const Ui *ui, Rect *area);

#endif

/* The whole screen: the bars that are always there, the view, and any dialog. */
#ifndef CORRLENS_TUI_SCREEN_H
#define CORRLENS_TUI_SCREEN_H

#include "tui/ui.h"

/* The cells that a view has on this screen, whatever covers it for now. */
size_t screen_view_cells(void);

/* Draws a frame without showing it. Sets ui->plots_ready. */
void screen_draw(Ui *ui);

/* Drawing settles which rows are in sight and where a new list's cursor starts. This settles them
 * as a frame with no dialog or message would, for a command that runs before such a frame. */
void screen_lay_out(Ui *ui);

#endif

/* Text to read. A line that starts with "# " is a heading; in one with a tab, what is before the
 * tab is a key; and a form feed on a line of its own ends a page. */
#ifndef CORRLENS_TUI_PAGER_H
#define CORRLENS_TUI_PAGER_H

#include "tui/ui.h"

/* Takes over `text`. */
void pager_open(Ui *ui, const char *title, char *text, bool whole_screen);

#endif

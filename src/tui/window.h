/* The view's figure in a window of gnuplot's own. */
#ifndef CORRLENS_TUI_WINDOW_H
#define CORRLENS_TUI_WINDOW_H

#include "tui/actions.h"

Action act_window;

/* Says how the last window fared, once that is known. Call it after a wake-up. */
void window_poll(Session *session);

/* Gives up on a window that has yet to open. Open ones stay. */
void window_finish(void);

#endif

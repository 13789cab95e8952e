/* The actions that move about: within a view, between views, and to a typed name. */
#ifndef CORRLENS_TUI_NAVIGATION_H
#define CORRLENS_TUI_NAVIGATION_H

#include "tui/actions.h"

Action act_move, act_find, act_click, act_view, act_page, act_back, act_cancel, act_open;
Hint hint_back;

#endif

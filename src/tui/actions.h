/* What the keys do. `argument` comes from the key's row in the table. */
#ifndef CORRLENS_TUI_ACTIONS_H
#define CORRLENS_TUI_ACTIONS_H

#include "tui/ui.h"

typedef void Action(Ui *ui, gunichar key, const char *argument);

Action act_groups, act_lioness, act_page, act_pin, act_window, act_click;
Action act_command, act_move, act_column, act_view, act_back, act_quit, act_cancel, act_pick,
    act_knob, act_toggle_mean, act_solo, act_sort, act_find, act_filter, act_type_command,
    act_write, act_open, act_explain, act_help;

/* A key's word in the hint bar, where that depends on what is shown; NULL leaves it out. */
typedef const char *Hint(const Ui *ui);

Hint hint_back, hint_lioness;

#endif

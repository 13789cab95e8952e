/* The Data view: what looks wrong, how the files were read, and every column with its role. */
#ifndef CORRLENS_TUI_DATA_VIEW_H
#define CORRLENS_TUI_DATA_VIEW_H

#include "tui/actions.h"

void data_view_draw(Ui *ui, Rect *area);
void data_view_move(Ui *ui, gunichar key);

/* Applies the mend of the finding under the cursor. */
Action act_mend;

/* Toggles the role of the column under the cursor; the argument is "feature", "factor" or
 * "ignored". */
Action act_role;

#endif

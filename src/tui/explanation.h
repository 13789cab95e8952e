/* What the selected number, or the row at the cursor, means. x shows it in full: see act_explain.
 */
#ifndef CORRLENS_TUI_EXPLANATION_H
#define CORRLENS_TUI_EXPLANATION_H

#include "tui/views.h"

/* The short form, for the side panel. */
Explanation explanation_in_brief(const Ui *ui);

Action act_explain;

#endif

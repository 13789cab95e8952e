/* Where a change has failed only for want of the user's choice, asking for it. */
#ifndef CORRLENS_TUI_FAILURE_QUESTION_H
#define CORRLENS_TUI_FAILURE_QUESTION_H

#include "tui/ui.h"

/* Opens a dialog about the session's failure, which must ask for a setting. */
void failure_question_open(Ui *ui);

#endif

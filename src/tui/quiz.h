/* The choices of a lesson's question. */
#ifndef CORRLENS_TUI_QUIZ_H
#define CORRLENS_TUI_QUIZ_H

#include "tui/ui.h"

void quiz_open(Ui *ui);

#endif

/* Asking where to write, and before replacing a file. */
#ifndef CORRLENS_TUI_WRITING_H
#define CORRLENS_TUI_WRITING_H

#include "tui/actions.h"

Action act_write;

void writing_start(Ui *ui, const char *path);

#endif

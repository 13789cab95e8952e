/* The first screen: demos, examples and files to open. */
#ifndef CORRLENS_TUI_CHOOSER_H
#define CORRLENS_TUI_CHOOSER_H

#include "tui/ui.h"

void chooser_open(Ui *ui);

#endif

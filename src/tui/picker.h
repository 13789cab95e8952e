/* Choosing a setting's value from a list, while the view shows what it would give. */
#ifndef CORRLENS_TUI_PICKER_H
#define CORRLENS_TUI_PICKER_H

#include "tui/ui.h"

/* Picks a change to `base`, whose dataset may be NULL. False if there is nothing to offer. */
bool picker_open(Ui *ui, SettingId id, const Settings *base, const Dataset *dataset);

#endif

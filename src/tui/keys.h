/* The keys. The help, the hint bar, the header, the list under : and the manual read this table. */
#ifndef CORRLENS_TUI_KEYS_H
#define CORRLENS_TUI_KEYS_H

#include "tui/actions.h"

/* Each ends with a row that has no keys. */
extern const Key keys[], lesson_keys[];

/* The two that list this table: in the help's pages, and over a line to type. */
Action act_help, act_type_command;

/* The keys that work anywhere (table 0), then each view's own, then a lesson's; NULL after the
 * last. */
const Key *keys_table(size_t index);

/* The row that a key would act on now, or NULL. */
const Key *keys_row(const Ui *ui, gunichar key);
void keys_press(Ui *ui, gunichar key);

#endif

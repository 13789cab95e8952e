/* The keys. The help, the hint bar, the bar of choices and the manual all read this table. */
#ifndef CORRLENS_TUI_KEYS_H
#define CORRLENS_TUI_KEYS_H

#include "tui/actions.h"

typedef enum {
    NEEDS_ANALYSIS,
    NEEDS_NOTHING,
    NEEDS_DEMO,
    NEEDS_GROUPS,
    NEEDS_CONTRAST,
    NEEDS_PSEUDO_VALUES,
    NEEDS_DATASET,
    NEEDS_DATA_REVIEW
} Needs;

typedef struct {
    gunichar keys[12]; /* ends with 0 */
    const char *label;
    const char *means; /* NULL if another row's help covers it */
    Action *act;
    const char *argument;
    const char *hint;
    int urgency; /* the hint bar drops the lowest first; 0 is there only if a view stresses it */
    Needs needs;
    bool shows_setting;  /* `argument` is a setting, whose value is always on screen */
    const char *section; /* of the help, on its first key */
    Hint *hint_now;      /* in place of `hint` */
} Key;

#define SIDEWAYS_KEYS KEY_ARROW_LEFT, KEY_ARROW_RIGHT, 'h', 'l'

extern const Key keys[]; /* ends with no keys */

/* The keys that work anywhere (table 0), then each view's own, then a lesson's; NULL after the
 * last. */
const Key *keys_table(size_t index);

/* The row that a key would act on now, or NULL. */
const Key *keys_row(const Ui *ui, gunichar key);
void keys_press(Ui *ui, gunichar key);

#endif

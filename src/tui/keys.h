/* The keys. The help, the hint bar, the bar of choices and the manual all read this table. */
#ifndef CORRLENS_TUI_KEYS_H
#define CORRLENS_TUI_KEYS_H

#include "tui/actions.h"

typedef enum {
    NEEDS_ANALYSIS,
    NEEDS_NOTHING,
    NEEDS_DEMO,
    NEEDS_EDGES_VIEW,
    NEEDS_GROUPS,
    NEEDS_CONTRAST,
    NEEDS_PSEUDO_VALUES,
    NEEDS_DATASET,
    NEEDS_PAIR_TAB
} Needs;

typedef struct {
    gunichar keys[12]; /* ends with 0 */
    const char *label;
    const char *means; /* NULL if another row's help covers it */
    Action *act;
    const char *argument;
    const char *hint;
    int urgency; /* in the hint bar, the lowest go first when room is short; 0 is never there */
    Needs needs;
    bool shows_setting;  /* `argument` is a setting, whose value is always on screen */
    const char *section; /* of the help, on its first key */
} Key;

extern const Key keys[]; /* ends with no keys */

/* The keys that work anywhere (table 0), then each view's own, then a lesson's; NULL after the
 * last. */
const Key *keys_table(size_t index);

void keys_press(Ui *ui, gunichar key);

/* For draw_hints: the most useful keys that work now and fit in `width`. The caller frees it. */
char *keys_hints(const Ui *ui, int width);

#endif

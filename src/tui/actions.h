/* A row of a table of keys, and the actions that any such table may use. */
#ifndef CORRLENS_TUI_ACTIONS_H
#define CORRLENS_TUI_ACTIONS_H

#include "tui/ui.h"

/* `argument` comes from the key's row. */
typedef void Action(Ui *ui, gunichar key, const char *argument);

/* A key's word in the hint bar, where that depends on what is shown; NULL leaves it out. */
typedef const char *Hint(const Ui *ui);

/* What there must be for a key to work. */
typedef enum {
    NEEDS_ANALYSIS,
    NEEDS_NOTHING,
    NEEDS_DEMO,
    NEEDS_GROUPS,
    NEEDS_CONTRAST,
    NEEDS_PSEUDO_VALUES,
    NEEDS_DATASET,
    NEEDS_DATA_REVIEW
} KeyCondition;

typedef struct {
    gunichar keys[12]; /* ends with 0 */
    const char *label;
    const char *means; /* NULL if another row's help covers it */
    Action *act;
    const char *argument;
    const char *hint; /* a word or two for the hint bar, and its name in the list under : */
    int urgency;      /* the hint bar drops the lowest first; 0 is there only if a view raises it */
    KeyCondition needs;
    bool shows_setting; /* the header names `argument`, a setting, by `hint`: the key comes first */
    const char *section; /* of the help, on its first key */
    bool is_basic;       /* on the first page of the help */
    Hint *hint_now;      /* in place of `hint`, in the hint bar */
} Key;

#define SIDEWAYS_KEYS KEY_ARROW_LEFT, KEY_ARROW_RIGHT, 'h', 'l'

Action act_command, act_quit, act_pick, act_knob, act_toggle_raw, act_toggle_mean, act_solo,
    act_sort, act_filter;

/* Lists the edges of this feature or numeric column against all features, as a family of its own.
 */
void ui_set_against(Ui *ui, const char *name);

/* What R would show; NULL if the values are raw and always have been. */
const char *hint_raw(const Ui *ui);

#endif

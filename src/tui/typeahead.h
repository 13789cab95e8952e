/* Keys take effect in the order typed. One that arrives while work runs waits for the results that
 * it could depend on, and those after it wait behind it. So a burst of commands ends as the same
 * commands would if they were given slowly. Three kinds of key do not wait for long:
 *   - Esc cancels the work, and drops the keys that wait for it;
 *   - a key that only moves about, or types at a prompt, acts on what is on screen;
 *   - a step, such as + or u, that repeats the one under way overtakes it. */
#ifndef CORRLENS_TUI_TYPEAHEAD_H
#define CORRLENS_TUI_TYPEAHEAD_H

#include "tui/ui.h"

Typeahead typeahead_new(void);
void typeahead_clear(Typeahead *typeahead);

/* Reads the keys that have come, and acts on all whose turn it is. */
void typeahead_run(Ui *ui);

/* Call it when a frame has been shown. */
void typeahead_note_frame(Ui *ui);

/* Call it when the session has taken in results. A failure's message stays on screen until the user
 * has caught up with it. If it raises a question, the keys that were typed before that is asked do
 * not answer it, but wait for the answer. */
void typeahead_note_results(Ui *ui);

#endif

/* The lesson's card, which stands under the view. */
#ifndef CORRLENS_TUI_CARD_H
#define CORRLENS_TUI_CARD_H

#include "tui/ui.h"

/* Takes over the record, and starts its lesson; NULL ends the present one. */
void card_start(Ui *ui, LessonRecord *record);

/* Takes the rows that it needs from the foot of `area`; none outside a lesson. */
void card_draw(const Ui *ui, Rect *area);

/* Whether the step hides the view and its summary; and what it shows in their place. */
bool card_hides_view(const Ui *ui);
void card_draw_in_place_of_view(const Ui *ui, Rect area);

/* Whether the step hides the name of its source. */
bool card_hides_source(const Ui *ui);

#endif

/* The numbered tabs. Each holds one view, or several as its pages. */
#ifndef CORRLENS_TUI_TABS_H
#define CORRLENS_TUI_TABS_H

#include "tui/ui.h"

enum { MOST_PAGES = 6 };

typedef struct {
    View view;
    const char *label;
} TabPage;

typedef struct {
    const char *name;
    TabPage pages[MOST_PAGES + 1]; /* ends with a NULL label */
} Tab;

extern const Tab tabs[]; /* ends with a NULL name */

size_t tab_of(View view);

/* The view `direction` tabs or pages on from the present one, among those that apply. */
View tabs_next(const Session *session, int direction);
View tabs_next_page(const Session *session, int direction);

/* Each takes what it uses from its area. Pages need a line only where there are several. */
void tabs_draw(Ui *ui, Rect *line, int room);
void tabs_draw_pages(Ui *ui, Rect *area);

#endif

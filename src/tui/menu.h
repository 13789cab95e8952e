/* A scrolling list of suggestions under their headings, which typing can narrow. */
#ifndef CORRLENS_TUI_MENU_H
#define CORRLENS_TUI_MENU_H

#include "state/setting_suggestions.h"
#include "tui/draw.h"

typedef struct {
    GPtrArray *suggestions; /* owned */
    GArray *matches;        /* indices of the suggestions that are shown */
    size_t cursor;          /* among the matches; NOT_FOUND for none */
    size_t first_line;
    long page;
    Rect area;   /* where its lines were last drawn */
    int room;    /* there, for a suggestion's words */
    bool ticks;  /* `current` shows as a tick box */
    bool trying; /* until one is ticked by hand, the suggestion under the cursor counts too */
    char *query; /* NULL unless it is being narrowed */
} Menu;

/* Takes over `suggestions`. The cursor starts on the first current one. */
void menu_init(Menu *menu, GPtrArray *suggestions);
void menu_clear(Menu *menu);

Suggestion *menu_selected(const Menu *menu); /* may be NULL */
int menu_lines(const Menu *menu);
bool menu_draw(Menu *menu, Rect area); /* true if there is more below */

/* Handles moving, clicking, and narrowing with "/". False if the key is not for the menu. */
bool menu_key(Menu *menu, gunichar key);

#endif

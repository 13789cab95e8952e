/* The views: each draws the shown analysis into an area. */
#ifndef CORRLENS_TUI_VIEWS_H
#define CORRLENS_TUI_VIEWS_H

#include "tui/ui.h"

typedef struct {
    /* Takes the rows that it uses from `area`. */
    void (*draw)(Ui *ui, Rect *area);
    void (*move)(Ui *ui, gunichar key);
    const char *file_name; /* that w suggests */
} ViewKind;

extern const ViewKind views[VIEW_COUNT];

void edges_view_draw(Ui *ui, Rect area);
void pair_view_draw(Ui *ui, Rect area);
void path_view_draw(Ui *ui, Rect area);
void shuffle_view_draw(Ui *ui, Rect area);

/* The rows that the table and its forest plot could fill. */
int edges_view_height(const Ui *ui);

/* Says which rows of the listing are shown, and in what order. */
void edges_view_draw_position(const Listing *listing, size_t first, size_t count, Rect area);

/* Whether a setting has put another figure in the view's place, and there is an edge to draw. */
bool view_is_replaced(const Ui *ui, View view);

/* What the Edges view and the Pair view then show. */
void groups_view_draw(Ui *ui, Rect area);
int groups_view_height(const Ui *ui);
void lioness_view_draw(Ui *ui, Rect area);

/* Moves the table's column cursor to the next number that the analysis has. */
void edges_view_move_column(Ui *ui, int direction);

/* The settings, the explanation and the notes, beside the view on a large screen. */
void side_panel_draw(const Ui *ui, Rect area);

#endif

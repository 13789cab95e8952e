/* The views: each draws the shown analysis into an area. */
#ifndef CORRLENS_TUI_VIEWS_H
#define CORRLENS_TUI_VIEWS_H

#include "tui/keys.h"

typedef struct {
    /* Takes the rows that it uses from `area`. */
    void (*draw)(Ui *ui, Rect *area);
    void (*move)(Ui *ui, gunichar key);
    const char *file_name; /* that w suggests */
    /* Each of the rest may be NULL. */
    const Key *keys;                     /* its own, which come before the others */
    void (*click)(Ui *ui, int x, int y); /* at a cell of the screen */
    char *(*caption)(const Ui *ui);      /* in the estimand's place; NULL leaves that */
} ViewKind;

extern const ViewKind *const views[VIEW_COUNT];
extern const ViewKind edges_view, pair_view, path_view, data_view, shuffle_view, matrix_view,
    graph_view, nodes_view, compare_view, definitions_view, drivers_view, influence_view,
    means_view, steps_view, demo_view, lab_view;

enum { TALLEST_PLOT = 34 };

/* With room to spare, the table of edges stands above a view's own plots. */
void view_draw_table_above(Ui *ui, Rect *area);

/* Ways to move: through the edges, or through the `count` items of the view's own list. */
void view_move_selection(Ui *ui, gunichar key);
void view_move_cursor(Ui *ui, gunichar key, size_t count);

/* Keeps the cursor within such a list, and in sight among `rows` lines of it. */
void view_scroll(Ui *ui, size_t count, int rows);

void edges_view_draw(Ui *ui, Rect area);
void edges_view_click(Ui *ui, int x, int y);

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

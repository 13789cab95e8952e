/* The table of edges, which other views show too; and its form with each group's edge. */
#ifndef CORRLENS_TUI_EDGES_VIEW_H
#define CORRLENS_TUI_EDGES_VIEW_H

#include "tui/views.h"

/* With room to spare, draws it at the top of `area`, and takes those rows. */
void edges_view_draw_above(Ui *ui, Rect *area);
void edges_view_click(Ui *ui, int x, int y);

/* Says which rows of the listing are shown, and in what order. */
void edges_view_draw_position(const Listing *listing, size_t first, size_t count, Rect area);

void groups_view_draw(Ui *ui, Rect area);
int groups_view_height(const Ui *ui); /* the rows that it could fill */

/* Each group's mark and name, at the right of the line. With too little room for the names, the
 * marks alone follow the order of the groups' columns. */
void edges_view_draw_legend(const Cohort *cohort, Rect line);

#endif

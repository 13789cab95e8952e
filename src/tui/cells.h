/* The cells of a table, on the screen. */
#ifndef CORRLENS_TUI_CELLS_H
#define CORRLENS_TUI_CELLS_H

#include "table/column.h"
#include "tui/draw.h"

/* Takes the column's width from the left of `line`, and draws there the cell of `row`, or the
 * heading if that is NULL. */
void column_draw(const Column *column, const void *row, Style style, Rect *line);

/* "A–B". Shortens both names, so that neither end of the edge is lost. */
void column_draw_names(const char *from, const char *to, Style style, Rect cell);

#endif

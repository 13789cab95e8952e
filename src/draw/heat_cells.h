/* A heatmap painted straight into a terminal's cells. Each row takes a line of text if all fit, and
 * otherwise half a line. */
#ifndef CORRLENS_DRAW_HEAT_CELLS_H
#define CORRLENS_DRAW_HEAT_CELLS_H

#include "draw/canvas.h"
#include "draw/pane.h"

enum { FULL_KEY_ROWS = 15 };

/* The largest side that a pane can show with names. Twice as many rows fit without them. */
size_t heat_most_named(int columns, int rows);

/* A value as it is written in a cell. */
Numeral heat_number(const Heat *heat, double value);

int heat_natural_rows(const Heat *heat);

PlotArea heat_plot_area(const Panel *panel, const Pane *pane);
Canvas *heat_paint(const Panel *panel, const Pane *pane);

#endif

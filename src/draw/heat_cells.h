/* A heatmap in a terminal's cells. Each of its own takes a line of text where they all fit, and
 * otherwise half a line. */
#ifndef CORRLENS_DRAW_HEAT_CELLS_H
#define CORRLENS_DRAW_HEAT_CELLS_H

#include "draw/canvas.h"
#include "draw/script.h"

enum { FULL_KEY_ROWS = 15 };

/* The most cells each way that a pane has room for with their names. Twice as many fit without. */
size_t heat_most_named(int columns, int rows);

/* A value as it is written in a cell. */
Numeral heat_number(const Heat *heat, double value);

int heat_natural_rows(const Heat *heat);

PlotArea heat_plot_area(const Panel *panel, const Pane *pane);
Canvas *heat_paint(const Panel *panel, const Pane *pane);

#endif

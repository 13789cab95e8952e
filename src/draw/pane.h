/* The part of a terminal that a figure is drawn in, and where a panel's data lie within it. */
#ifndef CORRLENS_DRAW_PANE_H
#define CORRLENS_DRAW_PANE_H

#include "draw/figure.h"

/* The size of a cell in the SVG that is made for a terminal: one of gnuplot's characters. */
enum { CELL_WIDTH = 7, CELL_HEIGHT = 15 };
enum { AXIS_ROWS = 2 }; /* the x axis and its numbers */

typedef struct {
    int columns, rows;
    bool bare;       /* nothing but the plot and its lower axis, to stand beside a table */
    bool monochrome; /* groups must differ in shape */
    bool pixels;     /* laid out on the cells, but drawn in pixels; the caller sets the terminal */
} Pane;

typedef struct {
    Range columns, rows; /* the cells between the axes, from the top left */
    Range x, y;          /* the data's values at the ends of those */
} PlotArea;

/* The data's values at the middle of a cell; false if that is outside the area. */
bool plot_area_locate(const PlotArea *area, int column, int row, Point *point);

#endif

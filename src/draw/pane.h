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
    Point steps;         /* between the ticks; 0 leaves that to the axis */
} PlotArea;

/* From the data's values to a position in cells, and back. */
Point plot_area_place(const PlotArea *area, Point value);
Point plot_area_value(const PlotArea *area, Point place);

/* The data's values at the middle of a cell; false if that is outside the area. */
bool plot_area_locate(const PlotArea *area, int column, int row, Point *point);

/* How many of a graph's edges can be read in a pane of so many cells. */
typedef struct {
    double length_left;
    size_t taken;
} InkBudget;

InkBudget ink_budget(size_t cells);

/* Whether one more edge fits. Its length is a share of the picture's side. */
bool ink_budget_take(InkBudget *budget, double length);

#endif

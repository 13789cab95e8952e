/* An axis's range and ticks, as gnuplot commands. `tics` is the most ticks that there is room
 * for. */
#ifndef CORRLENS_DRAW_AXIS_H
#define CORRLENS_DRAW_AXIS_H

#include "draw/figure.h"

/* The range to draw, given the data's: 4% wider at each end, and never empty. */
Range axis_padded(Range range);

typedef struct {
    Range range;
    double step; /* between ticks: 1, 2 or 5 times a power of ten */
} AxisScale;

AxisScale axis_scale(Range range, double tics);
AxisScale axis_scale_across(Range range, double room); /* for labels side by side, in characters */

/* Changes a padded range a little, so that ticks are a whole number of cells apart. The data clear
 * the cell at the low end, which holds the other axis. */
AxisScale axis_scale_in_cells(Range range, double cells, bool is_upright);

/* A tick's label: −0.5, 600,000 or 20M. Only an extreme size has an exponent. */
Numeral axis_number(double value, double step);

/* The width of the longest tick label, in characters. */
int axis_tick_width(Range range, double tics);
int axis_scale_width(AxisScale scale);

/* Sets the range and the ticks of axis 'x' or 'y'. */
void axis_set(GString *script, char axis, AxisScale scale);

/* Sets a panel's x axis, which may be logarithmic or have named columns, `room` characters long. */
void axis_set_x(GString *script, const Panel *panel, AxisScale scale, double room);

/* Labels the y axis with the names of rows, from the top, each cut to `width` characters. */
void axis_set_rows(GString *script, const GPtrArray *rows, int width);

#endif

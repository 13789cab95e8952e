/* An axis's range and ticks, as gnuplot commands. `tics` is the most ticks that there is room
 * for. */
#ifndef CORRLENS_DRAW_AXIS_H
#define CORRLENS_DRAW_AXIS_H

#include "draw/figure.h"

/* The range to draw, given the data's: 4% wider at each end, and never empty. */
Range axis_padded(Range range);

/* The width of the longest tick label, in characters. */
int axis_tick_width(Range range, double tics);

/* Sets the range of axis 'x' or 'y', with ticks at round numbers. */
void axis_set(GString *script, char axis, Range range, double tics);

/* Sets a panel's x axis, which may be logarithmic or have named columns, `room` characters long. */
void axis_set_x(GString *script, const Panel *panel, double room);

/* Labels the y axis with the names of rows, from the top, each cut to `width` characters. */
void axis_set_rows(GString *script, const GPtrArray *rows, int width);

#endif

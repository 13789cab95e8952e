/* An axis's range and ticks, as gnuplot commands. `tics` is the most that there is room for. */
#ifndef CORRLENS_DRAW_AXIS_H
#define CORRLENS_DRAW_AXIS_H

#include "draw/figure.h"

/* The range that is drawn for data in this one. */
Range axis_padded(Range range);

/* Of the longest tick label, in characters. */
int axis_tick_width(Range range, double tics);

void axis_set(GString *script, char axis, Range range, double tics);

/* `room` is in characters. */
void axis_set_x(GString *script, const Panel *panel, double room);

#endif

/* The part of a gnuplot script that draws a heatmap. */
#ifndef CORRLENS_DRAW_SCRIPT_HEATMAP_H
#define CORRLENS_DRAW_SCRIPT_HEATMAP_H

#include "draw/figure.h"

/* Appends the axes, the colour key and the data. How to draw them goes to `plot`. */
void script_write_heatmap(GString *script, GString *plot, const Heatmap *heat);

#endif

/* The part of a gnuplot script that draws a heatmap. */
#ifndef CORRLENS_DRAW_SCRIPT_HEATMAP_H
#define CORRLENS_DRAW_SCRIPT_HEATMAP_H

#include "draw/figure.h"

/* Appends the axes, the colour key and the data. Returns the text to add to the plot command. */
const char *script_write_heatmap(GString *script, const Heatmap *heat);

#endif

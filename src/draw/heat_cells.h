/* A heatmap painted straight into a terminal's cells. Each row takes a line of text if all fit, and
 * otherwise half a line. */
#ifndef CORRLENS_DRAW_HEAT_CELLS_H
#define CORRLENS_DRAW_HEAT_CELLS_H

#include "draw/bitmap.h"
#include "draw/canvas.h"
#include "draw/pane.h"

enum { FULL_KEY_ROWS = 15, HEAT_STOPS = 3 /* on each side of zero */ };

/* The colour scale of every heatmap, as 0xRRGGBB: its evenly spaced stops, and the colour of a
 * value as a share of the limit, from −1 to 1. NaN is grey. */
extern const uint32_t heat_stops[2 * HEAT_STOPS + 1];
uint32_t heat_colour(double share);

/* The largest side that a pane can show with names. Twice as many rows fit without them. */
size_t heatmap_most_named(int columns, int rows);

/* A value as it is written in a cell, and beside the colour key. */
Numeral heatmap_number(const Heatmap *heat, double value);
Numeral heatmap_key_number(double value);

/* In a file: whether each cell has its value printed, and the height as a share of the width. */
bool heatmap_is_numbered(const Heatmap *heat);
double heatmap_ratio(const Heatmap *heat);

int heatmap_natural_rows(const Heatmap *heat);

PlotArea heatmap_plot_area(const Panel *panel, const Pane *pane);
Canvas *heatmap_paint(const Panel *panel, const Pane *pane);

/* The cells that hold only colour, and so may be drawn in pixels. They are empty if the values are
 * printed on their colours, or do not fit. */
typedef struct {
    Box values, key;
} HeatAreas;

HeatAreas heatmap_areas(const Panel *panel, const Pane *pane);

#endif

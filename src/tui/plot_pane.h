/* A place on the screen for a figure, drawn by gnuplot in the background. */
#ifndef CORRLENS_TUI_PLOT_PANE_H
#define CORRLENS_TUI_PLOT_PANE_H

#include "topic/figures.h"
#include "tui/draw.h"

typedef struct PlotPane PlotPane;

PlotPane *plot_pane_new(const FigureKind *kind, bool bare);
void plot_pane_free(PlotPane *pane);

bool plot_pane_is_for(const PlotPane *pane, const FigureKind *kind, bool bare);

/* Draws the figure of `subject`, or asks for it and returns false: call again after a wake-up. */
bool plot_pane_draw(PlotPane *pane, Rect area, const FigureInput *input);

/* The panel, and the values in it, that were last drawn at a cell of the screen. `cell` is one
 * cell's width and height in those values. */
typedef struct {
    size_t panel;
    Point at, cell;
    bool in_pixels;
} Spot;

/* From the spot to a point of the data, in character widths; a cell is about two of those high. */
Point spot_offset(const Spot *spot, Point point);
bool plot_pane_locate(const PlotPane *pane, int x, int y, Spot *spot);

#endif

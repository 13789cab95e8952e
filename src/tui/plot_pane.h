/* A place on the screen for a figure, drawn by gnuplot in the background. */
#ifndef CORRLENS_TUI_PLOT_PANE_H
#define CORRLENS_TUI_PLOT_PANE_H

#include "plot/figures.h"
#include "tui/draw.h"

typedef struct PlotPane PlotPane;

PlotPane *plot_pane_new(Figure *(*build)(const Subject *subject, Error *err), bool bare);
void plot_pane_free(PlotPane *pane);

/* Draws the figure of `subject`, or asks for it and returns false: call again after a wake-up. */
bool plot_pane_draw(PlotPane *pane, Rect area, Listing *listing, const Subject *subject);

#endif

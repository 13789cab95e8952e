/* From a script to terminal cells, by way of gnuplot's SVG. Its own text terminals are coarse, and
 * differ between versions. */
#ifndef CORRLENS_DRAW_SVG_H
#define CORRLENS_DRAW_SVG_H

#include "base/progress.h"
#include "draw/canvas.h"
#include "draw/script.h"

Canvas *svg_parse(const char *svg, size_t length, const Pane *pane, Error *err);

/* Runs a script_for_pane. */
Canvas *svg_render(const char *script, const Pane *pane, Progress *progress, Error *err);

/* A figure as cells. A heatmap is made of cells already, so it alone is painted without gnuplot. */
Canvas *figure_render(const Figure *figure, const Pane *pane, Progress *progress, Error *err);

#endif

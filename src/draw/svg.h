/* A figure in a terminal's cells, by way of gnuplot's SVG: gnuplot's own text terminals are coarse,
 * and differ between versions. */
#ifndef CORRLENS_DRAW_SVG_H
#define CORRLENS_DRAW_SVG_H

#include "base/progress.h"
#include "draw/canvas.h"
#include "draw/script.h"

/* Reads the SVG that gnuplot makes of a script_for_pane. */
Canvas *svg_parse(const char *svg, size_t length, const Pane *pane, Error *err);

/* A figure as cells. A heatmap is made of cells already, so it alone is painted without gnuplot. */
Canvas *figure_render(const Figure *figure, const Pane *pane, Progress *progress, Error *err);

#endif

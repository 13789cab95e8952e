/* The colours and line widths that scripts use. svg.c recognises inks and kinds of line in
 * gnuplot's output by these values, so they must all differ. */
#ifndef CORRLENS_DRAW_STYLE_H
#define CORRLENS_DRAW_STYLE_H

#include "draw/figure.h"

#define LINE_WIDTH 1.5
#define TREND_WIDTH 3.0
#define FINE_TREND_WIDTH 2.9 /* in cells, where a wider one would cover a cloud's points */

static const double curve_widths[HEAVIEST + 1] = { 1.2, 0.7, 1.7, 3.2 }; /* by Layer.weight */

/* As RRGGBB. */
static const char *const ink_colours[INK_COUNT] = { "000000", "888888", "2F80C8", "D55E00",
                                                    "009E73", "B0569B", "C99700", "56B4E9" };

#endif

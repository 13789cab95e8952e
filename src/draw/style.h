/* The colours, line widths and point types that scripts use. svg.c recognises inks, lines and marks
 * in gnuplot's output by these values, so they must all differ. */
#ifndef CORRLENS_DRAW_STYLE_H
#define CORRLENS_DRAW_STYLE_H

#include "draw/figure.h"

#define LINE_WIDTH 1.5
#define TREND_WIDTH 3.0
#define FINE_TREND_WIDTH 2.9 /* in cells, where a wider one would cover a cloud's points */

static const double curve_widths[HEAVIEST + 1] = { 1.2, 0.7, 1.7, 3.2 }; /* by Layer.weight */

/* gnuplot's point type for each mark. In cells a type only stands for a character; the type
 * before that of a filled shape is the same shape in a cloud. */
static const int point_types[] = {
    [MARK_CIRCLE] = 7, [MARK_TRIANGLE] = 9, [MARK_CROSS] = 2, [MARK_DIAMOND] = 13,
    [MARK_SQUARE] = 5, [MARK_HOLLOW] = 6,   [MARK_RING] = 6,  [MARK_NODE] = 7
};
enum { DOT_TYPE = 0, FAINT_DOT_TYPE = 1, HOLLOW_TYPE = 10, RING_TYPE = 14, NODE_TYPE = 15 };
static const char *const point_glyphs[NODE_TYPE] = {
    [2] = "×", [4] = "▪",  [5] = "■",  [6] = "•",           [7] = "●",        [8] = "▴",
    [9] = "▲", [12] = "◇", [13] = "◆", [HOLLOW_TYPE] = "○", [RING_TYPE] = "◎"
};

/* As RRGGBB. */
static const char *const ink_colours[INK_COUNT] = { "000000", "888888", "2F80C8", "D55E00",
                                                    "009E73", "B0569B", "C99700", "56B4E9" };

#endif

/* One edge in a line of text, under a picture of the network. */
#ifndef CORRLENS_TUI_EDGE_LINE_H
#define CORRLENS_TUI_EDGE_LINE_H

#include "analysis/results.h"
#include "tui/draw.h"

/* Its names, estimate, p-value and standing. Moves the line's left edge past them. */
void edge_line_draw(const Analysis *analysis, const Edge *edge, Rect *line);

#endif

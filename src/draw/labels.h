/* Places a panel's text labels so that they cover neither each other nor the data. */
#ifndef CORRLENS_DRAW_LABELS_H
#define CORRLENS_DRAW_LABELS_H

#include "draw/pane.h"

typedef struct {
    const Label *label;
    int anchor;      /* the side that it ended up on */
    Point shift;     /* from its point to its anchor, in characters rightwards and lines upwards */
    bool is_crossed; /* a curve runs through the text */
    Point start;     /* the left end of the text's middle line, in the area's columns and rows */
} PlacedLabel;

/* An array of PlacedLabel. Earlier labels choose first, and one that finds no room is left out. The
 * area's unit is a character; with `in_cells`, text and marks snap to whole characters. */
GArray *labels_place(const Panel *panel, const PlotArea *area, bool in_cells);

#endif

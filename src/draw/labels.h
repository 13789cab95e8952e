/* Finding room for a panel's labels. */
#ifndef CORRLENS_DRAW_LABELS_H
#define CORRLENS_DRAW_LABELS_H

#include "draw/figure.h"

/* A panel's area in characters and lines, and the values at its edges. */
typedef struct {
    Range columns, rows, x, y;
    bool in_cells; /* text and marks snap to whole cells */
} Sheet;

typedef struct {
    const Label *label;
    int anchor;      /* the side that it ended up on */
    Point shift;     /* from its point to its anchor, in characters rightwards and lines upwards */
    bool is_crossed; /* a curve runs through it */
    Point start;     /* the left end of the text's middle line, on the sheet */
} Placed;

/* An array of Placed, none of which covers another. Earlier labels choose first. */
GArray *labels_place(const Panel *panel, const Sheet *sheet);

#endif

/* Fewer points for a cloud that has more than could be seen. */
#ifndef CORRLENS_DRAW_THIN_H
#define CORRLENS_DRAW_THIN_H

#include "draw/figure.h"

/* A grid over a panel, whose squares are about as large as a mark. */
typedef struct {
    size_t across, down;
    bool shows_density; /* marks are translucent */
} ThinningGrid;

/* Whether the panel's clouds have so many points that they are thinned. */
bool thin_applies(const Panel *panel);

/* A sentence for the caption if any panel is thinned; else NULL. The caller frees it. */
char *thin_describe(const Figure *figure);

/* The layer's points that are to be drawn. A thinned cloud keeps at least one point in each
 * occupied square, so every outlier stays. To show density it also keeps an even sample of all its
 * points. */
GArray *thin_points(const Panel *panel, const Layer *layer, ThinningGrid grid);

#endif

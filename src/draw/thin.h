/* Fewer points for a cloud that has more than could be seen. */
#ifndef CORRLENS_DRAW_THIN_H
#define CORRLENS_DRAW_THIN_H

#include "draw/figure.h"

enum { THIN_ABOVE = 2000 };

/* A grid over a panel, whose squares are about as large as a mark. */
typedef struct {
    size_t across, down;
    bool shows_density; /* marks are translucent */
} Sieve;

/* Whether the panel's clouds have more than THIN_ABOVE points. */
bool thin_applies(const Panel *panel);

/* What a reader must know if any panel is thinned; else NULL. The caller frees it. */
char *thin_describe(const Figure *figure);

/* The layer's points that are to be drawn. A cloud that is thinned keeps one in each square that
 * has any, so every outlier stays; and to show density, its even share of THIN_ABOVE. */
GArray *thin_points(const Panel *panel, const Layer *layer, Sieve sieve);

#endif

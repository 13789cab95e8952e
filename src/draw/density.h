/* Clouds whose points would hide each other: tied values, and more points than there is room for.
 * Such points are gathered into heaps, and a heap's ink is in proportion to its count. A point that
 * stands alone is always drawn, where it is. */
#ifndef CORRLENS_DRAW_DENSITY_H
#define CORRLENS_DRAW_DENSITY_H

#include "draw/pane.h"

typedef struct {
    Point at; /* the mean of its points */
    size_t count;
} Heap;

/* The heaps of all a panel's clouds, which share one scale. */
typedef struct {
    GPtrArray *layers; /* a GArray of Heap for each layer, empty unless it is a cloud */
    size_t clouds, points, heaps;
    size_t largest; /* count */
    unsigned grid;  /* its squares each way, if heaps are those; 0 if each is one tied value */
} Density;

Density density_of(const Panel *panel);
void density_clear(Density *density);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Density, density_clear)

/* The size of a heap's mark in a file or in pixels, where a lone point's is usually `usual`, and
 * `marks_across` of size 1 span the panel. */
double density_mark_size(const Density *density, size_t count, double usual, double marks_across);

/* Whether the clouds are mostly ties, so that in cells each heap is a disc of dots. */
bool density_is_lattice(const Density *density);

/* A shallow copy, with ranges wide enough for the large marks of a lattice. */
Panel density_with_room(const Panel *panel);

/* The braille dots that show one layer in cells, as Points. Those in `faint` stand for far fewer
 * points than the others. */
void density_dots(const Density *density, const Panel *panel, size_t layer, const PlotArea *area,
                  GArray *dots, GArray *faint);

/* A sentence for the caption if any mark holds several points; else NULL. The caller frees it. */
char *density_describe(const Figure *figure);

#endif

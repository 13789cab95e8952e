/* A figure in true pixels, for a terminal that has sixel. */
#ifndef CORRLENS_DRAW_SIXEL_H
#define CORRLENS_DRAW_SIXEL_H

#include "base/progress.h"
#include "draw/script.h"

typedef struct {
    double part[3]; /* red, green and blue, from 0 to 1 */
} Rgb;

/* The terminal's pixels and colours, which a picture must suit. */
typedef struct {
    int cell_width, cell_height; /* in pixels; 0 where cells are to be used instead */
    bool few_colours;            /* no more than 16 */
    Rgb background, foreground;
} Raster;

bool raster_equal(const Raster *a, const Raster *b);

/* Makes the sixel control string that fills the pane from the cursor on, laid out as it would be in
 * cells. If the figure must be drawn in cells, it succeeds and leaves `*picture` NULL. */
bool sixel_render(const Figure *figure, const Pane *pane, const Raster *raster, GBytes **picture,
                  Progress *progress, Error *err);

/* The picture in gnuplot's output, recoloured from black on white to the terminal's colours. NULL
 * if it is incomplete, or has control characters that the terminal could act on. */
GBytes *sixel_adapt(const char *output, const Raster *raster);

#endif

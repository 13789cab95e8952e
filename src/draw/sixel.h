/* A figure in true pixels, for a terminal that has sixel. */
#ifndef CORRLENS_DRAW_SIXEL_H
#define CORRLENS_DRAW_SIXEL_H

#include "base/progress.h"
#include "draw/script.h"

typedef struct {
    double part[3]; /* red, green and blue, from 0 to 1 */
} Rgb;

/* What a picture must suit. */
typedef struct {
    int cell_width, cell_height; /* in pixels; 0 where cells are to be used instead */
    bool few_colours;            /* no more than 16 */
    Rgb background, foreground;
} Raster;

bool raster_equal(const Raster *a, const Raster *b);

/* One control string that fills the pane from the cursor on, with everything where cells would
 * have it. Where only cells will do, it is true and leaves `*picture` NULL. */
bool sixel_render(const Figure *figure, const Pane *pane, const Raster *raster, GBytes **picture,
                  Progress *progress, Error *err);

/* The picture in gnuplot's output, turned from black on white to the raster's colours. NULL unless
 * it holds a whole one, and nothing that a terminal would take for something else. */
GBytes *sixel_adapt(const char *output, const Raster *raster);

#endif

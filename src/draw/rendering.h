/* A figure as a terminal shows it: characters, and pieces in true pixels that lie over them. */
#ifndef CORRLENS_DRAW_RENDERING_H
#define CORRLENS_DRAW_RENDERING_H

#include "base/progress.h"
#include "draw/canvas.h"
#include "draw/pane.h"
#include "draw/protocol.h"

typedef struct {
    uint8_t part[3]; /* red, green and blue */
} Rgb;

/* The terminal's pixels and colours, which a picture must suit. */
typedef struct {
    const Protocol *protocol;    /* NULL where only characters are to be used */
    int cell_width, cell_height; /* in pixels */
    int widest, tallest;         /* piece, in cells; 0 for any size */
    size_t colours;              /* that a piece may have, from 16 to MOST_COLOURS */
    Rgb background, foreground;
} Raster;

bool raster_equal(const Raster *a, const Raster *b);

typedef struct {
    Pane pane;      /* that it is laid out for */
    Canvas *canvas; /* blank under the pieces */
    GArray *pieces; /* Piece, in the order of their last rows */
} Rendering;

/* The layout is the same in pixels as in characters, which are used where gnuplot lacks pngcairo,
 * or may lack a font. */
Rendering *rendering_new(const Figure *figure, const Pane *pane, const Raster *raster,
                         Progress *progress, Error *err);
void rendering_free(Rendering *rendering);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rendering, rendering_free)

/* What prints it from the start of the cursor's line, and leaves the cursor below. Each piece must
 * have fewer rows than the terminal. The caller frees it. */
char *rendering_as_text(const Rendering *rendering, bool monochrome);

#endif

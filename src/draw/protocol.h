/* The ways in which terminals take pixels. */
#ifndef CORRLENS_DRAW_PROTOCOL_H
#define CORRLENS_DRAW_PROTOCOL_H

#include "draw/bitmap.h"
#include "settings/view_settings.h"

typedef struct Protocol Protocol;

/* A picture, or as much of one as a terminal takes at a time. */
typedef struct {
    const Protocol *protocol;
    Box cells;
    GBytes *data;
} Piece;

struct Protocol {
    GBytes *(*encode)(const Bitmap *bitmap, Box box);
    /* Appends what draws a piece from the cursor on, and may leave the cursor anywhere. A `number`
     * other than 0 names the piece, which then replaces any other of that number. */
    void (*draw)(GString *out, const Piece *piece, unsigned number);
    /* These two are NULL where text that is written over a piece removes it. */
    void (*remove)(GString *out, unsigned number);
    const char *remove_all;
    int longest; /* side of a piece in pixels, unless the terminal names its own; 0 for any */
};

/* The rows of GRAPHICS_AUTO and GRAPHICS_CELLS are empty. */
extern const Protocol protocols[GRAPHICS_COUNT];

#endif

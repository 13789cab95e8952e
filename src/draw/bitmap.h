/* A picture in pixels, with a palette of at most 256 colours, which every protocol can carry. */
#ifndef CORRLENS_DRAW_BITMAP_H
#define CORRLENS_DRAW_BITMAP_H

#include "base/text.h"

#include <stdint.h>

enum { MOST_COLOURS = 256 };

typedef struct {
    int width, height;
    size_t colours;
    uint8_t palette[MOST_COLOURS][3]; /* red, green and blue */
    uint8_t pixels[];                 /* indices into the palette, row by row from the top */
} Bitmap;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bitmap, g_free)

/* Part of a picture, from its top left corner. */
typedef struct {
    int x, y, width, height;
} Box;

/* All its pixels are 0, and its palette is empty. */
Bitmap *bitmap_new(int width, int height);

/* Adds 0xRRGGBB to the palette, which must have room, and returns its index. */
uint8_t bitmap_add_colour(Bitmap *bitmap, uint32_t rgb);

/* Leaves out whatever falls outside the bitmap. */
void bitmap_fill(Bitmap *bitmap, Box box, uint8_t colour);

static inline const uint8_t *bitmap_at(const Bitmap *bitmap, int x, int y)
{
    return bitmap->pixels + (size_t)y * (size_t)bitmap->width + (size_t)x;
}

/* Reads a PNG, and reduces it to so many colours. NULL unless it is whole and of that size. */
Bitmap *bitmap_from_png(const GString *png, int width, int height, size_t colours);

/* The box, which must lie within the bitmap, as a PNG that is quick to make rather than small. */
GBytes *bitmap_to_png(const Bitmap *bitmap, Box box);

#endif

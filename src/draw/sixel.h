/* DEC's sixel format, as in the VT330/VT340 Programmer Reference Manual, volume 2, chapter 14. */
#ifndef CORRLENS_DRAW_SIXEL_H
#define CORRLENS_DRAW_SIXEL_H

#include "draw/bitmap.h"

/* The control string that draws the box, which must lie within the bitmap, from the cursor on. */
GBytes *sixel_encode(const Bitmap *bitmap, Box box);

#endif

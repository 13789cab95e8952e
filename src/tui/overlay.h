/* Pictures in true pixels, laid over a frame that ncurses draws. */
#ifndef CORRLENS_TUI_OVERLAY_H
#define CORRLENS_TUI_OVERLAY_H

#include "draw/protocol.h"
#include "tui/draw.h"

/* Forgets the pictures of a frame that was not shown. Call it before drawing another. */
void overlay_begin(void);

/* Puts a piece of the picture that has `area` in the frame, and keeps a reference to its data. */
void overlay_place(Rect area, const Piece *piece);

/* Shows the frame, and those of its pictures that are not on the screen already. */
void overlay_show(void);

#endif

/* The first cells of a file, shown while the reader asks a question about it. */
#ifndef CORRLENS_TUI_FILE_CORNER_H
#define CORRLENS_TUI_FILE_CORNER_H

#include "tui/draw.h"

/* `corner` is an Error's. `answer` is "SETTING VALUE", and the cells that it points to are marked:
 * the lines for header and skip, a side for samples-in, and otherwise the cells that it names. */
void file_corner_draw(Rect area, const char *corner, const char *answer);

int file_corner_height(const char *corner);

#endif

/* Putting text on the screen. Nothing is ever drawn outside the rectangle given. */
#ifndef CORRLENS_TUI_DRAW_H
#define CORRLENS_TUI_DRAW_H

#include "draw/canvas.h"

typedef struct {
    int x, y, width, height;
} Rect;

/* Each cuts a strip off one side of `rect`, as much of it as there is, and returns it. */
Rect rect_take_top(Rect *rect, int rows);
Rect rect_take_bottom(Rect *rect, int rows);
Rect rect_take_left(Rect *rect, int columns);
Rect rect_take_right(Rect *rect, int columns);

static inline bool rect_holds(Rect rect, int x, int y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

/* An ink, with any of these added. */
typedef unsigned Style;
enum {
    STYLE_INK = 0xf,
    STYLE_BOLD = 0x10,
    STYLE_REVERSE = 0x20,
    STYLE_UNDERLINE = 0x40,
    STYLE_DIM = 0x80,
    STYLE_OF_KEY = 0x100
};
enum { STYLE_KEY = INK_BLUE | STYLE_BOLD | STYLE_OF_KEY };

/* Call once the terminal is open. */
void draw_init(void);

/* Suits the inks to the terminal's background, which is not known until the terminal has said. */
typedef enum { BACKGROUND_UNKNOWN, BACKGROUND_DARK, BACKGROUND_LIGHT } Background;
void draw_set_background(Background background);

bool draw_is_monochrome(void);

Rect draw_screen(void);

/* A frame is drawn off screen, and may be dropped by beginning another. */
void draw_begin(void);
void draw_show(void);
void draw_cursor(int x, int y);

/* Writes at the left of `line`, and moves that edge past the text. */
void draw_text(Rect *line, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Writes at the right of `line`, and moves that edge before the text. */
void draw_text_right(Rect *line, Style style, const char *text);

/* Takes a column from the left of `line`, and writes at its right. */
void draw_cell(Rect *line, int width, Style style, const char *text);

/* Wraps text into the top of `area`, and takes those rows from it. */
void draw_paragraph(Rect *area, Style style, const char *text);
void draw_briefly(Rect *area, Style style, const char *text); /* in two rows at most */
int paragraph_height(const char *text, int width);

void draw_fill(Rect area, Style style, const char *character);

/* A rule across `line`, with a title in it. */
void draw_rule(Rect line, const char *title);

/* "KEY what|KEY what|...", as many as fit. */
void draw_hints(Rect line, const char *hints);

void draw_canvas(Rect area, const Canvas *canvas);

#endif

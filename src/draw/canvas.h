/* A picture made of terminal cells. Coordinates are in cells, from the top left corner. */
#ifndef CORRLENS_DRAW_CANVAS_H
#define CORRLENS_DRAW_CANVAS_H

#include "draw/figure.h"

#include <stdint.h>

typedef struct {
    uint8_t number; /* among a terminal's 256 colours */
    uint32_t rgb;   /* 0xRRGGBB, for one with true colour */
} Colour;

/* How a heatmap's cell looks on a terminal with Unicode and at least 256 colours. */
typedef struct {
    gunichar glyph; /* 0 if the cell has no such look */
    Colour fore, back;
} Paint;

/* Whether the terminal says, in COLORTERM, that it has true colour. */
bool paint_is_true_colour(void);

/* The escape sequence that selects a paint's colours. */
Numeral paint_code(Paint paint);

typedef struct {
    Ink ink;
    int weight; /* as a layer's */
    bool dashed;
    bool is_trend; /* its cells take its ink, and keep their other dots */
} Stroke;

/* A cell shows its glyph if it has one, else its dots, else its lines. */
typedef struct {
    gunichar glyph; /* CELL_COVERED under the right half of a wide one */
    uint8_t dots;   /* a bit for each of the eight braille dots */
    uint8_t arms;   /* a bit for each direction in which a line leaves it */
    bool dashed, bold, reverse, is_text, is_trend;
    bool is_faint; /* all its dots are */
    Paint paint;
    Ink ink;
    uint16_t points_by_ink[INK_COUNT]; /* points of each ink that fell here */
} Cell;

enum { CELL_COVERED = 1 };

typedef struct {
    int columns, rows;
    Cell *cells;
} Canvas;

Canvas *canvas_new(int columns, int rows);
void canvas_free(Canvas *canvas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Canvas, canvas_free)

/* These draw on the canvas, and leave out whatever falls outside it. */
void canvas_dot(Canvas *canvas, Point at, Ink ink);
void canvas_faint_dot(Canvas *canvas, Point at, Ink ink);
void canvas_node(Canvas *canvas, Point at, Ink ink); /* over anything but text */
void canvas_mark(Canvas *canvas, Point at, gunichar glyph, Ink ink);
void canvas_line(Canvas *canvas, Point from, Point to, Ink ink, bool dashed);
void canvas_curve(Canvas *canvas, Point from, Point to, Stroke stroke); /* always as dots */
void canvas_text(Canvas *canvas, int column, int row, const char *text, Ink ink, bool bold);

static inline const Cell *canvas_cell(const Canvas *canvas, int column, int row)
{
    return &canvas->cells[(size_t)row * (size_t)canvas->columns + (size_t)column];
}

Cell *canvas_cell_at(Canvas *canvas, Point at); /* NULL outside */

/* Lines of text, with a terminal's colour codes unless it is monochrome. The caller frees it. */
char *canvas_as_text(const Canvas *canvas, bool monochrome);

/* What stands for a layer in a legend. */
const char *layer_glyph(const Layer *layer);

/* What the cell shows; 0 if it is covered. */
gunichar cell_character(const Cell *cell);

/* Each ink's number among a terminal's 256 colours; -1 is the default. */
extern const short ink_palette[INK_COUNT];

#endif

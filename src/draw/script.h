/* A figure as a gnuplot script that writes it to standard output. */
#ifndef CORRLENS_DRAW_SCRIPT_H
#define CORRLENS_DRAW_SCRIPT_H

#include "draw/figure.h"

/* A cell in the SVG that is made for a terminal: one gnuplot character. */
enum { CELL_WIDTH = 7, CELL_HEIGHT = 15, AXIS_ROWS = 2 /* a line and its numbers */ };

/* The SVG tells these from other lines by their widths. */
#define CURVE_WIDTH 1.2
#define TREND_WIDTH 3.0

typedef struct {
    const char *extension;
    const char *terminal;
    const char *unit; /* of its size */
    double per_inch;
    const char *options;
    const char *ending; /* that a whole file has among its last bytes */
    bool keeps_script;  /* the file is the script, not what that draws */
} FileFormat;

extern const FileFormat file_formats[]; /* ends with a NULL extension */

/* gnuplot's terminals that open a window, the best first; it ends with a NULL terminal. */
extern const FileFormat window_formats[];

/* The format that a file name asks for, or NULL. */
const FileFormat *file_format_of(const char *path);

typedef struct {
    int columns, rows;
    bool bare;       /* nothing but the plot and its lower axis, to stand beside a table */
    bool monochrome; /* groups must differ in shape */
    bool pixels;     /* laid out the same, but drawn as for a file; the caller sets the terminal */
} Pane;

/* The caller frees the script. */
char *script_for_file(const Figure *figure, const FileFormat *format);
char *script_for_pane(const Figure *figure, const Pane *pane);

/* Where a panel's data lie in a pane: the cells, from the top left, and the values at their ends.
 */
typedef struct {
    Range columns, rows, x, y;
} PlotArea;

PlotArea script_plot_area(const Figure *figure, const Pane *pane, size_t index);

/* The values at the middle of a cell; false if that is outside the frame. */
bool plot_area_locate(const PlotArea *frame, int column, int row, Point *point);

/* The rows that a whole figure needs in a terminal. */
int script_natural_rows(const Figure *figure);

/* Text as a gnuplot string that stays text. The caller frees it. */
char *script_quote(const char *text, bool in_tics);

extern const char *const ink_colours[INK_COUNT]; /* RRGGBB */

#endif

/* What a figure shows, whatever it is drawn on: panels, each with layers of points or lines. */
#ifndef CORRLENS_DRAW_FIGURE_H
#define CORRLENS_DRAW_FIGURE_H

#include "base/text.h"

enum { MOST_PANELS = 6, MOST_SERIES = 5, HEAVIEST = 3 };

typedef enum {
    INK_PLAIN,
    INK_FAINT,
    INK_BLUE,
    INK_ORANGE,
    INK_GREEN,
    INK_PURPLE,
    INK_YELLOW,
    INK_SKY,
    INK_COUNT
} Ink;

typedef enum {
    MARK_CIRCLE,
    MARK_TRIANGLE,
    MARK_CROSS,
    MARK_DIAMOND,
    MARK_SQUARE,
    MARK_HOLLOW,
    MARK_NODE,    /* of a graph: a pale disc, which a name may stand on */
    MARK_RING,    /* around what is selected */
    MARK_SEGMENT, /* a line between points 0 and 1, 2 and 3, and so on */
    MARK_CURVE,   /* the same, as pieces of a curve */
    MARK_TREND,   /* the same, drawn boldly over a cloud */
} Mark;

const char *mark_glyph(Mark mark); /* as a character */

typedef struct {
    Mark mark;
    Ink ink;
} Look;

/* The looks of groups, strata or variants, in order. They differ in shape as well as in colour. */
extern const Look series_looks[MOST_SERIES];

typedef struct {
    double x, y;
} Point;

typedef struct {
    Mark mark;
    Ink ink;
    bool is_cloud; /* many small points, drawn so as to show their density */
    bool dashed;   /* for lines */
    int weight;    /* of a curve, from 1 (fine) to HEAVIEST; 0 is the usual */
    /* Of a graph's edges, up to 1, in place of a weight: their width and depth of colour follow it.
     * A terminal with colours does not dash them. */
    double strength;
    bool is_detail; /* left out in cells, where it could not be read */
    double size;    /* of its marks in a file or in pixels; 0 is the usual */
    char *label;    /* in the legend; may be NULL */
    GArray *points;
} Layer;

/* Text that starts just after a point, is centred on it or ends just before it, as `anchor` is -1,
 * 0 or 1. Unless centred, it moves round its point to clear earlier labels, marks and the panel's
 * edge, and is left out if it cannot. */
typedef struct {
    Point at;
    char *text;
    Ink ink;
    int anchor;
} Label;

typedef struct {
    double least, most;
} Range;

/* The most columns and rows of a heatmap whose values a file prints. */
enum { MOST_NUMBERED = 14, MOST_NUMBERED_ROWS = 42 };

/* A heatmap. In its panel x counts columns and y counts rows from the top, and the layers
 * put marks on its cells. */
typedef struct {
    size_t down, across;       /* its rows and columns */
    double *values;            /* row by row; NaN is undefined */
    double limit;              /* the absolute value that has the deepest colour */
    bool has_negatives;        /* so the colour key runs both ways */
    GPtrArray *rows, *columns; /* their names; each NULL if it would stand for many features */
    GPtrArray *some_rows;      /* in a file, in place of `rows`: a name or "" for each */
    char *below, *above;       /* what each triangle shows, if they differ */
} Heatmap;

typedef struct {
    char *title, *x_label, *y_label; /* each may be NULL */
    char *left_out;                  /* said in cells, of the layers that are detail; may be NULL */
    Range x, y;                      /* of the data; they grow as points are added */
    GPtrArray *rows;                 /* if not NULL, y counts these labels from the top */
    GPtrArray *columns;              /* if not NULL, x counts these labels from 0 */
    double guide;                    /* the x of a vertical guide line, or NaN */
    double level;                    /* the y of a horizontal one, or NaN */
    bool no_axes;
    Heatmap *heat;     /* under the layers; may be NULL. A figure with one has no other panel. */
    Heatmap *finer;    /* the same in more cells, for true pixels; may be NULL */
    Point room;        /* its size in a file, in characters, for placing labels; 0 is the usual */
    GArray *labels;    /* Label; over all layers */
    bool log_x;        /* x holds log10 of the values */
    GPtrArray *layers; /* the last is on top */
} Panel;

/* Panels stand side by side, or in a grid. The figure owns all its strings. */
typedef struct {
    char *title;
    char *note; /* a caption, drawn only in files; may be NULL */
    size_t count;
    size_t across; /* panels in a row of the grid; 0 for all */
    Point inches;  /* its size in a file, less the note; 0 for the usual */
    Panel panels[MOST_PANELS];
} Figure;

Figure *figure_new(void);
void figure_free(Figure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Figure, figure_free)

Panel *figure_add_panel(Figure *figure);
Layer *panel_add_layer(Panel *panel, Mark mark, Ink ink, const char *label);
Layer *panel_add_series(Panel *panel, size_t series, const char *label); /* in its look */

/* Its values start as NaN. */
Heatmap *heatmap_new(size_t down, size_t across);

/* Exchanges the rows and the columns of a panel's heatmap, with its marks. */
void panel_transpose(Panel *panel);

/* Ignores a point that is not finite. */
void panel_add_point(Panel *panel, Layer *layer, double x, double y);

/* For a layer of lines: one segment, or those through `count` points. A segment is left out if an
 * end is not finite. */
void panel_add_line(Panel *panel, Layer *layer, Point from, Point to);
void panel_add_curve(Panel *panel, Layer *layer, const double *x, const double *y, size_t count);

/* Widens both panels' ranges to the same, so that they can be compared by eye. */
void panels_share_axes(Panel *a, Panel *b);

/* Copies the text. It does not widen the ranges. */
void panel_add_label(Panel *panel, Point at, const char *text, Ink ink, int anchor);

/* The grid's columns and rows. */
size_t figure_across(const Figure *figure);
size_t figure_down(const Figure *figure);

void range_include(Range *range, double value);
Range range_union(Range a, Range b);
Range range_widened(Range range, double share); /* of its length, at each end */

#endif

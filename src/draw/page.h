/* Where a figure's parts go on paper. Lengths are in inches, from the top left corner. */
#ifndef CORRLENS_DRAW_PAGE_H
#define CORRLENS_DRAW_PAGE_H

#include "draw/figure.h"

static const double edge = 0.12;
static const double gutter = 0.2;
static const double line_height = 0.17;
static const double sample_width = 0.3; /* of a mark or a line in the legend */

typedef struct {
    double left, top, width, height;
} Box;

/* The text that goes round a panel, in lines. */
typedef struct {
    GPtrArray *title, *x_label, *y_label;
} Captions;

/* A layer's line in a legend: a sample of it from `at` on, then its label. */
typedef struct {
    const Layer *layer;
    Point at;
} LegendEntry;

typedef struct {
    const Figure *figure;
    Point size;
    GPtrArray *title, *note;
    GArray *legend; /* LegendEntry */
    double note_top;
    Box plots[MOST_PANELS];
    Captions captions[MOST_PANELS];
} PageLayout;

/* The page borrows the figure. */
PageLayout page_lay_out(const Figure *figure);
void page_clear(PageLayout *page);

double lines_height(const GPtrArray *lines);

/* What the numbers or names take left of a plot of this height, and below it. */
double page_tics_width(const Panel *panel, double height);
double page_tics_height(const Panel *panel);

/* How many numbers a y axis has room for. */
double page_y_tics(double height);

#endif

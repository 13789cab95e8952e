/* Where a figure's parts go on paper. Lengths are in inches, from the top left corner. */
#ifndef CORRLENS_DRAW_PAGE_H
#define CORRLENS_DRAW_PAGE_H

#include "draw/figure.h"

#define PAGE_MARGIN 0.12
#define PAGE_GUTTER 0.2 /* between panels, and between the entries of a legend */
#define PAGE_LINE_HEIGHT 0.17
#define LEGEND_SAMPLE_WIDTH 0.3 /* the mark or line that stands before an entry's label */

typedef struct {
    double left, top, width, height;
} PageBox;

/* The text around a panel, each wrapped into lines. */
typedef struct {
    GPtrArray *title, *x_label, *y_label;
} Captions;

/* An entry in a legend: a sample of the layer, starting at `at`, and then its label. */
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
    PageBox plots[MOST_PANELS];
    Captions captions[MOST_PANELS];
} PageLayout;

/* The page borrows the figure. */
PageLayout page_lay_out(const Figure *figure);
void page_clear(PageLayout *page);

double page_lines_height(const GPtrArray *lines);

/* The inches to allow for a character of the panel's labels; capitals and digits are wide. */
double page_character_width(const Panel *panel);

/* The room that tick labels take to the left of a plot of this height, and below it. */
double page_tics_width(const Panel *panel, double height);
double page_tics_height(const Panel *panel);

/* How many ticks a y axis of this height has room for. */
double page_y_tics(double height);

#endif

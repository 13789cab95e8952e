/* The figures that an analysis can give. */
#ifndef CORRLENS_PLOT_FIGURES_H
#define CORRLENS_PLOT_FIGURES_H

#include "analysis/listing.h"
#include "plot/figure.h"

/* What a figure is made of: some rows of a listing, or one edge of its analysis. */
typedef struct {
    const Listing *listing;
    size_t first, count;
    Edge edge;
    unsigned hidden_groups; /* a bit for each group whose samples are not drawn */
} Subject;

typedef struct {
    const char *name;
    const char *means;
    View view; /* that shows it */
    Stage needs;
    Figure *(*build)(const Subject *subject, Error *err);
} FigureKind;

extern const FigureKind figure_kinds[]; /* ends with a NULL name */

const FigureKind *figure_of_view(View view); /* NULL if it has none */

Figure *shuffle_figure(const Subject *subject, Error *err);
Figure *path_figure(const Subject *subject, Error *err);
Figure *forest_figure(const Subject *subject, Error *err);
Figure *pair_figure(const Subject *subject, Error *err);

/* How each group's samples are drawn. */
extern const Mark group_marks[MOST_GROUPS];
extern const Ink group_inks[MOST_GROUPS];

#endif

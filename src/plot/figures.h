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
    bool is_compact;        /* no blank rows, to stand beside a table */
} Subject;

typedef struct {
    const char *name;
    const char *means;
    View view; /* that shows it */
    Stage needs;
    Figure *(*build)(const Subject *subject, Error *err);
    SettingId chosen_by; /* set to `name`, it puts this figure in its view; 0 for the view's own */
} FigureKind;

extern const FigureKind figure_kinds[]; /* ends with a NULL name */

const FigureKind *figure_of_view(View view); /* NULL if it has none */

/* The view's own figure, or the one that a setting has put in its place. */
const FigureKind *figure_shown(View view, const Settings *settings);

Figure *shuffle_figure(const Subject *subject, Error *err);
Figure *path_figure(const Subject *subject, Error *err);
Figure *forest_figure(const Subject *subject, Error *err);
Figure *pair_figure(const Subject *subject, Error *err);
Figure *lioness_figure(const Subject *subject, Error *err);

/* Of the subject's rows, or with none of them, of its edge. Each takes GROUPS_ROWS rows. */
enum { GROUPS_ROWS = MOST_GROUPS + 1 };
Figure *groups_figure(const Subject *subject, Error *err);
const char *groups_difference_name(const Analysis *analysis); /* "difference", "Δz" */

/* How each group's samples are drawn. */
extern const Mark group_marks[MOST_GROUPS];
extern const Ink group_inks[MOST_GROUPS];

#endif

/* Samples as points, told apart by their group or by their stratum under --colour. */
#ifndef CORRLENS_TOPIC_PAIR_SCATTER_H
#define CORRLENS_TOPIC_PAIR_SCATTER_H

#include "prepare/strata.h"
#include "topic/figures.h"

enum { MOST_MARKED = 2000 /* in cells, more points than this are dots */ };

/* Adds the edge's `points`, as from pair_points. In a compact figure the strata get no legend, as
 * the view names them beside it. */
bool scatter_add(Panel *panel, const FigureInput *input, const gsl_matrix *points, Error *err);

/* A cloud's least-squares line, in its ink: it tells apart clouds that overlap. */
void scatter_add_trend(Panel *panel, const Layer *cloud);

/* An empty layer for a line that is fitted to a group. Cells tell the groups' lines apart by their
 * shapes; a file does by dashes and the legend. */
Layer *scatter_add_line(Panel *panel, const FigureInput *input, size_t group, Ink ink);

/* An empty layer for one group, or one stratum. */
Layer *scatter_add_group(Panel *panel, const Cohort *cohort, size_t group);
Layer *scatter_add_stratum(Panel *panel, const FigureInput *input, const Strata *strata,
                           size_t stratum);

static inline Point scatter_point(const gsl_matrix *points, size_t sample)
{
    return (Point){ matrix_row(points, 0)[sample], matrix_row(points, 1)[sample] };
}

/* Names the axes after the edge's features. */
void scatter_label(Panel *panel, const FigureInput *input, const char *suffix);

/* A ring around a point, with a name by it unless that is NULL. */
void scatter_ring(Panel *panel, Point at, const char *name);

#endif

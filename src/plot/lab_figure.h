/* How each variant of a simulation is drawn. */
#ifndef CORRLENS_PLOT_LAB_FIGURE_H
#define CORRLENS_PLOT_LAB_FIGURE_H

#include "plot/figure.h"
#include "resample/experiment.h"

typedef struct {
    Mark mark;
    Ink ink;
    const char *glyph; /* the mark as a character */
} Look;

extern const Look variant_looks[MOST_VARIANTS];

#endif

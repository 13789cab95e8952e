/* Estimates with their intervals, one to a row, as in a forest plot. */
#ifndef CORRLENS_TOPIC_ESTIMATES_H
#define CORRLENS_TOPIC_ESTIMATES_H

#include "analysis/results.h"
#include "draw/figure.h"

/* The layers of those that look alike. */
typedef struct {
    Layer *intervals, *marks;
} Estimates;

/* A panel with no rows yet, whose axis includes 0. Takes over the axis's name. */
Panel *estimates_panel(Figure *figure, char *axis);

Estimates estimates_new(Panel *panel, Look look, const char *label);
void estimates_add(Panel *panel, Estimates estimates, const EdgeReport *report, double row);

/* Upright bars at ± the margin of equivalence, unless that is NaN. */
void estimates_add_margin(Panel *panel, Layer *bars, double margin, Range rows);

/* A correlation's report, with whatever is drawn of it put on Fisher's scale. */
EdgeReport estimates_to_fisher(EdgeReport report);

#endif

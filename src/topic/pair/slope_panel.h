/* The picture of a slope: one edge in each band, against the covariate. */
#ifndef CORRLENS_TOPIC_PAIR_SLOPE_PANEL_H
#define CORRLENS_TOPIC_PAIR_SLOPE_PANEL_H

#include "analysis/results.h"
#include "draw/figure.h"

/* Draws the bands' edges and the fitted line, which for a correlation is straight on Fisher's
 * scale. `bands` has a report for each, whose interval is drawn; or is NULL. */
void slope_draw(Panel *panel, const Analysis *analysis, const Edge *edge, const EdgeReport *bands);

#endif

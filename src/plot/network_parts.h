/* What the figures of a whole network share. */
#ifndef CORRLENS_PLOT_NETWORK_PARTS_H
#define CORRLENS_PLOT_NETWORK_PARTS_H

#include "analysis/analysis.h"

/* "crabs: n = 200; 10 of 10 kept (BY 0.05)"; the caller frees it. */
char *network_title(const Analysis *analysis);

/* What the plot of the nodes shows: one of these, or both. */
bool nodes_plots_degree(const Analysis *analysis);
bool nodes_plots_strength(const Analysis *analysis);

#endif

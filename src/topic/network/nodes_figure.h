/* What the plot of the nodes shows: their degree, their strength, or both. */
#ifndef CORRLENS_TOPIC_NETWORK_NODES_FIGURE_H
#define CORRLENS_TOPIC_NETWORK_NODES_FIGURE_H

#include "analysis/results.h"

bool nodes_plots_degree(const Analysis *analysis);
bool nodes_plots_strength(const Analysis *analysis);

#endif

/* What the plot of the nodes shows: their degree, their strength, or both. */
#ifndef CORRLENS_TOPIC_NETWORK_NODES_FIGURE_H
#define CORRLENS_TOPIC_NETWORK_NODES_FIGURE_H

#include "analysis/results.h"

typedef struct {
    bool degree, strength;
} NodesPlotted;

NodesPlotted nodes_plotted(const Analysis *analysis, NodeOrder order);
#define nodes_plots_degree(analysis) nodes_plotted(analysis, (analysis)->view.sort_nodes).degree
#define nodes_plots_strength(analysis) nodes_plotted(analysis, (analysis)->view.sort_nodes).strength

#endif

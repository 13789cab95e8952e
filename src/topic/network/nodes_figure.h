/* What the plot of the nodes shows: their degree, their strength, or both. */
#ifndef CORRLENS_TOPIC_NETWORK_NODES_FIGURE_H
#define CORRLENS_TOPIC_NETWORK_NODES_FIGURE_H

#include "analysis/results.h"

typedef struct {
    bool degree, strength;
} NodesPlotted;

NodesPlotted nodes_plotted(const Analysis *analysis, NodeOrder order);

#endif

/* The small communities of a sparse graph, by the first phase of the Louvain method (Blondel and
 * others 2008, J. Stat. Mech. P10008). Its later phases would join distinct modules that are
 * correlated. Nodes are visited in order, so nothing is random. */
#ifndef CORRLENS_MODULE_COMMUNITIES_H
#define CORRLENS_MODULE_COMMUNITIES_H

#include "module/neighbours.h"

/* A list of communities, each a GArray of nodes in rising order; many are empty. A node with no
 * Arc is a community of its own. The weights must be positive. */
GPtrArray *communities_find(const GArray *links, size_t nodes);

#endif

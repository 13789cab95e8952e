/* The communities of a sparse graph, by the Louvain method (Blondel, Guillaume, Lambiotte and
 * Lefebvre 2008, J. Stat. Mech. P10008). Nodes are visited in order, so nothing is random. */
#ifndef CORRLENS_MODULE_COMMUNITIES_H
#define CORRLENS_MODULE_COMMUNITIES_H

#include "module/neighbours.h"

/* Writes each node's community, from 0, and returns their number. A node with no Link is a
 * community of its own. The weights must be positive. */
size_t communities_find(const GArray *links, size_t nodes, size_t *community);

#endif

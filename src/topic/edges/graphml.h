/* The pieces of a GraphML file. Nodes have their feature's name in `name`. */
#ifndef CORRLENS_TOPIC_EDGES_GRAPHML_H
#define CORRLENS_TOPIC_EDGES_GRAPHML_H

#include "topic/edges/edge_fields.h"

/* All that comes before the edges, every feature's node included. */
void graphml_begin(GString *text, const Analysis *analysis, const EdgeFields *fields);

/* A number that is undefined is left out. */
void graphml_edge(GString *text, const Edge *edge, const EdgeFields *fields);

void graphml_end(GString *text);

#endif

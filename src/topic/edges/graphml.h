/* The pieces of a GraphML file. Nodes have their feature's name in `name`. */
#ifndef CORRLENS_TOPIC_EDGES_GRAPHML_H
#define CORRLENS_TOPIC_EDGES_GRAPHML_H

#include "topic/edges/edge_columns.h"

/* All that comes before the edges, every feature's node included. */
void graphml_begin(GString *text, const Analysis *analysis, const Columns *columns);

/* Columns of text, and numbers that are undefined, are left out. */
void graphml_edge(GString *text, const Columns *columns, const EdgeRow *row);

void graphml_end(GString *text);

#endif

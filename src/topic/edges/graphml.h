/* The pieces of a GraphML file. Nodes have their feature's name in `name`. */
#ifndef CORRLENS_TOPIC_EDGES_GRAPHML_H
#define CORRLENS_TOPIC_EDGES_GRAPHML_H

#include "topic/edges/edge_columns.h"

/* All that comes before the edges: a node for each feature, or with `only` for those that it flags.
 * Nodes have their ID and annotation, and their module and centralities where the analysis can give
 * them. */
bool graphml_begin(GString *text, const Analysis *analysis, const Columns *columns,
                   const bool *only, Progress *progress, Error *err);

/* Columns of text, and numbers that are undefined, are left out. */
void graphml_edge(GString *text, const Columns *columns, const EdgeRow *row);

void graphml_end(GString *text);

#endif

/* The table of features. */
#ifndef CORRLENS_TOPIC_NETWORK_NODE_TABLE_H
#define CORRLENS_TOPIC_NETWORK_NODE_TABLE_H

#include "topic/network/degrees.h"

/* Each feature's degree, strength and component, to `path` (NULL: standard output). Where the
 * threshold keeps no set of edges, the strength is over all of them and the rest is NA. */
bool node_table_write(const Analysis *analysis, const char *path, Progress *progress, Error *err);

/* The same of nodes that are at hand, in their order. */
bool node_table_write_rows(const Analysis *analysis, const Node *nodes, size_t count,
                           const char *path, Error *err);

#endif

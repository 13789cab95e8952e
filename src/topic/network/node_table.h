/* The table of features: each one's degree, strength and component. Where the threshold keeps no
 * set of edges, the strength is over all of them and the rest is NA. */
#ifndef CORRLENS_TOPIC_NETWORK_NODE_TABLE_H
#define CORRLENS_TOPIC_NETWORK_NODE_TABLE_H

#include "table/column.h"
#include "topic/network/degrees.h"

typedef struct {
    Node node;
    const char *name;
} NodeRow;

/* The screen draws the feature's name itself, so it has only the numbers. */
Columns node_columns(Medium medium);

#endif

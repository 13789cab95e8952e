/* What one feature's numbers in the table of nodes mean. */
#ifndef CORRLENS_TOPIC_NETWORK_NODE_WORDING_H
#define CORRLENS_TOPIC_NETWORK_NODE_WORDING_H

#include "topic/network/degrees.h"

/* The feature's description, if it has one, and a paragraph on the number that the nodes are sorted
 * by. If `in_full`, paragraphs on its other numbers follow. The caller frees it. */
char *node_explain(const Degrees *degrees, const Node *node, bool in_full);

#endif

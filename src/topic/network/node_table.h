/* The table of features: each one's centralities and component. A comparison of groups adds each
 * group's own strength, and a contrast of two adds each feature's rewiring, with its test. */
#ifndef CORRLENS_TOPIC_NETWORK_NODE_TABLE_H
#define CORRLENS_TOPIC_NETWORK_NODE_TABLE_H

#include "table/column.h"
#include "topic/network/degrees.h"

typedef struct {
    Node node;
    const char *name;
} NodeRow;

/* The screen draws the feature's name itself, so it has only the numbers. */
Columns node_columns(const Analysis *analysis, Medium medium);

/* Each group's strength and its rank, for an analysis that has group edges. */
Columns node_group_columns(const Analysis *analysis, Medium medium);

/* A centrality, for people to read. */
Numeral node_numeral(CentralityKind kind, double value);

/* The column that holds a centrality. Its interval's columns add _lower and _upper. */
const char *node_column_name(CentralityKind kind);

/* For a report, a <tr> of the five centralities, each with its interval if it has one. A NULL node
 * gives the header. */
void node_centralities_html(const Analysis *analysis, const Node *node, GString *page);

/* The nodes that --filter and --show choose, as --sort-nodes orders them; or with --sort pair, all
 * that --filter matches, in the order of the features. A NULL path is standard output.
 * `remarks`, unless NULL, gains a line on the stability, and one if there is no closeness or
 * betweenness. */
bool node_table_write(Listing *listing, const char *path, GString *remarks, Progress *progress,
                      Error *err);

#endif

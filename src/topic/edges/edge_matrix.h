/* The estimates as a table of features by features. */
#ifndef CORRLENS_TOPIC_EDGES_EDGE_MATRIX_H
#define CORRLENS_TOPIC_EDGES_EDGE_MATRIX_H

#include "analysis/results.h"

/* Under --show kept the other edges are 0, and --filter chooses the rows. The diagonal is 1 for one
 * group's correlations, and else NA. Memory is proportional to the number of features. */
bool edge_matrix_write(const Analysis *analysis, const char *path, Progress *progress, Error *err);

#endif

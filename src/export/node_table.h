/* The table of features. */
#ifndef CORRLENS_EXPORT_NODE_TABLE_H
#define CORRLENS_EXPORT_NODE_TABLE_H

#include "analysis/analysis.h"

/* Each feature's degree, strength and component, to `path` (NULL: standard output). Where the
 * threshold keeps no set of edges, the strength is over all of them and the rest is NA. */
bool node_table_write(const Analysis *analysis, const char *path, Progress *progress, Error *err);

#endif

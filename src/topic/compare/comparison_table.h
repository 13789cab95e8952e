/* The edges of an analysis against those of its pin, as a table. */
#ifndef CORRLENS_TOPIC_COMPARE_COMPARISON_TABLE_H
#define CORRLENS_TOPIC_COMPARE_COMPARISON_TABLE_H

#include "analysis/results.h"

/* Writes every edge that either keeps; or with --show top:N, the first N of each fate. They come
 * in the order of the comparison's list, or streamed in blocks if that does not hold them all.
 * Fails if nothing is pinned. */
bool comparison_table_write(const Analysis *analysis, const char *path, Progress *progress,
                            Error *err);

#endif

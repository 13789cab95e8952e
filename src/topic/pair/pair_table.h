/* What is found about one edge, as tables for scripts and for people. */
#ifndef CORRLENS_TOPIC_PAIR_PAIR_TABLE_H
#define CORRLENS_TOPIC_PAIR_PAIR_TABLE_H

#include "topic/pair/alternatives.h"

/* One table of the edge as it is, its strata under --colour, and the rows of each answer to an
 * AlternativesKind's inquiry. Rows that were only screened are left out. */
bool pair_table_write(const Answer *const *answers, const AlternativesKind *const *kinds,
                      size_t count, const char *path, Error *err);

/* Some of an answer's rows, as from grid_lines. */
GPtrArray *pair_table_lines(const AlternativesKind *kind, const Answer *answer, size_t first,
                            size_t count, int room);

#endif

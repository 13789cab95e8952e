/* How large a file of edges will be. */
#ifndef CORRLENS_TOPIC_EDGES_TABLE_COST_H
#define CORRLENS_TOPIC_EDGES_TABLE_COST_H

#include "analysis/cost.h"
#include "analysis/listing.h"

/* Of what edge_table_write_all would write to `path`, judged from a few of its rows. */
Cost edge_table_cost(const Listing *listing, const char *path);

/* The same for the matrix of estimates. */
Cost matrix_table_cost(const Listing *listing);

#endif

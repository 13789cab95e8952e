/* The table of a shuffle check: a row for the real data, and for each rerun. */
#ifndef CORRLENS_TOPIC_SHUFFLE_SHUFFLE_TABLE_H
#define CORRLENS_TOPIC_SHUFFLE_SHUFFLE_TABLE_H

#include "analysis/results.h"

bool shuffle_table_write(const Analysis *analysis, const char *path, Error *err);

#endif

/* Where samples are columns: which columns are samples, and which only describe the features. */
#ifndef CORRLENS_READ_SAMPLE_COLUMNS_H
#define CORRLENS_READ_SAMPLE_COLUMNS_H

#include "read/layout.h"

/* A flag for each column, which the caller frees. Where the table has a block of columns for each
 * of several quantities, as MaxQuant writes, or a column that could be either, it fails and asks
 * for "sample-columns", unless a sheet will choose among them. */
bool *sample_columns_find(const Frame *frame, const Layout *layout, const ReadOptions *options,
                          Error *err);

#endif

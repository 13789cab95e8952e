/* Long tables, which have a row for each value: a sample, a feature and the value. */
#ifndef CORRLENS_READ_LONG_TABLE_H
#define CORRLENS_READ_LONG_TABLE_H

#include "read/frame.h"

/* Fails, asking for "long" with its three columns filled in, if the frame looks like one. */
bool long_table_check(const Frame *frame, Error *err);

/* The same data with a row for each sample. options->long_columns is "SAMPLE,FEATURE,VALUE", where
 * SAMPLE may be several columns with "+" between them; the first gives the IDs, which may then
 * repeat. Other columns become covariates if they are constant within each sample, and are
 * otherwise left out and listed in `notes`. A value that is given twice is an error. The result
 * points into `frame`, which must outlast it. */
Frame *long_table_widen(const Frame *frame, const ReadOptions *options, GPtrArray *notes,
                        Error *err);

#endif

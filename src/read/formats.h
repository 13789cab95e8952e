/* Tables that announce their own layout: GEO series matrices and GCT. In both, samples are columns.
 */
#ifndef CORRLENS_READ_FORMATS_H
#define CORRLENS_READ_FORMATS_H

#include "read/table.h"

typedef struct {
    const char *evidence; /* "it is a GCT file"; NULL for any other table */
    size_t header, end;   /* the header's row, and the row after the last of the data */
    size_t first_sample;  /* the columns before it describe the features */
    size_t label_rows;    /* covariates in the first rows under the header */
    GPtrArray *made_rows; /* TableRow: covariates from above the header; or NULL */
} KnownFormat;

/* Fails if the file is of a known format and breaks its promises. The caller frees `made_rows`. */
bool format_find(Table *table, KnownFormat *format, Error *err);

#endif

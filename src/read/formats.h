/* Files that announce their own layout: GEO series matrices, GCT, the Metabolomics Workbench's
 * mwTab, and those of statistics packages. */
#ifndef CORRLENS_READ_FORMATS_H
#define CORRLENS_READ_FORMATS_H

#include "read/read_options.h"
#include "read/table.h"

/* All zero for a table of no known format. */
typedef struct {
    const char *evidence; /* "it is a GCT file" */
    Orientation orientation;
    bool has_names_first;  /* the names of the rows are in the first column */
    size_t header;         /* its row */
    size_t first_row, end; /* the first row of the data, and the one after the last */
    size_t first_sample;   /* the columns before it describe the features */
    size_t covariate_rows; /* how many of the first rows of the data are covariates */
    GPtrArray *made_rows;  /* TableRow: covariates that were not one to a row; or NULL */
} KnownFormat;

/* Fails if the file is of a known format and breaks its rules. The caller frees `made_rows`. */
bool format_find(Table *table, KnownFormat *format, Error *err);

static inline bool format_has_sample_columns(const KnownFormat *format)
{
    return format->orientation == SAMPLES_IN_COLUMNS;
}

#endif

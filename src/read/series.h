/* A row or a column of a frame, read as one variable. */
#ifndef CORRLENS_READ_SERIES_H
#define CORRLENS_READ_SERIES_H

#include "read/dataset.h"
#include "read/frame.h"

typedef struct {
    const Frame *frame;
    bool is_row;
    size_t index;         /* of that row or column */
    const GArray *places; /* for each sample, its column or row */
} Series;

/* Copies the numbers of the samples from `first` to before `end` to their places in `values`. */
void series_copy(const Series *series, size_t first, size_t end, double *values);

/* Finishes variable `v` of `dataset`, whose numbers have been copied. Unless its type has been
 * declared it becomes a factor if it is mostly text; otherwise a cell that is neither a number nor
 * missing becomes its fault. Returns a note, which the caller frees, if it took two spellings as
 * one level; else NULL. */
char *series_read(const Series *series, Dataset *dataset, size_t v);

/* The cells that are neither numbers nor missing, as a list for --na; NULL if they are too many to
 * be spellings of missing. The caller frees it. */
char *series_bad_spellings(const Series *series);

#endif

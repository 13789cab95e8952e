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

/* What the file's format says about it. */
const DeclaredColumn *series_declared(const Series *series);

/* Whether the file gives a label for every value that it takes. */
bool series_is_labelled(const Series *series);

/* Copies the numbers of the samples from `first` to before `end` to their places in `values`. */
void series_copy(const Series *series, size_t first, size_t end, double *values);

typedef struct {
    char *note; /* if it merged spellings or took numbers as levels; the caller frees it */
    bool has_cells_below_limit;
    bool is_complete; /* it is numeric, and lacks no value */
} SeriesOutcome;

/* Finishes variable `v` of `dataset`, whose numbers have been copied. Unless its type has been
 * declared it becomes a factor if it is mostly text, or a covariate whose values all have labels;
 * otherwise a cell that is neither a number nor missing becomes its fault. Different variables may
 * be read on different threads. */
SeriesOutcome series_read(const Series *series, Dataset *dataset, size_t v);

/* Adds to dataset->below_limit, for a feature that has such cells and no fault. */
void series_list_below_limit(const Series *series, Dataset *dataset, size_t v);

/* Makes the fault of a series, which is in `err`, a question, with the settings that would mend it.
 */
void series_offer_mends(const Series *series, const char *name, const ReadOptions *options,
                        Error *err);

#endif

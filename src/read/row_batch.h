/* Whole rows of a table that one thread has split into cells and another turns into numbers. */
#ifndef CORRLENS_READ_ROW_BATCH_H
#define CORRLENS_READ_ROW_BATCH_H

#include "read/table.h"

typedef struct {
    GString *cells; /* each ended by a NUL; freed once converted */
    size_t count;
    GArray *rows;        /* TableRow */
    size_t spelled_rows; /* how many of them, from the first, keep every spelling */
    double *numbers;     /* `count` of them, which the caller allocates */
    DecimalMark decimal;
    GStringChunk *spellings;
} RowBatch;

RowBatch *row_batch_new(size_t bytes);
void row_batch_free(RowBatch *batch);

/* Fills in the rows' numbers and texts. Returns about how many bytes the texts take. */
size_t row_batch_convert(RowBatch *batch);

#endif

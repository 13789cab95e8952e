/* Whole rows of a table that one thread has split into cells and another turns into numbers. */
#ifndef CORRLENS_READ_ROW_BATCH_H
#define CORRLENS_READ_ROW_BATCH_H

#include "base/tasks.h"
#include "read/table.h"

#include <stdatomic.h>

typedef struct {
    QueuedTask task; /* fills in the rows' numbers and texts */
    GString *cells;  /* each ended by a NUL; freed once converted */
    size_t count;
    GArray *rows;        /* TableRow */
    size_t spelled_rows; /* how many of them, from the first, keep every spelling */
    double *numbers;     /* `count` of them, which the caller allocates and owns */
    DecimalMark decimal;
    GStringChunk *spellings;
    GPtrArray *texts;    /* those of all the rows, one row after another */
    atomic_size_t *held; /* the task adds about how many bytes the texts take */
} RowBatch;

RowBatch *row_batch_new(size_t bytes, atomic_size_t *held);
void row_batch_free(RowBatch *batch);

#endif

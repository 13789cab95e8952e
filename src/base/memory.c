#include "base/memory.h"

static void fail_memory(size_t count, size_t size, Error *err)
{
    fail(err, "not enough memory for another %.0f MB; use fewer features, as with --top-variance",
         (double)count * (double)size / 1e6);
}

void *memory_zeroed(size_t count, size_t size)
{
    return g_malloc0_n(MAX(count, 1), size);
}

void *memory_large(size_t count, size_t size, Error *err)
{
    void *block = g_try_malloc_n(MAX(count, 1), size);
    if (!block)
        fail_memory(count, size, err);
    return block;
}

gsl_matrix *matrix_new(size_t rows, size_t columns, Error *err)
{
    gsl_matrix *matrix = gsl_matrix_alloc(rows, columns);
    if (!matrix)
        fail_memory(rows * columns, sizeof(double), err);
    return matrix;
}

#include "base/memory.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LARGE_BYTES = 4 << 20 };

/* Faulting a large block in by small pages can take longer than filling it. */
static void ask_for_large_pages(char *block G_GNUC_UNUSED, size_t bytes G_GNUC_UNUSED)
{
#ifdef MADV_HUGEPAGE
    if (bytes < LARGE_BYTES)
        return;
    const size_t before = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise(block - before, bytes + before, MADV_HUGEPAGE);
#endif
}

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
    if (block)
        ask_for_large_pages(block, count * size);
    else
        fail_memory(count, size, err);
    return block;
}

gsl_matrix *matrix_new(size_t rows, size_t columns, Error *err)
{
    gsl_matrix *matrix = gsl_matrix_alloc(rows, columns);
    if (matrix)
        ask_for_large_pages((char *)matrix->data, rows * columns * sizeof(double));
    else
        fail_memory(rows * columns, sizeof(double), err);
    return matrix;
}

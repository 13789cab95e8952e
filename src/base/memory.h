/* Allocation. What grows with features × samples or with the edges can fail with a message;
 * anything smaller is left to GLib, which ends the program. Free arrays with g_free. */
#ifndef CORRLENS_BASE_MEMORY_H
#define CORRLENS_BASE_MEMORY_H

#include "base/error.h"

#include <gsl/gsl_matrix.h>

void *memory_zeroed(size_t count, size_t size);
void *memory_large(size_t count, size_t size, Error *err);

/* A zeroed array; never NULL, even when empty. */
#define NEW(type, count) ((type *)memory_zeroed(count, sizeof(type)))
/* An uninitialised array, or NULL and a message. */
#define NEW_LARGE(type, count, err) ((type *)memory_large(count, sizeof(type), err))

/* An uninitialised matrix, or NULL and a message. */
gsl_matrix *matrix_new(size_t rows, size_t columns, Error *err);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_matrix, gsl_matrix_free)

static inline double *matrix_row(const gsl_matrix *matrix, size_t row)
{
    return matrix->data + row * matrix->tda;
}

#endif

/* Makes every build of OpenBLAS behave alike: any thread may call it, and it starts none itself.
 *
 * The serial build has no lock on its buffers, so two calls at once spoil each other's products.
 * The OpenMP build splits a call among as many threads as the caller may use, which changes the
 * order of its sums. GSL calls BLAS too, so blas_guard.c defines the CBLAS and LAPACK functions
 * themselves, and hands each call on to the library. tests/cli/blas.sh finds any that it lacks. */
#ifndef CORRLENS_BASE_BLAS_GUARD_H
#define CORRLENS_BASE_BLAS_GUARD_H

#include <stddef.h>

/* OpenBLAS takes this much for each thread that calls it, and for each that it starts as it loads.
 * If that is refused, it asks again for ever. */
enum { BLAS_BUFFER_BYTES = 129 << 20, MOST_BLAS_BUFFERS = 256 };

/* Call once, before any thread starts. */
void blas_guard_init(void);

/* Has OpenBLAS take its buffers at once, so that the data cannot crowd them out later. */
void blas_reserve_buffers(size_t count);

/* From the LAPACK inside OpenBLAS, which has no header of its own. The last arguments are the
 * lengths of the strings. */
typedef void LapackCholesky(const char *triangle, const int *size, double *matrix,
                            const int *stride, int *failed_at, size_t length);
LapackCholesky dpotrf_, dpotri_;
void dsyevr_(const char *job, const char *range, const char *triangle, const int *n, double *matrix,
             const int *stride, const double *above, const double *below, const int *first,
             const int *last, const double *tolerance, int *count, double *values, double *vectors,
             const int *vector_stride, int *support, double *work, const int *work_size,
             int *integers, const int *integer_size, int *status, size_t job_length,
             size_t range_length, size_t triangle_length);

#endif

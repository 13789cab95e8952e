/* Makes every build of OpenBLAS behave alike: any thread may call it, and it starts none itself.
 *
 * The serial build has no lock on its buffers, so two calls at once spoil each other's products.
 * The OpenMP build splits a call among as many threads as the caller may use, which changes the
 * order of its sums. GSL calls BLAS too, so blas_guard.c defines the CBLAS functions themselves,
 * and hands each call on to the library. tests/cli/blas.sh finds any that it lacks. */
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

#endif

#include "base/blas_guard.h"

#include <dlfcn.h>
#include <glib.h>
#include <gsl/gsl_cblas.h>
#include <stdatomic.h>
#include <stdbool.h>

#ifdef _OPENMP
#include <omp.h>
#else
#define omp_get_max_threads() 1
#define omp_set_num_threads(count) (void)(count)
#endif

/* OpenBLAS's header clashes with GSL's. */
void openblas_set_num_threads(int count);
int openblas_get_parallel(void);
enum { BUILD_SERIAL, BUILD_PTHREADS, BUILD_OPENMP };

static int build = BUILD_PTHREADS;
static GMutex buffers_lock;

typedef void Function(void);

/* NULL if the library has none of that name, as may be so of those that it does not document. */
static Function *library_function(const char *name)
{
    const union {
        void *address;
        Function *function;
    } found = { dlsym(RTLD_NEXT, name) };
    return found.function;
}

void blas_guard_init(void)
{
    /* Using OpenBLAS's symbols also keeps the linker from dropping it for GSL's slow CBLAS. */
    build = openblas_get_parallel();
    openblas_set_num_threads(1);
    /* Its idle threads would otherwise spin for the first tenth of a second. */
    int (*const stop_pool)(void) = (int (*)(void))library_function("blas_thread_shutdown_");
    if (stop_pool && build == BUILD_PTHREADS)
        stop_pool();
}

void blas_reserve_buffers(size_t count)
{
    void *(*const take)(int) = (void *(*)(int))library_function("blas_memory_alloc");
    void (*const give_back)(void *) = (void (*)(void *))library_function("blas_memory_free");
    if (!take || !give_back)
        return;
    void *buffers[MOST_BLAS_BUFFERS];
    for (size_t i = 0; i < count; i++) {
        g_free(g_malloc(BLAS_BUFFER_BYTES));
        buffers[i] = take(0);
    }
    /* OpenBLAS keeps a buffer that it is given back. */
    for (size_t i = 0; i < count; i++)
        give_back(buffers[i]);
}

/* What a call must put back when it ends. */
typedef struct {
    bool holds_lock;
    int threads;
} Guard;

static inline Guard guard_begin(bool takes_buffer)
{
    const Guard guard = { takes_buffer && build == BUILD_SERIAL,
                          build == BUILD_OPENMP ? omp_get_max_threads() : 1 };
    if (guard.holds_lock)
        g_mutex_lock(&buffers_lock);
    if (guard.threads > 1)
        omp_set_num_threads(1);
    return guard;
}

static inline void guard_end(const Guard *guard)
{
    if (guard->threads > 1)
        omp_set_num_threads(guard->threads);
    if (guard->holds_lock)
        g_mutex_unlock(&buffers_lock);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Guard, guard_end)

/* Guards the rest of the function, and declares `next`, the library's function of that name. */
#define GUARD(name, takes_buffer)                                                                  \
    static Function *_Atomic found;                                                                \
    if (!found)                                                                                    \
        found = library_function(#name);                                                           \
    __typeof__(name) *const next = (__typeof__(name) *)found;                                      \
    G_GNUC_UNUSED g_auto(Guard) guard = guard_begin(takes_buffer)

typedef enum CBLAS_ORDER BlasOrder;
typedef enum CBLAS_TRANSPOSE BlasTranspose;
typedef enum CBLAS_UPLO BlasTriangle;
typedef enum CBLAS_DIAG BlasDiagonal;
typedef enum CBLAS_SIDE BlasSide;

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
double cblas_ddot(int n, const double *x, int dx, const double *y, int dy)
{
    GUARD(cblas_ddot, false);
    return next(n, x, dx, y, dy);
}

double cblas_dnrm2(int n, const double *x, int dx)
{
    GUARD(cblas_dnrm2, false);
    return next(n, x, dx);
}

void cblas_daxpy(int n, double alpha, const double *x, int dx, double *y, int dy)
{
    GUARD(cblas_daxpy, false);
    next(n, alpha, x, dx, y, dy);
}

void cblas_drot(int n, double *x, int dx, double *y, int dy, double c, double s)
{
    GUARD(cblas_drot, false);
    next(n, x, dx, y, dy, c, s);
}

void cblas_dgemv(BlasOrder order, BlasTranspose t, int m, int n, double alpha, const double *a,
                 int lda, const double *x, int dx, double beta, double *y, int dy)
{
    GUARD(cblas_dgemv, true);
    next(order, t, m, n, alpha, a, lda, x, dx, beta, y, dy);
}

void cblas_dsymv(BlasOrder order, BlasTriangle half, int n, double alpha, const double *a, int lda,
                 const double *x, int dx, double beta, double *y, int dy)
{
    GUARD(cblas_dsymv, true);
    next(order, half, n, alpha, a, lda, x, dx, beta, y, dy);
}

void cblas_dsyr2(BlasOrder order, BlasTriangle half, int n, double alpha, const double *x, int dx,
                 const double *y, int dy, double *a, int lda)
{
    GUARD(cblas_dsyr2, true);
    next(order, half, n, alpha, x, dx, y, dy, a, lda);
}

void cblas_dtrmv(BlasOrder order, BlasTriangle half, BlasTranspose t, BlasDiagonal diagonal, int n,
                 const double *a, int lda, double *x, int dx)
{
    GUARD(cblas_dtrmv, true);
    next(order, half, t, diagonal, n, a, lda, x, dx);
}

void cblas_dtrsv(BlasOrder order, BlasTriangle half, BlasTranspose t, BlasDiagonal diagonal, int n,
                 const double *a, int lda, double *x, int dx)
{
    GUARD(cblas_dtrsv, true);
    next(order, half, t, diagonal, n, a, lda, x, dx);
}

void cblas_dgemm(BlasOrder order, BlasTranspose ta, BlasTranspose tb, int m, int n, int k,
                 double alpha, const double *a, int lda, const double *b, int ldb, double beta,
                 double *c, int ldc)
{
    GUARD(cblas_dgemm, true);
    next(order, ta, tb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
}

void cblas_sgemm(BlasOrder order, BlasTranspose ta, BlasTranspose tb, int m, int n, int k,
                 float alpha, const float *a, int lda, const float *b, int ldb, float beta,
                 float *c, int ldc)
{
    GUARD(cblas_sgemm, true);
    next(order, ta, tb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
}

void cblas_dsyr(BlasOrder order, BlasTriangle half, int n, double alpha, const double *x, int incx,
                double *a, int lda)
{
    GUARD(cblas_dsyr, true);
    next(order, half, n, alpha, x, incx, a, lda);
}

void cblas_dsyrk(BlasOrder order, BlasTriangle half, BlasTranspose t, int n, int k, double alpha,
                 const double *a, int lda, double beta, double *c, int ldc)
{
    GUARD(cblas_dsyrk, true);
    next(order, half, t, n, k, alpha, a, lda, beta, c, ldc);
}

void cblas_dtrmm(BlasOrder order, BlasSide side, BlasTriangle half, BlasTranspose t,
                 BlasDiagonal diagonal, int m, int n, double alpha, const double *a, int lda,
                 double *b, int ldb)
{
    GUARD(cblas_dtrmm, true);
    next(order, side, half, t, diagonal, m, n, alpha, a, lda, b, ldb);
}

void cblas_dtrsm(BlasOrder order, BlasSide side, BlasTriangle half, BlasTranspose t,
                 BlasDiagonal diagonal, int m, int n, double alpha, const double *a, int lda,
                 double *b, int ldb)
{
    GUARD(cblas_dtrsm, true);
    next(order, side, half, t, diagonal, m, n, alpha, a, lda, b, ldb);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

void dpotrf_(const char *triangle, const int *size, double *matrix, const int *stride,
             int *failed_at, size_t length)
{
    GUARD(dpotrf_, true);
    next(triangle, size, matrix, stride, failed_at, length);
}

void dpotri_(const char *triangle, const int *size, double *matrix, const int *stride,
             int *failed_at, size_t length)
{
    GUARD(dpotri_, true);
    next(triangle, size, matrix, stride, failed_at, length);
}

void dsyevr_(const char *job, const char *range, const char *triangle, const int *n, double *matrix,
             const int *stride, const double *above, const double *below, const int *first,
             const int *last, const double *tolerance, int *count, double *values, double *vectors,
             const int *vector_stride, int *support, double *work, const int *work_size,
             int *integers, const int *integer_size, int *status, size_t job_length,
             size_t range_length, size_t triangle_length)
{
    GUARD(dsyevr_, true);
    next(job, range, triangle, n, matrix, stride, above, below, first, last, tolerance, count,
         values, vectors, vector_stride, support, work, work_size, integers, integer_size, status,
         job_length, range_length, triangle_length);
}

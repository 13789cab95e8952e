#include "base/numeric.h"

#include "base/blas_guard.h"
#include "base/memory.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef _OPENMP
#include <omp.h>
#endif

#ifdef _OPENMP
static int default_threads = 1;
#endif

void numeric_init(void)
{
    gsl_set_error_handler_off();
#ifdef _OPENMP
    default_threads = omp_get_max_threads();
#endif
    blas_guard_init();
#ifdef __GLIBC__
    /* Each stage and resample would otherwise return its memory to the system, and the next would
     * wait for it to be cleared again. These are the most that glibc would come to by itself. */
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
    threads_use(0);
}

#ifdef _OPENMP
void threads_use(size_t count)
{
    omp_set_num_threads(count ? (int)count : default_threads);
}

size_t threads_count(void)
{
    return omp_in_parallel() ? 1 : (size_t)omp_get_max_threads();
}

size_t threads_self(void)
{
    return (size_t)omp_get_thread_num();
}
#else
void threads_use(size_t count)
{
    (void)count;
}

size_t threads_count(void)
{
    return 1;
}

size_t threads_self(void)
{
    return 0;
}
#endif

/* Keeps LANES partial sums, so that the order of additions is the same on every processor. */
VECTORISED static double add_up(const double *x, size_t n)
{
    Lanes sums = { 0 };
    size_t i = 0;
    for (; i + LANES <= n; i += LANES)
        EACH_LANE (l)
            sums[l] += x[i + l];
    double sum = 0;
    EACH_LANE (l)
        sum += sums[l];
    for (; i < n; i++)
        sum += x[i];
    return sum;
}

double vector_sum(const double *x, size_t n)
{
    return add_up(x, n);
}

double vector_dot(const double *x, const double *y, size_t n)
{
    return cblas_ddot((int)n, x, 1, y, 1);
}

double vector_length(const double *x, size_t n)
{
    /* dnrm2 is several times slower, but safe where squares leave the range of a double. */
    const double squares = vector_dot(x, x, n);
    return squares > 1e-280 && squares < 1e280 ? sqrt(squares) : cblas_dnrm2((int)n, x, 1);
}

VECTORISED static void divide(double *x, size_t n, double by)
{
#pragma omp simd
    for (size_t i = 0; i < n; i++)
        x[i] /= by;
}

void vector_normalise(double *x, size_t n)
{
    divide(x, n, vector_length(x, n));
}

void vector_fill(double *x, size_t n, double value)
{
#pragma omp simd
    for (size_t i = 0; i < n; i++)
        x[i] = value;
}

size_t vector_present(const double *x, size_t n, double *out)
{
    size_t count = 0;
    for (size_t i = 0; i < n; i++)
        if (!isnan(x[i]))
            out[count++] = x[i];
    return count;
}

VECTORISED static void subtract_mean(double *x, size_t n)
{
    /* The second pass removes the rounding error of a mean that is much larger than the SD. */
    for (int round = 0; round < 2; round++) {
        const double mean = vector_sum(x, n) / (double)n;
#pragma omp simd
        for (size_t i = 0; i < n; i++)
            x[i] -= mean;
    }
}

void vector_centre(double *x, size_t n)
{
    subtract_mean(x, n);
}

VECTORISED static size_t count_reaching(const double *x, size_t n, double least)
{
    size_t count = 0;
#pragma omp simd reduction(+ : count)
    for (size_t i = 0; i < n; i++)
        count += fabs(x[i]) >= least;
    return count;
}

size_t vector_count_reaching(const double *x, size_t n, double least)
{
    return count_reaching(x, n, least);
}

VECTORISED static size_t find_reaching(const double *x, size_t n, double least, uint32_t *places)
{
    enum { BITS = 64 };
    size_t count = 0;
    for (size_t first = 0; first < n; first += BITS) {
        const size_t size = MIN(BITS, n - first);
        uint64_t reaching = 0;
#pragma omp simd reduction(| : reaching)
        for (size_t i = 0; i < size; i++)
            reaching |= (uint64_t)(fabs(x[first + i]) >= least) << i;
        for (; reaching; reaching &= reaching - 1)
            places[count++] = (uint32_t)first + (uint32_t)__builtin_ctzll(reaching);
    }
    return count;
}

size_t vector_find_reaching(const double *x, size_t n, double least, uint32_t *places)
{
    return find_reaching(x, n, least, places);
}

typedef struct {
    uint64_t key;
    uint32_t index;
} Keyed;

/* A whole number that rises with the value. Adding 0 makes −0 and 0 a tie. */
static uint64_t key_of(double value)
{
    const uint64_t sign = UINT64_C(1) << 63;
    uint64_t bits = 0;
    memcpy(&bits, &(double){ value + 0.0 }, sizeof bits);
    return bits & sign ? ~bits : bits | sign;
}

static void sort_by_insertion(Keyed *items, size_t n)
{
    for (size_t i = 1; i < n; i++) {
        const Keyed item = items[i];
        size_t place = i;
        for (; place > 0 && items[place - 1].key > item.key; place--)
            items[place] = items[place - 1];
        items[place] = item;
    }
}

static int bit_length(uint64_t number)
{
    return 64 - __builtin_clzll(number);
}

/* A stable radix sort from the leading bits in which the keys differ, several times as fast as
 * qsort. It leaves each bucket of a few items unsorted, for one pass of insertion to finish.
 * Each level uses up at least five bits, which bounds the depth. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void sort_into_buckets(Keyed *items, size_t n, Keyed *spare)
{
    enum { FEW = 16, MOST_BITS = 11 };
    uint64_t least = UINT64_MAX;
    uint64_t most = 0;
    for (size_t i = 0; i < n; i++) {
        least = MIN(least, items[i].key);
        most = MAX(most, items[i].key);
    }
    if (n <= FEW || least == most)
        return;
    const int shift = MAX(bit_length(most - least) - MIN(bit_length(n), MOST_BITS), 0);
    const size_t buckets = ((most - least) >> shift) + 1;
    uint32_t places[(1 << MOST_BITS) + 1];
    memset(places, 0, (buckets + 1) * sizeof *places);
    for (size_t i = 0; i < n; i++)
        places[((items[i].key - least) >> shift) + 1]++;
    for (size_t b = 1; b < buckets; b++)
        places[b] += places[b - 1];
    for (size_t i = 0; i < n; i++)
        spare[places[(items[i].key - least) >> shift]++] = items[i];
    memcpy(items, spare, n * sizeof *items);
    for (size_t b = 0, first = 0; b < buckets; first = places[b++])
        if (places[b] - first > FEW)
            sort_into_buckets(items + first, places[b] - first, spare);
}

void vector_order(const double *x, size_t n, uint32_t *order)
{
    g_autofree Keyed *items = NEW(Keyed, 2 * n);
    for (uint32_t i = 0; i < n; i++)
        items[i] = (Keyed){ key_of(x[i]), i };
    sort_into_buckets(items, n, items + n);
    sort_by_insertion(items, n);
    for (size_t i = 0; i < n; i++)
        order[i] = items[i].index;
}

void vector_sort(double *x, size_t n)
{
    g_autofree double *values = g_memdup2(x, n * sizeof *x);
    g_autofree uint32_t *order = NEW(uint32_t, n);
    vector_order(x, n, order);
    for (size_t i = 0; i < n; i++)
        x[i] = values[order[i]];
}

size_t vector_few_distinct(double *x, size_t n, size_t most)
{
    size_t count = 0;
    for (size_t i = 0; i < n && count <= most; i++) {
        const double value = x[i];
        bool seen = false;
        for (size_t k = 0; k < count; k++)
            seen |= x[k] == value;
        if (!seen) {
            x[i] = x[count];
            x[count++] = value;
        }
    }
    return count;
}

size_t vector_distinct(double *x, size_t n)
{
    enum { FEW = 8 };
    const size_t few = vector_few_distinct(x, n, FEW);
    n = few <= FEW ? few : n;
    vector_sort(x, n);
    size_t count = 0;
    for (size_t i = 0; i < n; i++)
        if (count == 0 || x[i] != x[count - 1])
            x[count++] = x[i];
    return count;
}

void vector_rank(double *x, size_t n)
{
    g_autofree uint32_t *order = NEW(uint32_t, n);
    vector_order(x, n, order);
    for (size_t first = 0; first < n;) {
        size_t end = first + 1;
        while (end < n && x[order[end]] == x[order[first]])
            end++;
        for (size_t i = first; i < end; i++)
            x[order[i]] = (double)(first + end + 1) / 2;
        first = end;
    }
}

/* The numerical runtime (GSL, OpenBLAS, OpenMP) and small helpers on arrays of doubles. */
#ifndef CORRLENS_BASE_NUMERIC_H
#define CORRLENS_BASE_NUMERIC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Marks a hot loop: it is compiled for several processors, and chosen when the program starts.
 * With clang, no other file can call it, and yet its name must be unique in the program. */
#ifdef HAVE_TARGET_CLONES
#define VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define VECTORISED
#endif

/* LANES numbers that are processed together. An unrolled loop over them compiles to whatever vector
 * instructions the processor has. GCC's vector types would go through memory where they are wider
 * than its registers. */
enum { LANES = 8 };
typedef double Lanes[LANES];
#define EACH_LANE(l) _Pragma("GCC unroll 8") for (size_t l = 0; (l) < LANES; (l)++)

static inline double lanes_sum(const Lanes x)
{
    return ((x[0] + x[4]) + (x[2] + x[6])) + ((x[1] + x[5]) + (x[3] + x[7]));
}

/* `count`, rounded up to a multiple of LANES. */
static inline size_t lanes_padded(size_t count)
{
    return (count + LANES - 1) / LANES * LANES;
}

/* Call once, before any numerical work. */
void numeric_init(void);

/* Sets how many threads the calling thread's work may use; 0 is the default, one for each core. */
void threads_use(size_t count);
size_t threads_count(void);
size_t threads_self(void); /* within a parallel region, 0 to threads_count() - 1 */

/* Whether a loop over this many values is worth running in parallel. Waking the threads has a cost,
 * and on a busy machine so has waiting for the last of them. */
static inline bool threads_are_worthwhile(size_t values)
{
    return values > 30000;
}

/* The larger of two numbers, or `value` if that is NaN. Unlike fmax, it vectorises. */
static inline double at_least(double value, double least)
{
    return value < least ? least : value;
}

/* The first address from `x` on that starts a 64-byte cache line; allocate 7 spare doubles. A
 * vector that straddles two lines is much slower to store and to read back. */
static inline double *cache_aligned(double *x)
{
    return x + -((uintptr_t)x / sizeof *x) % 8;
}

double vector_sum(const double *x, size_t n);
double vector_dot(const double *x, const double *y, size_t n);
double vector_length(const double *x, size_t n); /* Euclidean, without overflow */
void vector_fill(double *x, size_t n, double value);
void vector_centre(double *x, size_t n);
void vector_normalise(double *x, size_t n); /* to length 1 */
void vector_sort(double *x, size_t n);      /* ascending; no NaN */

/* Copies the values that are not NaN to `out`, which may be `x`, and returns their count. */
size_t vector_present(const double *x, size_t n, double *out);

/* How many values have an absolute value of `least` or more. */
size_t vector_count_reaching(const double *x, size_t n, double least);

/* Writes the indices of those values to `places`, in ascending order, and returns their count. */
size_t vector_find_reaching(const double *x, size_t n, double least, uint32_t *places);

/* Counts the distinct values, and moves one of each to the front of `x`. It stops once it has found
 * more than `most`, and so takes O(n × most). */
size_t vector_few_distinct(double *x, size_t n, size_t most);

/* Puts the distinct values of `x` first, ascending; returns how many there are. */
size_t vector_distinct(double *x, size_t n);

/* The indices of the values from least to greatest, ties in their own order. No NaN. */
void vector_order(const double *x, size_t n, uint32_t *order);

/* Replaces values by ranks from 1, ties sharing their mean rank. */
void vector_rank(double *x, size_t n);

#endif

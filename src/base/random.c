#include "base/random.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>

enum { TWIST_OFFSET = 397, SEED_DISCARDS = 51 };

/* As R's set.seed: a linear congruential generator fills the state, after discarding some
 * values. */
void random_seed(Random *random, uint32_t seed)
{
    for (size_t i = 0; i < SEED_DISCARDS + RANDOM_WORDS; i++) {
        seed = 69069 * seed + 1;
        if (i >= SEED_DISCARDS)
            random->state[i - SEED_DISCARDS] = seed;
    }
    random->position = RANDOM_WORDS;
}

static inline uint32_t twisted(uint32_t word, uint32_t next, uint32_t far)
{
    const uint32_t y = (word & 0x80000000U) | (next & 0x7fffffffU);
    return far ^ (y >> 1) ^ (-(y & 1) & 0x9908b0dfU);
}

/* Renews the state. The loop is split where its indices wrap, so that each part vectorises. */
static void twist(uint32_t *state)
{
    enum { WRAP = RANDOM_WORDS - TWIST_OFFSET, LAST = RANDOM_WORDS - 1 };
#pragma omp simd safelen(16)
    for (size_t i = 0; i < WRAP; i++)
        state[i] = twisted(state[i], state[i + 1], state[i + TWIST_OFFSET]);
#pragma omp simd safelen(16)
    for (size_t i = WRAP; i < LAST; i++)
        state[i] = twisted(state[i], state[i + 1], state[i - WRAP]);
    state[LAST] = twisted(state[LAST], state[0], state[LAST - WRAP]);
}

static inline uint32_t next_word(Random *random)
{
    if (random->position == RANDOM_WORDS) {
        twist(random->state);
        random->position = 0;
    }
    uint32_t y = random->state[random->position++];
    y ^= y >> 11;
    y ^= (y << 7) & 0x9d2c5680U;
    y ^= (y << 15) & 0xefc60000U;
    return y ^ y >> 18;
}

double random_uniform(Random *random)
{
    const uint32_t word = next_word(random);
    /* R keeps uniforms strictly above zero. */
    return word ? word * 0x1p-32 : 0.5 / UINT32_MAX;
}

/* R's "Inversion": the normal quantile of a uniform that is made from two draws, for precision. */
double random_normal(Random *random)
{
    const double coarse = next_word(random) >> 5; /* ⌊2²⁷ u⌋ */
    return gsl_cdf_ugaussian_Pinv((coarse + random_uniform(random)) * 0x1p-27);
}

bool random_coin(Random *random)
{
    return random_uniform(random) >= 0.5;
}

/* R's "Rejection" sampling: takes bits 16 at a time, until they make a number below n. */
size_t random_index(Random *random, size_t n)
{
    const unsigned bits = n > 1 ? g_bit_storage(n - 1) : 0;
    uint64_t draw = 0;
    do {
        for (unsigned filled = 0; filled <= bits; filled += 16)
            draw = draw << 16 | next_word(random) >> 16;
        draw &= ((uint64_t)1 << bits) - 1;
    } while (draw >= n);
    return (size_t)draw;
}

static void swap(size_t *a, size_t *b)
{
    const size_t kept = *a;
    *a = *b;
    *b = kept;
}

void random_shuffle(Random *random, size_t *items, size_t n)
{
    /* As R's sample() does, it fills the gap that each draw leaves with the pool's last item. The
     * drawn items collect at the end in reverse order, so they are then reversed. */
    for (size_t pool = n; pool > 0; pool--)
        swap(&items[random_index(random, pool)], &items[pool - 1]);
    for (size_t i = 0; i < n / 2; i++)
        swap(&items[i], &items[n - 1 - i]);
}

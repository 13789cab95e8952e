#include "base/random.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

enum { TWIST_OFFSET = 397, SEED_DISCARDS = 51 };

void random_seed(Random *random, uint32_t seed)
{
    for (size_t i = 0; i < SEED_DISCARDS + RANDOM_WORDS; i++) {
        seed = 69069 * seed + 1;
        if (i >= SEED_DISCARDS)
            random->state[i - SEED_DISCARDS] = seed;
    }
    random->position = RANDOM_WORDS;
}

static void twist(uint32_t *state)
{
    for (size_t i = 0; i < RANDOM_WORDS; i++) {
        const uint32_t y = (state[i] & 0x80000000U) | (state[(i + 1) % RANDOM_WORDS] & 0x7fffffffU);
        state[i] = state[(i + TWIST_OFFSET) % RANDOM_WORDS] ^ (y >> 1) ^ (y & 1 ? 0x9908b0dfU : 0);
    }
}

double random_uniform(Random *random)
{
    if (random->position == RANDOM_WORDS) {
        twist(random->state);
        random->position = 0;
    }
    uint32_t y = random->state[random->position++];
    y ^= y >> 11;
    y ^= (y << 7) & 0x9d2c5680U;
    y ^= (y << 15) & 0xefc60000U;
    y ^= y >> 18;
    /* R keeps uniforms strictly above zero. */
    return y ? y * 0x1p-32 : 0.5 / UINT32_MAX;
}

double random_normal(Random *random)
{
    const double coarse = floor(0x1p27 * random_uniform(random));
    return gsl_cdf_ugaussian_Pinv((coarse + random_uniform(random)) * 0x1p-27);
}

bool random_coin(Random *random)
{
    return random_uniform(random) >= 0.5;
}

size_t random_index(Random *random, size_t n)
{
    unsigned bits = 0;
    while (((uint64_t)1 << bits) < n)
        bits++;
    uint64_t draw = 0;
    do {
        for (unsigned filled = 0; filled <= bits; filled += 16)
            draw = draw << 16 | (uint64_t)(65536 * random_uniform(random));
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
    /* Each draw is parked behind the shrinking pool, so the draws end up in reverse. */
    for (size_t pool = n; pool > 0; pool--)
        swap(&items[random_index(random, pool)], &items[pool - 1]);
    for (size_t i = 0; i < n / 2; i++)
        swap(&items[i], &items[n - 1 - i]);
}

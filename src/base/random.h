/* Random numbers that match R's (3.6 or later) draw for draw, so a class can check them there. The
 * generator is MT19937 (Matsumoto and Nishimura 1998, ACM TOMACS 8:3). GSL's version cannot serve:
 * it seeds differently and keeps its state private. */
#ifndef CORRLENS_BASE_RANDOM_H
#define CORRLENS_BASE_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { RANDOM_WORDS = 624 };

typedef struct {
    uint32_t state[RANDOM_WORDS];
    size_t position;
} Random;

void random_seed(Random *random, uint32_t seed);              /* set.seed(seed) */
double random_uniform(Random *random);                        /* runif(1) */
double random_normal(Random *random);                         /* rnorm(1) */
bool random_coin(Random *random);                             /* rbinom(1, 1, 0.5) */
size_t random_index(Random *random, size_t n);                /* sample.int(n, 1) - 1 */
void random_shuffle(Random *random, size_t *items, size_t n); /* sample(items) */

#endif

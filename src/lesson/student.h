/* A student's name or number, and the seed that follows from it. */
#ifndef CORRLENS_LESSON_STUDENT_H
#define CORRLENS_LESSON_STUDENT_H

#include <stdbool.h>
#include <stdint.h>

/* Seeds that differ by a multiple of this draw the same samples of a file. */
enum { DISTINCT_SEEDS = 1 << 30 };

/* The name without its case, accents, spaces and punctuation: "Ana Núñez" gives "ananunez". Two
 * names with one key are one student's. The caller frees it. */
char *student_key(const char *name);

bool student_is_same(const char *name, const char *other);

/* From 1 to 999,999,999, by a hash of the key. Work is marked by it, so it must never change. */
uint32_t student_seed(const char *name);

#endif

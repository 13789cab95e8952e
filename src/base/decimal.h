/* Doubles from and to decimal digits, with the very results of strtod and printf but several
 * times as fast. The libraries that do this are in C++. */
#ifndef CORRLENS_BASE_DECIMAL_H
#define CORRLENS_BASE_DECIMAL_H

#include <stddef.h>

enum { DECIMAL_ROOM = 40 }; /* bytes that writing a number may touch */

/* Reads a number such as -1.5e3, with `point` as its decimal mark, and returns where it ends.
 * Returns NULL if there is none, and in the rare cases that need strtod: more than 19 digits, a
 * value next to halfway between two doubles, or one outside their normal range. */
const char *decimal_scan(const char *text, char point, double *number);

/* Writes as "%.*g" does, with 2 to 17 digits and a NUL. Returns the length. */
size_t decimal_write(char *out, double number, int digits);

/* The same with 15, 16 or 17 digits: the fewest that read back as the same number. */
size_t decimal_write_exact(char *out, double number);

#endif

/* Text to a double through fast_float, which rounds as strtod does and is several times as fast. It
 * is a C++ header, so fast_number.cc is in C++; it needs none of that language's runtime. */
#ifndef CORRLENS_READ_FAST_NUMBER_H
#define CORRLENS_READ_FAST_NUMBER_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* If all of `text` is one finite number with this decimal mark and no leading "+", sets `number`
 * and returns the text's length; otherwise returns 0. The text's NUL must come before `end`, which
 * may lie far beyond it, so that the caller need not look for the NUL first. */
size_t fast_number(const char *text, const char *end, char decimal_mark, double *number);

#ifdef __cplusplus
}
#endif

#endif

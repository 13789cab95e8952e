/* Text to a double through fast_float, which rounds as strtod does and is several times as fast. It
 * is a C++ header, so fast_number.cc is in C++; it needs none of that language's runtime. */
#ifndef CORRLENS_READ_FAST_NUMBER_H
#define CORRLENS_READ_FAST_NUMBER_H

#ifdef __cplusplus
extern "C" {
#endif

/* NaN unless all of `text` is one finite number with this decimal mark and no leading "+". */
double fast_number(const char *text, char decimal_mark);

#ifdef __cplusplus
}
#endif

#endif

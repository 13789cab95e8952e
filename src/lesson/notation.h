/* Mathematics in a lesson's text. */
#ifndef CORRLENS_LESSON_NOTATION_H
#define CORRLENS_LESSON_NOTATION_H

#include "base/error.h"

#define NO_BREAK_SPACE "\u00a0"

/* `text` with each $...$ set in symbols and with no place to break a line: "$\rho_12^2 - 1$" gives
 * "ρ₁₂² − 1". "$$" is a dollar. Fails on a name that it does not know, and on a formula too long
 * for a line. The caller frees the result. */
char *notation_set(const char *text, Error *err);

/* `text` with no place to break a line beside a sign, as in "A = C + U", or within "f(a, b)". */
char *notation_glue(const char *text);

#endif

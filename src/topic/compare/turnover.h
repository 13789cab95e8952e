/* Which edges a change brought in, and which it put out. */
#ifndef CORRLENS_TOPIC_COMPARE_TURNOVER_H
#define CORRLENS_TOPIC_COMPARE_TURNOVER_H

#include "analysis/results.h"

/* "3 of 15 kept; 2 entered, 1 left: +A–B +C–D −E–F"; the caller frees it. NULL unless the two keep
 * edges among the same features. It names edges only if that takes no pass. */
char *turnover_describe(const Analysis *before, const Analysis *after);

#endif

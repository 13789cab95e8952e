/* A remark on the edges that an analysis keeps. */
#ifndef CORRLENS_WORDS_KEPT_WORDING_H
#define CORRLENS_WORDS_KEPT_WORDING_H

#include "analysis/analysis.h"

/* One sentence, which the caller frees: their signs, and within `width` their sizes; or if none is
 * kept, how near the best came. NULL if there is nothing to add to their count, or finding it would
 * take a pass. */
char *wording_kept_remark(const Analysis *analysis, int width);

#endif

/* Whether an edge lies within a margin of zero, by two one-sided tests (Schuirmann 1987). */
#ifndef CORRLENS_INFER_EQUIVALENCE_H
#define CORRLENS_INFER_EQUIVALENCE_H

#include "infer/test.h"

/* The larger of the two p-values, for this edge alone. The margin is on the estimate's scale. NaN
 * if the edge has no variance. */
double equivalence_p(const Test *test, const Edge *edge, double margin);

#endif

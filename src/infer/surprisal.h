/* A quick form of tail_t_surprisal, for when millions of edges each have their own df. */
#ifndef CORRLENS_INFER_SURPRISAL_H
#define CORRLENS_INFER_SURPRISAL_H

#include <stddef.h>

/* Lists −ln P(|T| ≥ size), with p right to 12 digits. */
void quick_t_surprisals(size_t count, const double *sizes, const double *dfs, double *out);

#endif

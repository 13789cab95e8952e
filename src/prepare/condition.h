/* One condition of --where: COL=V1,V2, COL!=V1,V2, or a comparison such as COL>=X. */
#ifndef CORRLENS_PREPARE_CONDITION_H
#define CORRLENS_PREPARE_CONDITION_H

#include "read/dataset.h"

/* How much of the text is the column and the operator; all of it if there is no operator. */
size_t condition_head(const char *text);

/* Flags in `out` the samples that fail the condition, as does any that lacks a value, and flags its
 * variable in `reserved`. */
bool condition_apply(const Dataset *dataset, const char *text, bool *reserved, bool *out,
                     Error *err);

#endif

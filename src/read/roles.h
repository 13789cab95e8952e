/* Which variables are features, and of what type: as the user says, or else as they look. */
#ifndef CORRLENS_READ_ROLES_H
#define CORRLENS_READ_ROLES_H

#include "read/plan.h"

/* A Variable for each of the plan's names, before its values are read; the caller frees the array.
 * Numbers in the main table are features, except those named as covariates or IDs are, those that
 * number the rows or sum up other columns, and codes among measurements. Those get their `why`. */
Variable *roles_assign(const Plan *plan, const ReadOptions *options, Error *err);

#endif

/* What --transform auto chooses. */
#ifndef CORRLENS_PREPARE_AUTO_TRANSFORM_H
#define CORRLENS_PREPARE_AUTO_TRANSFORM_H

#include "prepare/transform.h"

/* Counts and closure are judged on the whole assay, and skew on the scope's features. `*reason` is
 * a lasting clause to follow "because", or NULL if the values are left alone. */
const Transform *auto_transform(const Assay *assay, const Scope *scope, const char **reason);

#endif

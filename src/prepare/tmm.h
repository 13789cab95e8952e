/* The trimmed mean of M values (Robinson and Oshlack 2010), as edgeR's calcNormFactors has it. */
#ifndef CORRLENS_PREPARE_TMM_H
#define CORRLENS_PREPARE_TMM_H

#include "prepare/assay.h"

/* Each sample's total times its factor; the caller frees them. A missing count is taken as zero.
 * `counted` is set to the number of parts that are ever above zero. Linear in the values. */
double *tmm_library_sizes(const Assay *assay, size_t *counted);

#endif

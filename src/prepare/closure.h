/* Normalising the samples closes the parts to one total, which makes correlations of its own. */
#ifndef CORRLENS_PREPARE_CLOSURE_H
#define CORRLENS_PREPARE_CLOSURE_H

#include "prepare/cohort.h"

/* Whether those are too large for an edge to be tested against zero. A contrast cancels them. */
bool closure_prevents_tests(const Cohort *cohort);

/* The same for the correlation that removing principal components makes. */
bool components_prevent_tests(const Cohort *cohort);

#endif

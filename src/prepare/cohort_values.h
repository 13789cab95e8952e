/* The values of a cohort that is being built. Each function reads them from `source`, which is the
 * cohort's dataset with any low values filled in. */
#ifndef CORRLENS_PREPARE_COHORT_VALUES_H
#define CORRLENS_PREPARE_COHORT_VALUES_H

#include "prepare/cohort.h"

/* Fails, naming the value, unless the transform's first step can take every feature. */
bool values_check(const Cohort *cohort, const Dataset *source, Error *err);

/* Sets the transformed values and covariates and the components, and keeps the most variable
 * features, as far as the options ask. */
bool values_gather(Cohort *cohort, const Dataset *source, const CohortOptions *options, Error *err);

/* Once the features are final: refuses too many of them, and rescales one if the options ask. */
bool values_finish(Cohort *cohort, const CohortOptions *options, Error *err);

#endif

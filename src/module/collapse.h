/* Modules as features of their own. */
#ifndef CORRLENS_MODULE_COLLAPSE_H
#define CORRLENS_MODULE_COLLAPSE_H

#include "module/modules.h"

/* A dataset of the samples that the modules were found on. Its first variables are the features
 * M1, M2, ..., and the rest are the covariates of the modules' dataset.
 *
 * Each feature is its module's eigengene before any adjustment: the same weights, on the values and
 * not their residuals. So it can be adjusted, and compared between groups, as any feature is. It
 * has mean 0 and standard deviation 1. Fails if there are no modules.
 *
 * The samples that modules->exclude names come last, with no values. So that list, or a longer
 * one, still applies to the dataset. */
Dataset *collapse_dataset(const Modules *modules, Error *err);

/* The options for a cohort of that dataset: those that were already applied are taken out. */
CohortOptions collapse_options(CohortOptions options);

#endif

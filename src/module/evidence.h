/* Whether features agree by more than chance, given that they were picked from many. Each number is
 * a log likelihood ratio against independence, less the cost of what was fitted: ½ ln df for each
 * loading (Schwarz 1978, Ann. Statist. 6:461), and ln of the number of ways to pick the features.
 */
#ifndef CORRLENS_MODULE_EVIDENCE_H
#define CORRLENS_MODULE_EVIDENCE_H

#include "module/profiles.h"

enum { LEAST_MODULE = 3 }; /* features */

/* For adding a feature to a module of `size` others, whose eigengene it has the correlation r with.
 * It belongs there if this is positive. */
double evidence_of_member(const Profiles *profiles, size_t feature, double r, size_t size);

/* Whether some LEAST_MODULE or more of the `members` (indices) share the eigengene, with odds of
 * 100 to 1. */
bool evidence_shows_module(const Profiles *profiles, const GArray *members,
                           const double *eigengene);

#endif

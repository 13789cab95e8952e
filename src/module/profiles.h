/* Features as vectors of length 1, whose dot products are correlations; and their eigengenes. */
#ifndef CORRLENS_MODULE_PROFILES_H
#define CORRLENS_MODULE_PROFILES_H

#include "adjust/fit.h"

typedef struct {
    /* Features × the groups' members, one group after another. Each row is centred and scaled
     * within each group, and has 0 in a gap. It is all 0 if the feature does not vary. */
    gsl_matrix *rows;
    /* For each feature, the degrees of freedom that its correlations are worth. They are fewer than
     * the residuals' own where a few samples make most of its variance. */
    double *df;
    /* For each feature, ln of the number of distinct orders of its values. No agreement with other
     * features can be less likely by chance than 1 in that number. */
    double *entropy;
} Profiles;

/* From the residuals, or with `by_ranks` their ranks. */
Profiles *profiles_new(const Fit *fit, bool by_ranks, Error *err);
void profiles_free(Profiles *profiles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profiles, profiles_free)

/* Turns `eigengene` into the first principal component of the `members` (indices), with length 1,
 * by power iteration. It starts from `eigengene`, or if that is all 0 from a signed sum of the
 * members, and stops once a step moves it less than `tolerance`. Its sign makes the sum of the
 * members' correlations with it positive. Returns the eigenvalue: the sum of their squares. */
double profiles_eigengene(const Profiles *profiles, const GArray *members, double tolerance,
                          double *eigengene);

/* Shares out the members between two empty lists, by the side of their eigengene that they lie on
 * along their second principal component. */
void profiles_halve(const Profiles *profiles, const GArray *members, const double *eigengene,
                    GArray *one, GArray *other);

double profiles_correlation(const Profiles *profiles, size_t feature, const double *eigengene);

#endif

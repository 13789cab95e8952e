/* Weights that make each group's covariates look like those of all the groups together, by entropy
 * balancing (Hainmueller 2012). Of all weights that give a group the pooled mean of every term,
 * they are the most even; they have the form exp(θ·terms). A weighted edge is that of the pooled
 * population if either the edge, or the log of the ratio of the two densities, is linear in the
 * terms (Zhao and Percival 2017). */
#ifndef CORRLENS_ADJUST_BALANCE_H
#define CORRLENS_ADJUST_BALANCE_H

#include "adjust/model_matrix.h"

/* A group is refused if its weights leave it worth less than this share of its samples. */
#define LEAST_WORTH 0.25

typedef struct {
    double *roots;        /* the square root of each member's weight; the weights average 1 */
    double design_effect; /* their mean square: the group is worth n over this (Kish 1965) */
} Balance;

/* Sets a Balance for each of the cohort's groups, whose samples are `members`. A numeric covariate
 * is balanced in its mean and spread, or else in its mean alone; a line in `notes` says which.
 * Fails if the groups overlap too little even for that. The caller frees each `roots`, even then.
 * O(samples × terms²). */
bool balance_groups(const Cohort *cohort, const GArray *covariates, GArray *const *members,
                    Balance *out, GPtrArray *notes, Error *err);

#endif

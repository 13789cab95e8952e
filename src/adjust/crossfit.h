/* Cross-fitting: each sample's residual is from a fit that left out its fold. That is a linear map
 * M from a feature's values in one group to its residuals. M depends only on the model matrix and
 * the folds, so it is built once and applied to every feature.
 *
 * Below, m is the number of samples and q of terms; qᵢ is sample i's column of ModelMatrix.q, and
 * Qₖ has those of fold k as its rows. A "unit" is a set of samples that must share a fold, such as
 * one person's. */
#ifndef CORRLENS_ADJUST_CROSSFIT_H
#define CORRLENS_ADJUST_CROSSFIT_H

#include "adjust/model_matrix.h"
#include "base/random.h"
#include "prepare/people.h"

enum { FEWEST_SPARE_SAMPLES = 3 }; /* beyond the terms */
#define LEAST_EFFECTIVE 2.5

typedef enum { FOLDS_LEAVE_ONE_OUT, FOLDS_NONE, FOLDS_RANDOM } FoldScheme;

typedef struct {
    FoldScheme scheme;
    size_t count; /* of random folds */
} Folds;

typedef struct {
    ModelMatrix *model;
    Folds folds;
    size_t *unit; /* of each sample, from 0; NULL if each stands alone */
    size_t *fold; /* of each sample, from 0, if the folds are random or there are units */
    gsl_matrix *reach; /* samples × terms, likewise: wᵢ = (I − QₖᵀQₖ)⁻¹qᵢ for i in fold k */
    /* 1/√Gᵢᵢ for G = M Mᵀ, which gives every residual the variance of the errors. */
    double *weights;
    double effective; /* ν = m² / Σ Gᵢⱼ²/(Gᵢᵢ Gⱼⱼ): how many independent samples they are worth */
} Crossfit;

/* Takes over `model`, in which no leverage may be 1. Fails, naming the term, if a training set
 * cannot estimate it. `units`, which may be NULL, lists samples that are held out together, as from
 * people_group. `random` is used only for random folds. O(m q²). */
Crossfit *crossfit_new(ModelMatrix *model, Folds folds, const GPtrArray *units, Random *random,
                       Error *err);

/* The same for only some of the samples of `whole`, which keep their folds. `places` lists them,
 * and loses any that the rest cannot predict. NULL if too few are left. */
Crossfit *crossfit_among(const Crossfit *whole, GArray *places);

void crossfit_free(Crossfit *crossfit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Crossfit, crossfit_free)

/* How many folds are held out in turn, and a sample's, from 0. Under leave-one-out every sample or
 * unit is a fold; in sample there are none, and the fold is NOT_FOUND. */
size_t crossfit_folds(const Crossfit *crossfit);
size_t crossfit_fold_of(const Crossfit *crossfit, size_t sample);

/* Flags the samples, or whole units, that the rest cannot predict. `units` may be NULL. The caller
 * frees the result. */
bool *crossfit_unpredictable(const ModelMatrix *model, const GPtrArray *units);

/* Replaces one feature's values by its residuals. O(m q). */
void crossfit_apply(const Crossfit *crossfit, double *y);

#endif

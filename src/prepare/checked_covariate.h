/* A covariate as the data checks see it, and how much of something it explains. */
#ifndef CORRLENS_PREPARE_CHECKED_COVARIATE_H
#define CORRLENS_PREPARE_CHECKED_COVARIATE_H

#include "prepare/checker.h"

/* In the samples that are checked. */
typedef struct {
    size_t variable;
    double *values; /* for a factor, indices into `levels` */
    Levels *levels; /* NULL if it is a quantity */
    size_t classes; /* of a factor, or of a quantity that has been cut; else 0 */
} CheckedCovariate;

/* False for what cannot explain anything: a constant, or labels that hardly repeat. */
bool covariate_read(const Checker *checker, size_t v, CheckedCovariate *covariate);
void checked_covariate_clear(CheckedCovariate *covariate);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CheckedCovariate, checked_covariate_clear)

/* Cuts a quantity with no gaps into equally full classes, so that it can explain a curve. */
void covariate_cut(CheckedCovariate *covariate, size_t n, size_t classes);

/* The covariates other than the group and the people. */
GArray *covariate_candidates(const Checker *checker);

typedef struct {
    double share; /* R² */
    double p;     /* of its F test */
} Explained;

/* Regresses y on the covariate, in the samples that have that. y has no gaps, and is centred or is
 * an indicator. */
Explained covariate_explain(const double *y, const CheckedCovariate *covariate, size_t n);

/* The command that adjusts for a variable as well. */
char *covariate_mend(const Checker *checker, size_t variable);

#endif

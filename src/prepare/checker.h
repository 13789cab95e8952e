/* The state and helpers that the data checks share. Only those checks include it. */
#ifndef CORRLENS_PREPARE_CHECKER_H
#define CORRLENS_PREPARE_CHECKER_H

#include "base/value_summary.h"
#include "prepare/finding.h"

enum { CHECK_NAMES_SHOWN = 6 };

typedef struct {
    const CheckSubject *subject;
    const Dataset *dataset;
    const Scope *scope; /* the cohort's, if there is one */
    size_t n, p;
    bool transformed;
    const ValueSummary *summaries; /* of each feature */
    size_t sampled;                /* how many evenly spaced features are in `scores` */
    gsl_matrix *scores;            /* those, standardised: sampled × n */
    gsl_matrix *residuals;         /* likewise, of their residuals where the subject has them */
    GPtrArray *findings;
} Checker;

/* The n values of a feature of the scope, which may be a copy in `room`. NaN is missing. */
const double *checker_values(const Checker *checker, size_t feature, double *room);

/* Its values before any transform, in all the dataset's samples. */
const double *checker_as_read(const Checker *checker, size_t feature);

const char *checker_feature_name(const Checker *checker, size_t feature);

static inline size_t checker_sampled_feature(const Checker *checker, size_t k)
{
    return index_spread(k, checker->sampled, checker->p);
}

/* Scales values to mean 0 and mean square 1, with 0 where missing. If they do not vary, it sets all
 * to 0 and returns false. `out` may be `values`. */
bool checker_standardise(const double *values, size_t n, double *out);

Finding *checker_add(Checker *checker, FindingKind kind, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Marks a finding as grave, and gives it a mend or NULL, which it takes over. */
void finding_grave(Finding *finding, char *mend);

bool checker_has(const Checker *checker, FindingKind kind);

/* One grave finding of a kind is enough to be said first. */
bool checker_has_grave(const Checker *checker, FindingKind kind);

/* A command that adds names to a setting's present list: "SETTING PRESENT,NAME,...". NULL if the
 * names are too many to type, or the list is in a file. */
char *checker_extend(const char *setting, const char *present, const GPtrArray *names);

void check_missing_codes(Checker *checker);
void check_scale(Checker *checker);
void check_closure(Checker *checker);
void check_floors(Checker *checker);
void check_redundant(Checker *checker); /* constant and duplicate features */
void check_people(Checker *checker);
void check_blanks(Checker *checker);
void check_outliers(Checker *checker);
void check_wild_values(Checker *checker);
void check_noise(Checker *checker);
void check_confounding(Checker *checker);
void check_components(Checker *checker); /* for batches, curves and one common factor */
void check_factors(Checker *checker);    /* that move only a few features */
void check_reversal(Checker *checker);
void check_losses(Checker *checker);

#endif

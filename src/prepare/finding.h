/* What the data checks look at, and what they report. */
#ifndef CORRLENS_PREPARE_FINDING_H
#define CORRLENS_PREPARE_FINDING_H

#include "prepare/cohort.h"

typedef enum {
    FINDING_REPEATED_IDS, /* or people who are recognised from the values */
    FINDING_MISSING_CODE, /* such as -999 */
    FINDING_BLANK,        /* samples with next to nothing in them */
    FINDING_SCALE,        /* raw counts, unlogged intensities or heavy skew */
    FINDING_CLOSURE,      /* too few parts for normalising to be harmless */
    FINDING_FLOOR,
    FINDING_CONSTANT,
    FINDING_DUPLICATE,
    FINDING_OUTLIER,
    FINDING_NOISE, /* samples that differ in it, under a test that does not allow for that */
    FINDING_CONFOUNDED,
    FINDING_COMPONENT, /* a batch, or another covariate that moves many features */
    FINDING_CURVE,     /* a covariate whose effect the basis leaves in */
    FINDING_FACTOR,    /* something unnamed that moves nearly all features, or splits the samples */
    FINDING_REVERSAL,  /* an edge that has the other sign within people */
    FINDING_LOSS       /* of many samples or features */
} FindingKind;

typedef struct {
    FindingKind kind;
    /* It puts the edges as a whole in doubt, so it is said before them. Its sentence is then brief
     * enough for two lines of a terminal. */
    bool is_grave;
    char *sentence;
    GPtrArray *details; /* lines to show unwrapped, such as a cross-table; often none */
    char *mend;         /* a command such as "adjust age,batch", or NULL */
} Finding;

typedef struct {
    const Dataset *dataset;
    const Scope *scope;   /* before anything is dropped */
    const Cohort *cohort; /* its values are checked; if NULL, the scope's raw values are */
    /* With a cohort, each of its groups' residuals, if there are any yet. What an adjustment has
     * removed is then no finding. */
    struct {
        const gsl_matrix *values; /* features × members */
        const GArray *members;
    } residuals[MOST_GROUPS];
    /* How many times more the edges vary than their test supposes, because samples differ in noise;
     * 0 if that is not known, or the test allows for it. */
    double ignored_noise;
    /* The present settings, which a mend's list extends; NULL where there is none. */
    const char *exclude, *adjust, *ignore, *na;
} CheckSubject;

#endif

/* What the data checks look at, and what they report. */
#ifndef CORRLENS_PREPARE_FINDING_H
#define CORRLENS_PREPARE_FINDING_H

#include "prepare/cohort.h"

typedef enum {
    FINDING_REPEATED_IDS,
    FINDING_MISSING_CODE, /* such as -999 */
    FINDING_SCALE,        /* raw counts, unlogged intensities or heavy skew */
    FINDING_FLOOR,
    FINDING_CONSTANT,
    FINDING_DUPLICATE,
    FINDING_OUTLIER,
    FINDING_CONFOUNDED,
    FINDING_COMPONENT
} FindingKind;

typedef struct {
    FindingKind kind;
    char *sentence;
    GPtrArray *details; /* lines to show unwrapped, such as a cross-table; often none */
    char *mend;         /* a command such as "adjust age,batch", or NULL */
} Finding;

typedef struct {
    const Dataset *dataset;
    const Scope *scope;   /* before anything is dropped */
    const Cohort *cohort; /* its values are checked; if NULL, the scope's raw values are */
    bool transformed;     /* whether the cohort's values are */
    /* The present settings, which a mend's list extends; NULL where there is none. */
    const char *exclude, *adjust, *ignore, *na;
} CheckSubject;

#endif

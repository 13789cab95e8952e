/* One edge's cross-fitting, taken apart: the numbers between the residuals and the estimate. */
#ifndef CORRLENS_TOPIC_PAIR_STEPS_H
#define CORRLENS_TOPIC_PAIR_STEPS_H

#include "topic/inquiry.h"

/* One group, on the samples that have both features. */
typedef struct {
    size_t samples;
    size_t *places;       /* each sample's index in the group's Residuals.members */
    double *raw[2];       /* of the edge's two features */
    double *residuals[2]; /* the raw value less its prediction */
    double *scaled[2];    /* as the measure multiplies them; NULL if it does not */
    double variances[2];  /* that `scaled` had before a correlation standardised it */
    GArray *products;     /* of doubles: each sample's, or each person's mean */
    double mean;          /* of the products: the group's edge */
    bool is_weighted;     /* `scaled` corrects for what the fit does to each residual's variance */
    size_t folds;         /* 0 if nothing is held out */
    size_t fold;          /* the one that is followed, or NOT_FOUND */
    size_t held;          /* its samples */
} StepsGroup;

typedef struct {
    const Analysis *analysis;
    EdgeReport report;
    size_t ends[2];
    size_t example; /* the first group's sample that is followed; it is in the followed fold */
    StepsGroup groups[MOST_GROUPS];
} Steps;

/* `turn` counts through the folds, or through the samples if there are none. Fails for an edge that
 * has no estimate. O(samples). */
Steps *steps_new(const Analysis *analysis, const Edge *edge, size_t turn, Error *err);
void steps_free(Steps *steps);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Steps, steps_free)

/* The steps of the query's edge, with its cursor as the turn. */
typedef struct {
    Answer inquiry;
    Steps *steps;
} StepsAnswer;
extern const InquiryKind steps_inquiry;

/* Whether a sample is in the fold that is followed. */
bool steps_holds_out(const Steps *steps, size_t group, size_t sample);

/* The covariate to draw along, as in CurveOptions: the one named `against`, which may be NULL, or
 * else the first numeric one. NOT_FOUND if there is none. */
size_t steps_covariate(const Steps *steps, const char *against);

const char *steps_example_name(const Steps *steps);

/* A sample's influence contribution D: to first order, the estimate's error is the mean of D over
 * all samples. For a contrast of covariances, D = ±(R − ψ)/π, where R is the sample's product, and
 * ψ and π are its group's edge and share of the samples. NaN unless the edge is a mean of products,
 * of unweighted and independent samples. */
double steps_contribution(const Steps *steps, size_t group, size_t sample);

/* That formula with its numbers; or NULL. The caller frees it. */
char *steps_describe_contribution(const Steps *steps, size_t group, size_t sample);

/* The share of the edge's samples that is in a group. */
double steps_share(const Steps *steps, size_t group);

/* Two or three sentences on a step, with its numbers. The caller frees them. */
char *steps_describe(const Steps *steps, Step step);

#endif

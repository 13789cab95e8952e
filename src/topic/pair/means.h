/* An edge's two features against one covariate, with their fitted means. */
#ifndef CORRLENS_TOPIC_PAIR_MEANS_H
#define CORRLENS_TOPIC_PAIR_MEANS_H

#include "adjust/curve.h"
#include "topic/inquiry.h"

enum { MOST_LEVELS_DRAWN = 30 };

/* One sample's distance from the fitted mean, for each end of the edge. */
typedef struct {
    size_t sample, group; /* of Means.fit's cohort */
    double at;            /* its value of the covariate */
    double x; /* where it is drawn: a factor's levels count from 0, and are spread out */
    double values[2];
    double distances[2]; /* from the fitted mean, in the feature's residual SDs in its group */
} SampleResidual;

static inline double sample_residual_size(const SampleResidual *departure)
{
    return MAX(fabs(departure->distances[0]), fabs(departure->distances[1]));
}

typedef struct {
    Answer inquiry;
    Fit *fit; /* of the two features, on the analysis's covariates and this one */
    Covariate covariate;
    bool is_adjusted;                  /* the analysis itself removes it */
    Levels *levels;                    /* NULL unless it is a factor */
    MeanCurve *curves[2][MOST_GROUPS]; /* for each end; a factor's x count its levels */
    GArray *rows;                      /* Departure, the furthest first */
} Means;

/* The covariate is the one that --against names: any column, or PC1, PC2, ... if those are adjusted
 * for. Without that it is one that is adjusted for, numeric if possible, or else any. */
extern const InquiryKind means_inquiry;

static inline const SampleResidual *means_at(const Means *means, size_t row)
{
    return &g_array_index(means->rows, SampleResidual, row);
}

/* Where a group's mean at a level is drawn, as the groups stand side by side. */
double means_place(const Means *means, size_t level, size_t group);
double means_half_width(const Means *means);

/* What is drawn; and what a reader could mistake, which may be nothing. The caller frees each. */
char *means_title(const Means *means);
char *means_remark(const Means *means);

#endif
